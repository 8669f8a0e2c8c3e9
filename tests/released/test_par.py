"""Stored rounds are ranked by their par, so the reference player must not change unnoticed."""

from xpygames.rules.board import Board
from xpygames.rules.chance import Chance
from xpygames.rules.crossing import deal
from xpygames.rules.sweep import LEVELS
from xpygames.solvers.crossing import reference_route
from xpygames.solvers.search import finish


def test_the_par_of_some_seeds():
    grid, mines = LEVELS["intermediate"]
    boards = (Board(grid, deal(grid, mines, Chance(seed))) for seed in range(6))
    assert [len(finish(reference_route(board))) for board in boards] == [154, 61, 69, 34, 61, 52]
