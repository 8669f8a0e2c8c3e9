"""`xpygames winrate`: how often the solver wins, alone or beside one of the user's."""

from __future__ import annotations

import argparse
import math
import signal
from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial

from xpygames.apps.tools.options import add_level, add_number, add_option, add_word, level_of
from xpygames.apps.tools.progress import ProgressBar
from xpygames.apps.tools.usersolver import user_solver
from xpygames.apps.tools.workers import each_result
from xpygames.messages import FatalError, show
from xpygames.rules import crossing
from xpygames.rules.board import Board
from xpygames.rules.chance import LARGEST_SEED, Chance
from xpygames.rules.outcome import Outcome
from xpygames.rules.sweep import Level, Rules, Sweep
from xpygames.solvers.budget import TooHardError
from xpygames.solvers.crossing.player import crosses
from xpygames.solvers.guessing.guess import next_moves
from xpygames.solvers.position import Position

OPENING = (3, 3)
"""The row and column of the first click, when the rules make that a 0."""
_MOST_GAMES = 10_000_000
_MOST_JOBS = 256


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_word(parser, "game", ("xsweeper", "xmines"), "xsweeper")
    add_level(parser)
    add_number(parser, "games", "how many to play (default 1000)", 1, _MOST_GAMES, default=1000)
    add_number(parser, "seed", "the seed of the first game (default 0)", 0, LARGEST_SEED, default=0)
    add_word(parser, "firstclick", ("safe", "opening"), "safe")
    parser.set_defaults(firstclick=None)  # to tell whether it was given
    add_number(parser, "jobs", "processes to play in (default one a core)", 1, _MOST_JOBS)
    add_option(parser, "solver", "your own solver, to compare", metavar="MODULE:FUNCTION")


def run(arguments: argparse.Namespace) -> int:
    level = level_of(arguments)
    if arguments.game == "xmines" and (fault := _fault_for_xmines(level, arguments)):
        arguments.refuse(fault)
    # Dying on the spot would leave the other processes playing.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        games = (arguments.games, arguments.seed, arguments.jobs)
        if arguments.game == "xmines":
            line = crossing_rate(level, *games)
        else:
            line = winrate(level, arguments.firstclick or "safe", *games, arguments.solver)
    except KeyboardInterrupt:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        signal.raise_signal(signal.SIGINT)
        raise
    except OSError as problem:
        raise FatalError(f"cannot start the processes: {problem.strerror or problem}") from None
    show(line)
    return 0


def _fault_for_xmines(level: Level, arguments: argparse.Namespace) -> str:
    if arguments.solver is not None:
        return "-solver is not for xmines: such a solver knows nothing of reach or of the house"
    if arguments.firstclick:
        return "-firstclick is not for xmines: the man always starts in the top left corner"
    grid, mines = level
    if fault := crossing.fault_of(Board(grid, frozenset())):
        return fault
    if mines > (most := crossing.most_mines(grid)):
        return f"at most {most} mines fit this field in xmines, not {mines}"
    return ""


def _crosses(level: Level, seed: int) -> bool:
    return crosses(Board(level.grid, crossing.deal(*level, Chance(seed))))


def crossing_rate(level: Level, games: int, first_seed: int, jobs: int | None) -> str:
    """Play the fields that `xmines -seed` deals. One with no way across counts as lost."""
    bar, won = ProgressBar(games), 0
    seeds = range(first_seed, first_seed + games)
    for played, result in enumerate(each_result(partial(_crosses, level), seeds, jobs), 1):
        won += result
        bar.show(played, f"{won / played:6.1%} won")
    return f"{level}, xmines, fields as seeds deal them: {_share(won, games)}"


def wins(
    level: Level,
    first_click: str,
    seed: int,
    solver: Callable[[Position], Iterable[tuple[int, int]]] = next_moves,
) -> bool:
    """Play one game. The solver gets only what a player sees; one that is too hard is lost."""
    game = Sweep(level, Rules(first_click), Chance(seed))
    rows, columns = level.grid
    if first_click == "opening":
        game.open(min(OPENING[0], rows - 1) * columns + min(OPENING[1], columns - 1))
    try:
        while not game.outcome:
            for row, column in solver(Position.seen(game)):
                game.open(row * columns + column)
    except TooHardError:
        return False
    return game.outcome is Outcome.WON


def _both_win(level: Level, first_click: str, rival: str | None, seed: int) -> tuple[bool, bool]:
    try:
        theirs = rival is not None and wins(level, first_click, seed, user_solver(rival))
    except FatalError as problem:
        raise FatalError(f"{problem} (seed {seed})") from None
    return wins(level, first_click, seed), theirs


def winrate(
    level: Level,
    first_click: str,
    games: int,
    first_seed: int,
    jobs: int | None,
    rival: str | None = None,
) -> str:
    """Play the games with the seeds from `first_seed` on, in `jobs` processes or on all cores.

    `rival` names a solver as MODULE:FUNCTION, which then plays the same seeds.
    """
    if rival is not None:
        user_solver(rival)  # a wrong name is told before any game
    bar, won = ProgressBar(games), 0
    seeds, tally = range(first_seed, first_seed + games), Counter[tuple[bool, bool]]()
    play = partial(_both_win, level, first_click, rival)
    for played, result in enumerate(each_result(play, seeds, jobs), 1):
        tally[result] += 1
        won += result[0]
        bar.show(played, f"{won / played:6.1%} won")
    text = f"{level}, first click {first_click}: {_share(won, games)}"
    if rival is None:
        return text
    gained, lost = tally[False, True], tally[True, False]
    lead = (gained - lost) / games
    error = math.sqrt(((gained + lost) / games - lead**2) / games)
    return (
        f"{text}\n{rival}: {_share(won + gained - lost, games)}\n"
        f"It alone won {gained} and alone lost {lost}: {lead:+.2%} +/- {error:.2%}"
    )


def _share(won: int, games: int) -> str:
    rate = won / games
    return f"won {won} of {games}, {rate:.2%} +/- {math.sqrt(rate * (1 - rate) / games):.2%}"
