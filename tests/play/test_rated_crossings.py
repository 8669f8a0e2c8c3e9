"""The deals, the par, the stars and the lists of xmines, without a window."""

import os

import pytest

from xpygames.play.crossing import CrossingSession
from xpygames.play.stats.rating import rate
from xpygames.play.stats.recordtables import table_lines
from xpygames.rules.board import Board
from xpygames.rules.chance import Chance
from xpygames.rules.crossing import Crossing, CrossingRules, deal, has_path, is_walkover
from xpygames.rules.grid import Grid
from xpygames.rules.outcome import Outcome
from xpygames.rules.replay import Move, Replay
from xpygames.rules.sweep import LEVELS, Level
from xpygames.solvers.crossing import reference_route
from xpygames.solvers.search import finish
from xpygames.store import history, records

DEALS = int(os.environ.get("XPYGAMES_DEALS", "100"))
RATED = CrossingRules(is_rated=True)
# The field of tests.support.xmines.KNOWN.
BOARD = Board(Grid(5, 6), frozenset({5, 12, 17, 18, 22, 23, 25}))


@pytest.fixture(autouse=True)
def empty_store(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))


def new_session(level, no_guess=False, seed=None, grade=""):
    return settled(CrossingSession(level, no_guess, seed, lambda grid: "", grade=grade))


def settled(session):
    while session.coach.is_busy:
        list(session.work())
    session.settle()
    return session


def is_won_by_a_walk(board):
    game = Crossing(*board)
    game.play("walk", 0)
    return game.outcome is Outcome.WON


def win(session, board, cells, rules=RATED):
    session._begin(rules.start(board), None)
    for cell in cells:
        session.play("step", cell)
    assert settled(session).game.outcome is Outcome.WON
    return history.last_game("xmines")


@pytest.mark.parametrize("level", ["beginner", "intermediate", "expert"])
def test_an_unseeded_field_has_a_way_across_that_is_no_walk(level):
    session = new_session(LEVELS[level])
    for _ in range(DEALS):
        session.new_game()
        assert session.game.route
        assert not is_won_by_a_walk(session.game.board)


def test_a_walkover_is_what_a_walk_wins():
    grid = Grid(9, 9)
    boards = [Board(grid, deal(grid, 8, Chance(seed))) for seed in range(200)]
    assert list(map(is_walkover, boards)) == list(map(is_won_by_a_walk, boards))
    assert 0 < sum(map(is_walkover, boards)) < 200


def test_a_seed_keeps_its_poor_fields():
    level = Level(Grid(5, 5), 9)
    boards = [new_session(level, seed=seed).game.board for seed in range(30)]
    assert [board.mines for board in boards] == [deal(*level, Chance(n)) for n in range(30)]
    assert not all(has_path(*board) for board in boards)


def test_stars_and_the_list_of_fewest_moves():
    session, route = new_session(LEVELS["beginner"]), finish(reference_route(BOARD))
    dash = win(session, BOARD, [7, 14, 21, 28, 29])
    assert (dash.figures["stars"], dash.figures["shortest"], dash.par) == (1, 5, len(route))
    assert records.best(dash.category, "overPar") is None
    slow = win(session, BOARD, [route[0], 0, *route])
    assert (slow.figures["stars"], session.rating.stars) == (2, 2)
    assert records.best(dash.category, "overPar").id == slow.id
    at_par = win(session, BOARD, route)
    assert at_par.figures["stars"] == 3
    assert records.best(dash.category, "overPar").id == at_par.id


def test_a_field_that_a_walk_crosses_sets_no_best_time():
    entry = win(new_session(LEVELS["beginner"]), Board(Grid(3, 3), frozenset()), [4, 8])
    assert records.best(entry.category, "time") is None
    assert records.best(entry.category, "overPar").id == entry.id


def test_a_round_from_before_the_stars_keeps_its_par_and_its_lists():
    session = new_session(LEVELS["beginner"])
    old = win(session, BOARD, [7, 14, 21, 28, 29], CrossingRules())
    new = win(session, BOARD, finish(reference_route(BOARD)))
    assert (old.par, "stars" in old.figures) == (5, False)
    assert [records.best(each.category, "overPar").id for each in (old, new)] == [old.id, new.id]
    headings = [line.text for line in table_lines("xmines") if line.text.startswith("6x5")]
    assert ["before stars" in each for each in headings] == [False, True]


def test_the_reference_route_earns_three_stars():
    for seed in range(10):
        level = LEVELS["beginner"]
        board = Board(level.grid, deal(*level, Chance(seed)))
        if route := finish(reference_route(board)):
            moves = tuple(Move(0, "step", cell) for cell in route)
            assert finish(rate(Replay(board, RATED, moves, 0, False)))[:2] == (len(route), 3)


def test_a_graded_round_has_its_own_category():
    session = new_session(LEVELS["beginner"], grade="medium")
    assert session.game.setup == CrossingRules(True, "medium", is_rated=True)
    assert session.category.switches == ("medium", "noguess", "rated")
