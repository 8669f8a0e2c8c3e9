"""The reference player of xmines, held to the rules and to the exact odds."""

from hypothesis import given
from hypothesis import strategies as st

from xpygames.play.coach.risks import position_of
from xpygames.play.crossing import CrossingSession
from xpygames.rules.board import Board
from xpygames.rules.chance import Chance
from xpygames.rules.crossing import Crossing, deal
from xpygames.rules.grid import Grid
from xpygames.rules.outcome import Outcome
from xpygames.solvers.crossing import reference_route
from xpygames.solvers.odds import analyse
from xpygames.solvers.search import finish


def dealt(rows, columns, percent, seed):
    grid = Grid(rows, columns)
    return Board(grid, deal(grid, grid.size * percent // 100, Chance(seed)))


sides = st.integers(3, 9)
boards = st.builds(dealt, sides, sides, st.integers(0, 45), st.integers(0, 10**6))


def proven_in_reach(game):
    odds = finish(analyse(position_of(CrossingSession.scene(game))))
    return odds.frontier.keys() & odds.safe


@given(boards)
def test_each_step_is_legal_and_proven_unless_nothing_in_reach_was(board):
    route, game = finish(reference_route(board)), Crossing(*board)
    assert (route is not None) == game.is_possible
    for cell in route or ():
        proven = proven_in_reach(game)
        assert cell in proven or not proven
        assert cell not in game.visited
        assert not game.refusal("step", cell)
        game.play("step", cell)
    assert (game.outcome, game.moves) == ((Outcome.WON, len(route)) if route else (None, 0))
