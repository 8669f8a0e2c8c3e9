"""The best guess and the par of xmines, each beside the plain way, on the same fields.

python -m tests.bench.crossing guess|par LEVEL FIRST_SEED GAMES
"""

import statistics
import sys
import time
from unittest.mock import patch

from tests.bench.measure import report, with_error
from xpygames.rules.board import Board
from xpygames.rules.chance import Chance
from xpygames.rules.crossing import deal
from xpygames.rules.sweep import LEVELS
from xpygames.solvers.crossing import reference
from xpygames.solvers.crossing.player import best_guess, crosses
from xpygames.solvers.search import finish

STAKE = 0.7
"""A rough chance of crossing after a guess. It bears on the error, and never on the mean."""


def by_safety(odds):
    """The cells within reach: the safest first, and of those the nearest the house."""
    place_of = odds.field.position.grid.place_of
    return sorted(
        odds.frontier.keys() - odds.mined,
        key=lambda cell: (round(odds.chance(cell), 9), -sum(place_of(cell)), cell),
    )


def play(board, choose):
    """Whether it crosses, that less its luck, and whether it always took the safest cell."""
    luck, is_plain = 0, True

    def guess(odds):
        nonlocal luck, is_plain
        cell = choose(odds)
        luck += (odds.chance(cell) - (cell in board.mines)) * STAKE
        is_plain &= cell == by_safety(odds)[0]
        return cell

    is_won = crosses(board, guess)
    return 100 * is_won, 100 * (is_won - luck), is_plain


def compare_guesses(boards):
    ours, plain = [], []
    for board in boards:
        *result, is_plain = play(board, best_guess)
        ours.append(result)
        plain.append(result if is_plain else play(board, lambda odds: by_safety(odds)[0])[:2])
    for column, what in enumerate(("crossed", "with the luck taken out")):
        first, second = ([each[column] for each in results] for results in (ours, plain))
        report(f"{what}: the best guess", f"{with_error(first, 2)} %")
        report(f"{what}: the safest cell", f"{with_error(second, 2)} %")
        leads = [one - other for one, other in zip(first, second, strict=True)]
        report(f"{what}: lead", with_error(leads, 2))


class NearestSteps:
    """Takes the proven cell nearest the house."""

    def __init__(self, known):
        self.known = known

    def best(self):
        known = self.known
        cells = sorted(known.safe & known.reach)
        return max(cells, key=lambda cell: sum(known.grid.place_of(cell)), default=None)


def safest_first(odds, _budget):
    yield
    return by_safety(odds)


def pars(boards):
    return [len(route) for board in boards if (route := finish(reference.reference_route(board)))]


def compare_pars(boards):
    began = time.process_time()
    ours = pars(boards)
    report("CPU time a field", f"{1000 * (time.process_time() - began) / len(boards):.0f} ms")
    with patch.multiple(reference, Steps=NearestSteps, ranked_guesses=safest_first, _EARLY_STEPS=0):
        plain = pars(boards)
    report("median moves: the reference player", statistics.median(ours))
    report("median moves: the safe cell nearest the house", statistics.median(plain))
    report("moves saved", with_error([b - a for a, b in zip(ours, plain, strict=True)]))


if __name__ == "__main__":
    what, name, first, games = sys.argv[1:]
    level, seeds = LEVELS[name], range(int(first), int(first) + int(games))
    compare = {"guess": compare_guesses, "par": compare_pars}[what]
    compare([Board(level.grid, deal(*level, Chance(seed))) for seed in seeds])
