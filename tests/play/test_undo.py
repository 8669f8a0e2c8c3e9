"""Undo is playing a prefix of the log, and a game's running counts are those of a recount."""

from hypothesis import given
from hypothesis import strategies as st

from xpygames.play.fairness import Fairness
from xpygames.play.playthrough import Playthrough
from xpygames.rules.board import Board
from xpygames.rules.grid import Grid
from xpygames.rules.outcome import Outcome
from xpygames.rules.replay import Move
from xpygames.rules.supermine import Round
from xpygames.rules.sweep import COVERED, FIRST_CLICKS, FLAG, QUESTION, WRONG_FLAG, Rules


@st.composite
def games(draw):
    """What starts a game of either kind of sweeper, and moves for it."""
    grid = Grid(draw(st.integers(2, 7)), draw(st.integers(2, 7)))
    cells = st.integers(0, grid.size - 1)
    board = Board(grid, draw(st.frozensets(cells, min_size=1, max_size=grid.size // 3)))
    kinds = st.sampled_from(["open", "mark", "mark", "chord"])
    moves = draw(st.lists(st.builds(Move, st.just(0), kinds, cells), min_size=5, max_size=40))
    if draw(st.booleans()):
        return lambda: Round(board, min(board.mines), 120), moves
    rules = draw(st.builds(Rules, st.sampled_from(FIRST_CLICKS), *[st.booleans()] * 3))
    return lambda: rules.start(board), moves


def state(game):
    attempts = getattr(game, "attempts", None)
    return bytes(game.shown), set(game.flags), game.outcome, game.fatal_cell, attempts


@given(games())
def test_each_undo_gives_the_game_before_the_last_move_that_did_something(case):
    start, moves = case
    played, states = Playthrough(start(), Fairness(), None, lambda: 0.0), []
    for move in moves:
        before = state(played.game)
        played.apply(move)
        if state(played.game) != before:
            states.append(before)
    end = state(played.game)
    for before in reversed(states):
        played.undo()
        prefix = start()
        for _, kind, cell in played.moves:
            prefix.play(kind, cell)
        assert state(played.game) == state(prefix) == before
    assert not played.can_undo
    for move in reversed(played.undone):
        played.apply(move)
    assert state(played.game) == end


@given(games())
def test_the_running_counts_equal_a_recount(case):
    start, moves = case
    game = start()
    for _, kind, cell in moves:
        before = bytes(game.shown)
        changed = set(game.play(kind, cell))
        shown = game.shown
        assert changed >= {each for each, value in enumerate(before) if shown[each] != value}
        assert game.flags == {each for each, v in enumerate(shown) if v in (FLAG, WRONG_FLAG)}
        safe = game.grid.cells_except(game.board.mines)
        if game.outcome is not Outcome.LOST:
            assert all(map(game.is_open, safe)) == (game.outcome is Outcome.WON)
        if not game.outcome:
            assert game._unopened_count == sum(map(shown.count, (COVERED, FLAG, QUESTION)))
