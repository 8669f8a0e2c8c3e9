"""The xpygames command: what needs neither a display nor a full-screen terminal."""

from __future__ import annotations

import argparse
import os
import signal
import sys
from collections.abc import Callable
from typing import NamedTuple, NoReturn

from xpygames import __version__
from xpygames.messages import printable, say, show
from xpygames.store.files import StoreError


class Subcommand(NamedTuple):
    name: str
    summary: str
    run: Callable[[argparse.Namespace], int]
    add_arguments: Callable[[argparse.ArgumentParser], object] | None = None


def _rounds_table() -> str:
    from xpygames.store.rounds import last_rounds

    lines = [
        f"mines {mines}, attempts {attempts}, {seconds} s, {'won' if is_won else 'lost'}"
        for mines, attempts, seconds, is_won in last_rounds()
    ]
    return "\n".join(lines) or "No rounds yet."


def _print_records(_: argparse.Namespace) -> int:
    from xpygames.store.cuberecords import cube_records_table
    from xpygames.store.records import records_table

    tables = {
        "xsweeper and ttysweeper": records_table,
        "xcubes": cube_records_table,
        "xsupermine, the newest round first": _rounds_table,
    }
    status, sections = 0, []
    for title, table in tables.items():
        try:
            sections.append(f"{title}\n{'-' * len(title)}\n{table()}")
        except StoreError as problem:  # one game's trouble must not hide the others' records
            say(f"xpygames: {problem}")
            status = 1
    if sections:
        show("\n\n".join(sections))
    return status


def _solve_cubes(arguments: argparse.Namespace) -> int:
    from xpygames.rules.cubes import is_solvable
    from xpygames.solvers import solve_cubes
    from xpygames.store.cubefiles import MOVE_LIMIT, format_puzzle, read_puzzle

    puzzle = read_puzzle(arguments.file)
    if not is_solvable(puzzle.box, puzzle.tiles):
        reason = (
            f"the bricks are out of order, and cannot pass each other in a box of {puzzle.box}"
            if puzzle.box.is_line
            else "two bricks would have to change places"
        )
        raise StoreError(f"{arguments.file}: unsolvable: {reason}")
    puzzle.play(solve_cubes(puzzle.box, puzzle.tiles))
    if len(puzzle.moves) > MOVE_LIMIT:
        raise StoreError(
            f"{arguments.file}: no room for a solution: the limit is {MOVE_LIMIT:,} moves"
        )
    show(format_puzzle(puzzle).removesuffix("\n"))
    return 0


def _check_scenarios(arguments: argparse.Namespace) -> int:
    from xpygames.store.scenarios import read_scenario

    status = 0
    for path in arguments.files:
        try:
            verdict = f"{path}: {read_scenario(path)}"
        except StoreError as problem:
            verdict, status = str(problem), 1
        show(printable(verdict))
    return status


SUBCOMMANDS = (
    Subcommand("records", "print the records of all the games", _print_records),
    Subcommand(
        "check-scenario",
        "say whether each file is a valid xsupermine scenario",
        _check_scenarios,
        lambda parser: parser.add_argument("files", metavar="FILE", nargs="+"),
    ),
    Subcommand(
        "solve-cubes",
        "print an xcubes save file with a solution added to its moves",
        _solve_cubes,
        lambda parser: parser.add_argument("file", metavar="FILE"),
    ),
)


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        say(f"{self.prog}: {message}")
        say(f"Try '{self.prog} -help'.")
        sys.exit(2)


def _add_help(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("-h", "-help", "--help", action="help", help="print this and exit")


def _make_parser() -> argparse.ArgumentParser:
    parser = _Parser("xpygames", description="Tools for the files of the games.", add_help=False)
    _add_help(parser)
    parser.add_argument(
        "-version",
        "--version",
        action="version",
        version=f"xpygames (xpygames) {__version__}",
        help="print the version and exit",
    )
    choices = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, summary, run, add_arguments in SUBCOMMANDS:
        subparser = choices.add_parser(name, help=summary, description=summary, add_help=False)
        _add_help(subparser)
        subparser.set_defaults(run=run)
        if add_arguments:
            add_arguments(subparser)
    return parser


def main() -> NoReturn:
    # End quietly on Ctrl-C or a closed pipe, as other shell tools do.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    arguments = _make_parser().parse_args()
    try:
        sys.exit(arguments.run(arguments))
    except StoreError as problem:
        say(f"xpygames: {problem}")
    except OSError as problem:
        say(f"xpygames: cannot write the output: {problem.strerror}")
        # Python would try again as it exits, and complain a second time.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    sys.exit(1)
