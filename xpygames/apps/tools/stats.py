"""`xpygames stats`: the figures of replays."""

from __future__ import annotations

import argparse

from xpygames.apps.tools.options import add_option
from xpygames.messages import say, show
from xpygames.solvers.search import finish
from xpygames.store.files import StoreError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files", metavar="FILE", nargs="+", help="a replay, ours or a club's; last; or history:N"
    )
    add_option(parser, "json", "print a JSON object for each file", action="store_true")


def run(arguments: argparse.Namespace) -> int:
    """A file that cannot be read does not stop the others."""
    import json

    from xpygames.play.fairness import Help
    from xpygames.play.figures import figure_rows
    from xpygames.play.keeper import Keeper
    from xpygames.play.statistics import Statistics

    status, is_one = 0, len(arguments.files) == 1
    for path in arguments.files:
        try:
            replay = Keeper().read_replay(path)
        except StoreError as problem:
            say(f"xpygames: {problem}")
            status = 1
            continue
        statistics = Statistics(replay)
        if not statistics.outcome:  # the 3BV of a game in progress is help
            Keeper().expose(replay.board, Help.REPLAY)
        if arguments.json:
            show(json.dumps(({} if is_one else {"file": path}) | statistics.as_json()))
            continue
        rows = figure_rows(statistics, finish(statistics.find_zini()))
        width = max(len(name) for name, _ in rows)
        if not is_one:
            show(f"{path}:")
        for name, value in rows:
            show(f"{'' if is_one else '  '}{name:{width}}  {value}")
    return status
