"""The xpygames command: what needs neither a display nor a full-screen terminal."""

from __future__ import annotations

import argparse
import signal
import sys
from importlib import import_module
from typing import NoReturn

from xpygames import __version__
from xpygames.messages import FatalError, say, show
from xpygames.store import StoreError

SUBCOMMANDS = {
    "odds": ("odds", "print a minefield with its odds and the best move"),
    "deal": ("deal", "print or save a minesweeper board"),
    "winrate": ("winrate", "let the solver play, and print how often it wins"),
    "convert": ("convert", "write a replay as EVF or RAWVF"),
    "records": ("records", "print the records of all the games"),
    "history": ("history", "list the games that have ended"),
    "import": ("importing", "add replays to the history"),
    "stats": ("stats", "print the statistics of replays"),
    "review": ("review", "list the unproven or wasted moves of a replay"),
    "skills": ("skills", "say which kinds of proof cost you time or games"),
    "check-scenario": ("checkscenario", "say whether each file is a valid xsupermine scenario"),
    "solve-cubes": ("solvecubes", "solve a scramble or a save file of xcubes"),
    "link": ("link", "link the man pages and menu entries under ~/.local/share"),
    "unlink": ("link", "remove those links"),
}
"""Each with its module here, which has add_arguments() and run(), and its line of the help."""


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


def _make_parser(words: list[str]) -> argparse.ArgumentParser:
    """Import only the module of the subcommand that `words` name."""
    chosen = next((word for word in words if word in SUBCOMMANDS), None)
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
    for name, (module_name, summary) in SUBCOMMANDS.items():
        subparser = choices.add_parser(name, help=summary, description=summary, add_help=False)
        _add_help(subparser)
        if name == chosen:
            module = import_module(f"{__name__}.{module_name}")
            subparser.set_defaults(command=name, run=module.run, refuse=subparser.error)
            module.add_arguments(subparser)
    return parser


def main() -> NoReturn:
    # End quietly on Ctrl-C or a closed pipe, as other shell tools do.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    try:
        arguments = _make_parser(sys.argv[1:]).parse_args()
        sys.exit(arguments.run(arguments))
    except (StoreError, FatalError, OSError) as problem:
        say(f"xpygames: {problem}")
    sys.exit(1)
