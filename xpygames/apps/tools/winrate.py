"""How often the solver wins."""

from __future__ import annotations

import math
import os
import signal
from functools import partial
from multiprocessing import Pool

from xpygames.messages import say_verbatim
from xpygames.rules.chance import Chance
from xpygames.rules.outcome import Outcome
from xpygames.rules.sweep import Level, Rules, Sweep
from xpygames.solvers.budget import TooHardError
from xpygames.solvers.guess import next_moves
from xpygames.solvers.position import Position

OPENING = (3, 3)
"""The row and column of the first click, when the rules make that a 0."""

_STDERR_DESCRIPTOR = 2
_BAR_WIDTH = 40
_GAMES_PER_TASK = 5


def wins(level: Level, first_click: str, seed: int) -> bool:
    """Play one game. The solver gets only what a player sees; one that is too hard is lost."""
    game = Sweep(level, Rules(first_click), Chance(seed))
    rows, columns = level.grid
    if first_click == "opening":
        game.open(min(OPENING[0], rows - 1) * columns + min(OPENING[1], columns - 1))
    try:
        while not game.outcome:
            for row, column in next_moves(Position.seen(game)):
                game.open(row * columns + column)
    except TooHardError:
        return False
    return game.outcome is Outcome.WON


def winrate(level: Level, first_click: str, games: int, first_seed: int, jobs: int | None) -> str:
    """Play the games with the seeds from `first_seed` on, in `jobs` processes or on all cores."""
    won, shows_progress = 0, os.isatty(_STDERR_DESCRIPTOR)
    seeds = range(first_seed, first_seed + games)
    with Pool(jobs, partial(signal.signal, signal.SIGINT, signal.SIG_IGN)) as pool:
        results = pool.imap_unordered(partial(wins, level, first_click), seeds, _GAMES_PER_TASK)
        for played, is_won in enumerate(results, 1):
            won += is_won
            if shows_progress:
                bar = "#" * (_BAR_WIDTH * played // games)
                line = f"\r[{bar:{_BAR_WIDTH}}] {played}/{games}, {won / played:6.1%} won"
                say_verbatim(line + "\n" * (played == games))
    rate = won / games
    error = math.sqrt(rate * (1 - rate) / games)
    return f"{level}, first click {first_click}: won {won} of {games}, {rate:.2%} +/- {error:.2%}"
