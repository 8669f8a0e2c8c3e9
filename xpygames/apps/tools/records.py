"""xpygames records: the records of all the games, as tables or as JSON."""

from __future__ import annotations

import argparse
from collections.abc import Callable
from typing import TypeVar

from xpygames.apps.tools.history import as_object
from xpygames.apps.tools.options import add_option
from xpygames.messages import say, show
from xpygames.store import StoreError

T = TypeVar("T")

_AVERAGE_KEYS = ("wins", "milliseconds", "three_bv", "three_bv_per_second")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_option(parser, "json", "print JSON", action="store_true")


def print_records(arguments: argparse.Namespace) -> int:
    return _print_json() if getattr(arguments, "json", False) else _print_tables()


def _read_each(readers: dict[str, Callable[[], T]]) -> dict[str, T]:
    """One game's trouble must not hide the others' records."""
    found = {}
    for name, read in readers.items():
        try:
            found[name] = read()
        except StoreError as problem:
            say(f"xpygames: {problem}")
    return found


def _print_tables() -> int:
    from xpygames.play.recordtables import table_lines
    from xpygames.store import crossings, cuberecords, rounds

    def rounds_table() -> str:
        lines = [
            f"mines {mines}, attempts {attempts}, {seconds} s, {'won' if is_won else 'lost'}"
            for mines, attempts, seconds, is_won in rounds.last_rounds()
        ]
        return "\n".join(lines) or "No rounds yet."

    readers: dict[str, Callable[[], str]] = {
        "xmines": crossings.BOOK.records_table,
        "xsweeper and ttysweeper": lambda: "\n".join(line.text for line in table_lines()),
        "xcubes": cuberecords.cube_records_table,
        "xsupermine, the newest round first": rounds_table,
    }
    tables = _read_each(readers)
    if tables:
        show("\n\n".join(f"{title}\n{'-' * len(title)}\n{text}" for title, text in tables.items()))
    return int(len(tables) < len(readers))


def _print_json() -> int:
    import json

    from xpygames.store import crossings, cuberecords, rounds
    from xpygames.store.recordformat import dump_records

    readers: dict[str, Callable[[], object]] = {
        "xmines": lambda: dump_records(crossings.BOOK.read_records()),
        "xsweeper": _sweeper_objects,
        "xcubes": lambda: [
            box._asdict() | record._asdict() for box, record in cuberecords.all_cube_records()
        ],
        "xsupermine": lambda: [
            {"mines": mines, "attempts": attempts, "seconds": seconds, "won": is_won}
            for mines, attempts, seconds, is_won in rounds.last_rounds()
        ],
    }
    found = _read_each(readers)
    show(json.dumps({name: found.get(name) for name in readers}))
    return int(len(found) < len(readers))


def _sweeper_objects() -> list[dict[str, object]]:
    from xpygames.play.recordtables import summaries
    from xpygames.store.recordformat import dump_records
    from xpygames.store.records import read_records

    records, found = read_records(), summaries()
    tables = dump_records(records)
    for category, table in zip(records, tables, strict=True):
        averages, no_flag_bests = found.get(category, ([], []))
        table["averages"] = [dict(zip(_AVERAGE_KEYS, each, strict=True)) for each in averages]
        table["no_flag_times"] = [as_object(each) for each in no_flag_bests]
    return tables
