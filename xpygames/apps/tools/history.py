"""xpygames history: the games of xsweeper and ttysweeper, as lines, CSV or JSON."""

from __future__ import annotations

import argparse
from typing import TYPE_CHECKING

from xpygames.apps.tools.options import MOST_CELLS, add_number, add_option, add_word
from xpygames.messages import printable, show
from xpygames.rules.grid import LARGEST_SIDE, SMALLEST_SIDE
from xpygames.rules.sweep import LEVELS
from xpygames.sentences import sentence

if TYPE_CHECKING:
    from xpygames.store.history import Entry, Filter

_LARGEST_NUMBER = 10**18
_FIELDS = (
    *("number", "ended", "columns", "rows", "mines", "first_click", "switches", "result", "help"),
    *("recovered", "carried", "milliseconds", "three_bv", "solved_three_bv", "three_bv_per_second"),
    *("left_clicks", "right_clicks", "double_clicks", "effective_clicks", "flagless", "ioe"),
    "has_replay",
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_word(parser, "level", LEVELS, None)
    add_number(parser, "rows", "only fields of this height", SMALLEST_SIDE, LARGEST_SIDE)
    add_number(parser, "columns", "only fields of this width", SMALLEST_SIDE, LARGEST_SIDE)
    add_number(parser, "mines", "only fields with so many mines", 0, MOST_CELLS - 1)
    add_word(parser, "result", ("won", "lost", "abandoned"), None)
    add_option(parser, "since", "from this day on", metavar="YYYY-MM-DD", type=_day)
    add_option(parser, "until", "up to and including this day", metavar="YYYY-MM-DD", type=_day)
    only = {"action": "store_true", "default": None}
    add_option(parser, "noguess", "only no-guess fields", **only)
    add_option(parser, "noflags", "only games without a flag", **only)
    add_word(parser, "practice", ("yes", "no"), None)
    add_number(parser, "last", "only the newest N of those", 1, _LARGEST_NUMBER)
    add_option(parser, "csv", "print CSV", action="store_true")
    add_option(parser, "json", "print JSON", action="store_true")
    add_number(parser, "replay", "print the replay file of game N instead", 1, _LARGEST_NUMBER)


def _day(text: str) -> str:
    from datetime import date

    try:
        return date.fromisoformat(text.strip()).isoformat()
    except ValueError:
        raise argparse.ArgumentTypeError(f"must be a day, as in 2026-01-31, not {text!r}") from None


def run(arguments: argparse.Namespace) -> int:
    import json

    from xpygames.play.history import HISTORY
    from xpygames.play.recordtables import game_line
    from xpygames.store.replayformat import replay_document

    wanted = _filter_of(arguments)
    if arguments.csv and arguments.json:
        arguments.refuse("-csv and -json exclude each other")
    if arguments.replay:
        if arguments.csv or arguments.last or any(each is not None for each in wanted):
            arguments.refuse("-replay takes no filter, and prints JSON")
        show(replay_document("").encode(HISTORY.replay(arguments.replay)).decode().rstrip())
        return 0
    entries = HISTORY.entries(wanted, arguments.last)[::-1]
    if arguments.json:
        objects = ",\n ".join(json.dumps(as_object(each)) for each in entries)
        show(f"[{objects}]")
    elif arguments.csv:
        show(_as_csv(entries))
    else:
        is_filtered = any(each is not None for each in wanted)
        nothing = "No game matches." if is_filtered else sentence("noGames")
        show("\n".join(game_line(each).text for each in entries) or nothing)
    return 0


def _filter_of(arguments: argparse.Namespace) -> Filter:
    from xpygames.store.history import Filter

    size = [arguments.columns, arguments.rows, arguments.mines]
    if arguments.level:
        if size != [None] * 3:
            arguments.refuse("-level gives the rows, columns and mines already")
        (rows, columns), mines = LEVELS[arguments.level]
        size = [columns, rows, mines]
    if arguments.since and arguments.until and arguments.since > arguments.until:
        arguments.refuse("-since is later than -until")
    practice = arguments.practice and arguments.practice == "yes"
    others = (arguments.result, arguments.since, arguments.until, arguments.noguess)
    return Filter._make((*size, *others, arguments.noflags, practice, None))


def as_object(entry: Entry) -> dict[str, object]:
    ((rows, columns), mines), first_click, switches = entry.category
    values = {
        **entry._asdict(),
        **{"columns": columns, "rows": rows, "mines": mines},
        **{"first_click": first_click, "switches": switches},
        "three_bv_per_second": entry.speed and round(entry.speed, 4),
        "flagless": None if entry.flagless is None else bool(entry.flagless),
        "ioe": entry.ioe and round(entry.ioe, 4),
    }
    return {name: values[name] for name in _FIELDS}


def _as_csv(entries: list[Entry]) -> str:
    import csv
    import io

    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(_FIELDS)
    writer.writerows(map(_cell, as_object(each).values()) for each in entries)
    return text.getvalue().removesuffix("\n")


def _cell(value: object) -> object:
    if isinstance(value, tuple):
        value = " ".join(value)
    if isinstance(value, str):
        # A spreadsheet takes these for the start of a formula. Some end a cell at a semicolon.
        parts = printable(value).split(";")
        return ";".join(
            "'" * part.lstrip(' "').startswith(("=", "+", "-", "@")) + part for part in parts
        )
    return int(value) if isinstance(value, bool) else value
