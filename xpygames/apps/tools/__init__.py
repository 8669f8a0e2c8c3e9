"""The xpygames command: what needs neither a display nor a full-screen terminal."""

from __future__ import annotations

import argparse
import signal
import sys
from collections.abc import Callable
from typing import NamedTuple, NoReturn

from xpygames import __version__
from xpygames.apps.tools import (
    convert,
    deal,
    history,
    importing,
    link,
    odds,
    rate,
    records,
    review,
    saved,
    stats,
)
from xpygames.messages import FatalError, say, show
from xpygames.store.files import StoreError


class Subcommand(NamedTuple):
    """One word after `xpygames`: its line in the help, its options, and what runs it."""

    name: str
    summary: str
    run: Callable[[argparse.Namespace], int]
    add_arguments: Callable[[argparse.ArgumentParser], object] | None = None


SUBCOMMANDS = (
    Subcommand(
        "odds", "print a minefield with its odds and the best move", odds.run, odds.add_arguments
    ),
    Subcommand("deal", "print or save a minesweeper board", deal.run, deal.add_arguments),
    Subcommand(
        "winrate", "let the solver play, and print how often it wins", rate.run, rate.add_arguments
    ),
    Subcommand("convert", "write a replay as EVF or RAWVF", convert.run, convert.add_arguments),
    Subcommand(
        "records",
        "print the records of all the games",
        records.print_records,
        records.add_arguments,
    ),
    Subcommand(
        "history", "list the games of xsweeper and ttysweeper", history.run, history.add_arguments
    ),
    Subcommand("import", "add replays to the history", importing.run, importing.add_arguments),
    Subcommand("stats", "print the statistics of replays", stats.run, stats.add_arguments),
    Subcommand(
        "review",
        "list the moves of a replay that were not proven",
        review.run,
        review.add_arguments,
    ),
    Subcommand(
        "check-scenario",
        "say whether each file is a valid xsupermine scenario",
        saved.check_scenarios,
        lambda parser: parser.add_argument("files", metavar="FILE", nargs="+"),
    ),
    Subcommand(
        "solve-cubes",
        "print an xcubes save file with a solution added to its moves",
        saved.print_solution,
        lambda parser: parser.add_argument("file", metavar="FILE"),
    ),
    Subcommand("link", "link the man pages and menu entries under ~/.local/share", link.link),
    Subcommand("unlink", "remove those links", link.unlink),
)


class _Parser(argparse.ArgumentParser):
    """Prints through xpygames.messages, which quotes control characters and reports lost output."""

    def error(self, message: str) -> NoReturn:
        say(f"{self.prog}: {message}")
        say(f"Try '{self.prog} -help'.")
        sys.exit(2)

    def _print_message(self, message: str, file: object = None) -> None:
        """Print the help or the version. argparse's own method would hide a failure to write."""
        show(message.removesuffix("\n"))


def _add_help(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("-h", "-help", "--help", action="help", help="print this and exit")


def _make_parser() -> argparse.ArgumentParser:
    parser = _Parser("xpygames", description="The games' solvers and files.", add_help=False)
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
        subparser.set_defaults(run=run, refuse=subparser.error)
        if add_arguments:
            add_arguments(subparser)
    return parser


def main() -> NoReturn:
    # End quietly on Ctrl-C or a closed pipe, as other shell tools do.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    try:
        arguments = _make_parser().parse_args()
        sys.exit(arguments.run(arguments))
    except (StoreError, FatalError, OSError) as problem:
        say(f"xpygames: {problem}")
    sys.exit(1)
