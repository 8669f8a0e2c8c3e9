"""The solver's win rate, plain and with the luck of its guesses taken out.

python -m tests.bench.winrate LEVEL FIRST_CLICK FIRST_SEED GAMES
"""

import sys
import time
from functools import partial
from multiprocessing import Pool

from tests.bench.measure import report, with_error
from xpygames.apps.tools.winrate import OPENING
from xpygames.rules.chance import Chance
from xpygames.rules.outcome import Outcome
from xpygames.rules.sweep import LEVELS, Rules, Sweep
from xpygames.solvers import Position, TooHardError, next_moves
from xpygames.solvers.odds import analyse
from xpygames.solvers.search import finish


def stake(odds):
    """A rough chance of winning after a guess. It bears on the error, and never on the mean."""
    return 0.78 - 0.26 * min(1, odds.layouts.log_count / 150)


def play(level, first_click, seed):
    """Whether the game is won, that less its luck, and the seconds of CPU time.

    A guess's luck is whether it survived, less its exact chance of that: zero on average.
    """
    game, luck, began = Sweep(level, Rules(first_click), Chance(seed)), 0, time.process_time()
    if first_click == "opening":
        game.open(level.grid.cell_at(*OPENING))
    try:
        while not game.outcome:
            position, was_started = Position.seen(game), game.is_started
            cells = [level.grid.cell_at(*place) for place in next_moves(position)]
            for cell in cells:
                game.open(cell)
            if len(cells) == 1 and was_started:
                odds = finish(analyse(position))
                luck += (odds.chance(cells[0]) - game.is_mine(cells[0])) * stake(odds)
    except TooHardError:
        pass
    is_won = game.outcome is Outcome.WON
    return 100 * is_won, 100 * (is_won - luck), time.process_time() - began


if __name__ == "__main__":
    name, first_click, first, games = sys.argv[1:]
    seeds = range(int(first), int(first) + int(games))
    with Pool() as pool:
        results = pool.map(partial(play, LEVELS[name], first_click), seeds, 20)
    won, less_luck, seconds = zip(*results, strict=True)
    report(f"{name}, {first_click}: won", f"{with_error(won, 2)} %")
    report("with the luck taken out", f"{with_error(less_luck, 2)} %")
    report("CPU time a game", f"{with_error([1000 * each for each in seconds])} ms")
