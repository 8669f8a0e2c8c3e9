"""The reference player of xmines, held to the rules and to the exact odds."""

from unittest.mock import patch

from hypothesis import given
from hypothesis import strategies as st

from tests.bench.crossing import NearestSteps, pars
from xpygames.play.coach.risks import position_of
from xpygames.play.crossing import CrossingSession
from xpygames.rules.board import Board
from xpygames.rules.chance import Chance
from xpygames.rules.crossing import Crossing, deal
from xpygames.rules.grid import Grid
from xpygames.rules.outcome import Outcome
from xpygames.solvers.budget import Budget
from xpygames.solvers.crossing import reference, reference_route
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


def steps_by_sight(board):
    """For each position on the route that has a proven step, the step that was taken."""
    game, steps = Crossing(*board), {}
    for cell in finish(reference_route(board)) or ():
        if cell in proven_in_reach(game):
            steps[CrossingSession.scene(game).shown] = cell
        game.play("step", cell)
    return steps


@given(boards, st.integers(0, 10**6))
def test_boards_that_look_alike_so_far_get_the_same_proven_step(board, seed):
    # The twin has the same mines near the start, and the others dealt anew.
    far = [cell for cell in range(board.grid.size - 1) if sum(board.grid.place_of(cell)) > 5]
    moved = Chance(seed).sample(list(far), len(board.mines.intersection(far)))
    twin = Board(board.grid, board.mines.difference(far).union(moved))
    ours, theirs = steps_by_sight(board), steps_by_sight(twin)
    assert all(ours[shown] == theirs[shown] for shown in ours.keys() & theirs.keys())


def test_an_empty_field_is_crossed_by_a_shortest_way():
    assert finish(reference_route(dealt(5, 5, 0, 0))) == (6, 12, 18, 24)
    assert len(finish(reference_route(dealt(4, 30, 0, 0)))) == 29


def test_it_takes_fewer_moves_than_the_safe_cell_nearest_the_house(monkeypatch):
    fields = [dealt(16, 16, 16, seed) for seed in range(30)]
    ours = sum(pars(fields))
    monkeypatch.setattr(reference, "Steps", NearestSteps)
    assert ours < sum(pars(fields))


@given(boards)
def test_with_no_budget_it_still_crosses_by_legal_steps(board):
    with patch.object(reference, "Budget", lambda *_: Budget(0)):
        route, game = finish(reference_route(board)), Crossing(*board)
    for cell in route or ():
        assert not game.refusal("step", cell)
        game.play("step", cell)
    assert (game.outcome is Outcome.WON) == game.is_possible
