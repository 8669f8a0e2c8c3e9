"""`xpygames winrate`: its options. The games are played in winrate.py, which is slow to load."""

from __future__ import annotations

import argparse
import signal

from xpygames.apps.tools.options import add_level, add_number, add_option, add_word, level_of
from xpygames.messages import FatalError, show
from xpygames.rules.chance import LARGEST_SEED

_MOST_GAMES = 10_000_000
_MOST_JOBS = 256


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_level(parser)
    add_number(parser, "games", "how many to play (default 1000)", 1, _MOST_GAMES, default=1000)
    add_number(parser, "seed", "the seed of the first game (default 0)", 0, LARGEST_SEED, default=0)
    add_word(parser, "firstclick", ("safe", "opening"), "safe")
    add_number(parser, "jobs", "processes to play in (default one a core)", 1, _MOST_JOBS)
    add_option(parser, "solver", "your own solver, to compare", metavar="MODULE:FUNCTION")


def run(arguments: argparse.Namespace) -> int:
    from xpygames.apps.tools.winrate import winrate

    level = level_of(arguments)
    # Dying on the spot would leave the other processes playing.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        rules = (arguments.firstclick, arguments.games, arguments.seed)
        line = winrate(level, *rules, arguments.jobs, arguments.solver)
    except KeyboardInterrupt:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        signal.raise_signal(signal.SIGINT)
        raise
    except OSError as problem:
        raise FatalError(f"cannot start the processes: {problem.strerror or problem}") from None
    show(line)
    return 0
