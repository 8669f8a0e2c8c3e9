"""`xpygames stats`: the figures of replays."""

from __future__ import annotations

import argparse
import json
from collections.abc import Iterator
from textwrap import indent

from xpygames.apps.tools.complaints import Complaints
from xpygames.apps.tools.csvout import write_csv
from xpygames.apps.tools.options import add_option
from xpygames.apps.tools.puzzlereview import puzzle_figures
from xpygames.messages import printable, show
from xpygames.play.fairness import Help
from xpygames.play.stats.figures import figure_rows
from xpygames.play.stats.statistics import Statistics
from xpygames.play.stored import expose, read_source, require_game
from xpygames.solvers.search import finish
from xpygames.store.files import StoreError
from xpygames.store.formats.replayfiles import is_folder, replay_files

_CSV_FIELDS = (
    *("file", "player", "ended", "rows", "columns", "mines", "won", "time_ms", "bbbv"),
    *("bbbv_solved", "left", "right", "double", "effective", "flags", "openings", "islands"),
    *("zini", "path"),
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files",
        metavar="PATH",
        nargs="+",
        help="a replay, ours or a club's; a folder of them; last; or history:N",
    )
    add_option(parser, "json", "print a JSON object for each file", action="store_true")
    add_option(parser, "csv", "print CSV, with a line for each file", action="store_true")


def run(arguments: argparse.Namespace) -> int:

    if arguments.csv and arguments.json:
        arguments.refuse("-csv and -json exclude each other")
    complaints = Complaints()
    games = _read(arguments.files, complaints, takes_puzzles=not arguments.csv)
    if arguments.csv:
        write_csv(_CSV_FIELDS, ({"file": path} | found for path, found, _ in games))
        return complaints.status
    is_one = len(arguments.files) == 1 and not is_folder(arguments.files[0])
    for path, found, text in games:
        if arguments.json:
            show(json.dumps(({} if is_one else {"file": path}) | found))
        else:
            show(text if is_one else f"{printable(path)}:\n{indent(text, '  ')}")
    return complaints.status


def _read(
    sources: list[str], complaints: Complaints, takes_puzzles: bool
) -> Iterator[tuple[str, dict[str, object], str]]:
    """Give the figures of each replay, as an object and as text."""
    for path in replay_files(sources, ["xsweeper"], complaints.report):
        try:
            game, replay = read_source(path)
            if game == "xcubes" and takes_puzzles:
                yield path, *puzzle_figures(replay)
                continue
            require_game(path, game, "xsweeper")
        except StoreError as problem:
            complaints.report(problem)
            continue
        statistics = Statistics(replay)
        if not statistics.outcome:  # the 3BV of a game in progress is help
            expose([replay.board], Help.REPLAY)
        rows = figure_rows(statistics, finish(statistics.find_zini()))
        width = max(len(name) for name, _ in rows)
        text = "\n".join(f"{name:{width}}  {printable(value)}" for name, value in rows)
        yield path, _as_object(statistics), text


def _as_object(statistics: Statistics) -> dict[str, object]:
    replay = statistics.replay
    return {**statistics.as_json(), "player": replay.player or None, "ended": replay.ended or None}
