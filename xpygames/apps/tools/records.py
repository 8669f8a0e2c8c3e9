"""xpygames records: the records of all the games, as tables or as JSON."""

from __future__ import annotations

import argparse
import json

from xpygames.apps.tools.history import as_object
from xpygames.apps.tools.options import add_option
from xpygames.messages import show
from xpygames.play.filing import open_store
from xpygames.play.stats.kinds import KINDS
from xpygames.play.stats.recordtables import (
    cube_records,
    cube_records_text,
    cube_times_text,
    last_rounds,
    source_of,
    table_lines,
)
from xpygames.store import averages, records
from xpygames.store.history import Category, Entry
from xpygames.store.records import Table, tables

_AVERAGE_KEYS = ("wins", "milliseconds", "three_bv", "three_bv_per_second")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_option(parser, "json", "print JSON", action="store_true")


def run(arguments: argparse.Namespace) -> int:

    open_store()
    show(_as_json() if arguments.json else _as_tables())
    return 0


def _as_tables() -> str:

    rounds = [
        f"mines {each.category.mines}, attempts {each.moves}, {each.milliseconds // 1000} s, "
        f"{each.result}"
        for each in last_rounds()
    ]
    tables = {
        "xmines": "\n".join(line.text for line in table_lines("xmines")),
        "xsweeper and ttysweeper": "\n".join(line.text for line in table_lines("xsweeper")),
        "xcubes": "\n\n".join(filter(None, (cube_records_text(), cube_times_text()))),
        "xsupermine, the newest round first": "\n".join(rounds) or "No rounds yet.",
    }
    return "\n\n".join(f"{title}\n{'-' * len(title)}\n{text}" for title, text in tables.items())


def _as_json() -> str:

    found: dict[str, object] = {
        game: list(map(_table_object, tables(game, KINDS[game].rankings)))
        for game in ("xmines", "xsweeper")
    }
    found["xcubes"] = [
        {**box._asdict(), "moves": best.moves, "holder": best.player} | _cube_times(best.category)
        for box, best in cube_records()
    ]
    found["xsupermine"] = [
        {
            "mines": each.category.mines,
            "attempts": each.moves,
            "seconds": each.milliseconds // 1000,
            "won": each.result == "won",
        }
        for each in last_rounds()
    ]
    return json.dumps(found)


def _cube_times(box: Category) -> dict[str, object]:
    def by_size(found: list[averages.Average]) -> dict[int, float | None]:
        return {size: None if time == averages.GIVEN_UP else time for size, time, _ in found}

    single = records.best(box, "single")
    return {
        "best_single": single and single.milliseconds,
        "averages": by_size(averages.present(box)),
        "best_averages": by_size(averages.bests(box)),
    }


def _crossing_figures(win: Entry) -> dict[str, object]:
    figures = as_object(win)
    return {name: figures[name] for name in ("moves", "par", "shortest", "stars")}


def _table_object(table: Table) -> dict[str, object]:

    category, bests = table.category, table.bests
    is_sweeper = category.game == "xsweeper"
    wins = {win.number: win for win in (*bests["time"], *bests.get("overPar", ()))}
    found: dict[str, object] = {
        **{"columns": category.columns, "rows": category.rows, "mines": category.mines},
        **({"first_click": category.first_click} if is_sweeper else {}),
        "switches": category.switches,
        **table.tally._asdict(),
        "times": [
            {
                "milliseconds": win.milliseconds,
                "date": win.ended[:10],
                **({"three_bv": win.par} if is_sweeper else _crossing_figures(win)),
                "replay": source_of(win),
            }
            for win in sorted(wins.values(), key=lambda w: (w.milliseconds, w.ended, w.number))
        ],
    }
    if is_sweeper:
        found["averages"] = [dict(zip(_AVERAGE_KEYS, each, strict=True)) for each in table.averages]
        found["no_flag_times"] = list(map(as_object, bests["flagless"]))
        found["best_speeds"] = list(map(as_object, bests["speed"]))
        found["best_ioes"] = list(map(as_object, bests["ioe"]))
    return found
