import hashlib
from statistics import mean

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.mutation import examples
from tests.support.reasoning import PAIR, SINGLE, wins_crossing, wins_sweep
from xpygames.rules import board, crossing
from xpygames.rules.board import Board
from xpygames.rules.chance import Chance
from xpygames.rules.grid import Grid
from xpygames.rules.sweep import LEVELS, Level
from xpygames.solvers.noguess import NoFairDealError, deal_crossing, deal_sweep
from xpygames.solvers.search import finish

EXPERT = LEVELS["expert"]
XMINES = Grid(16, 16)
CELL = 3 * 30 + 3

seeds = st.integers(0, 2**64 - 1)
grids = st.builds(Grid, st.integers(4, 12), st.integers(4, 12))


def sweep(level, cell, seed):
    return finish(deal_sweep(level, cell, Chance(seed)))


def cross(grid, count, seed):
    return finish(deal_crossing(grid, count, Chance(seed)))


def digest(mines):
    return hashlib.sha256(str(sorted(mines)).encode()).hexdigest()[:12]


@pytest.fixture(scope="module")
def experts():
    return [sweep(EXPERT, CELL, seed) for seed in range(40)]


def test_expert_fields_need_reasoning_but_no_guess(experts):
    assert all(wins_sweep(EXPERT, each, CELL) for each in experts)
    assert sum(wins_sweep(EXPERT, each, CELL, [SINGLE]) for each in experts) <= 4
    assert not all(wins_sweep(EXPERT, each, CELL, [SINGLE, PAIR]) for each in experts)


def test_the_checker_fails_on_ordinary_fields():
    opening = [CELL, *EXPERT.grid.neighbours(CELL)]
    boards = [board.deal(*EXPERT, Chance(seed), opening) for seed in range(20)]
    assert sum(wins_sweep(EXPERT, each, CELL) for each in boards) < 8
    fields = [crossing.deal(XMINES, 60, Chance(seed)) for seed in range(20)]
    assert sum(wins_crossing(XMINES, mines) for mines in fields) < 12


def test_the_checker_does_not_peek_at_a_toss_up():
    level = Level(Grid(2, 4), 1)
    assert not any(wins_sweep(level, Board(level.grid, frozenset([mine])), 0) for mine in (3, 7))


@pytest.mark.parametrize("count", [99, 170])
def test_the_mines_stay_spread_out(count):
    boards = [sweep(Level(EXPERT.grid, count), 0, seed) for seed in range(20)]
    for first in range(0, 30, 6):
        strip = mean(sum(first <= mine % 30 < first + 6 for mine in b.mines) for b in boards)
        assert strip == pytest.approx(count / 5, rel=0.2)


@pytest.mark.parametrize(
    "level", [Level(EXPERT.grid, 170), Level(Grid(9, 9), 35), Level(Grid(40, 50), 500)], ids=str
)
def test_dense_and_large_fields(level):
    for seed in range(4):
        dealt = sweep(level, seed * 11, seed)
        assert len(dealt.mines) == level.mine_count
        assert wins_sweep(level, dealt, seed * 11)


@examples(80)
@given(grids, seeds, st.data())
def test_any_sweep_is_fair(grid, seed, data):
    level = Level(grid, data.draw(st.integers(0, grid.size // 3)))
    cell = data.draw(st.integers(0, grid.size - 1))
    dealt = sweep(level, cell, seed)
    assert (dealt.grid, len(dealt.mines), dealt.numbers()[cell]) == (*level, 0)
    assert wins_sweep(level, dealt, cell)


@examples(80)
@given(grids, seeds, st.data())
def test_any_crossing_is_fair(grid, seed, data):
    count = data.draw(st.integers(0, grid.size // 3))
    mines = cross(grid, count, seed)
    assert len(mines) == count
    assert mines <= set(grid.cells_except([0, *grid.neighbours(0), grid.size - 1]))
    assert wins_crossing(grid, mines)


@pytest.mark.parametrize("count", [40, 100, 150])
def test_xmines_fields(count):
    assert all(wins_crossing(XMINES, cross(XMINES, count, seed)) for seed in range(5))


def test_fields_that_are_full_of_mines():
    assert sweep(Level(Grid(2, 2), 3), 1, 0).mines == {0, 2, 3}
    assert sweep(Level(Grid(3, 3), 5), 0, 0).mines == {2, 5, 6, 7, 8}
    assert cross(Grid(3, 3), 99, 0) == {2, 5, 6, 7}


def test_what_cannot_be_fair_is_refused():
    # With two rows, a column with one mine is always a toss-up.
    with pytest.raises(NoFairDealError, match="12x2, 3 mines"):
        sweep(Level(Grid(2, 12), 3), 0, 0)
    with pytest.raises(NoFairDealError, match="5x5, 20 mines"):
        cross(Grid(5, 5), 20, 0)


def test_a_seed_deals_the_same_field_for_ever(experts):
    assert sorted(sweep(LEVELS["beginner"], 40, 1).mines) == [0, 8, 9, 13, 19, 20, 26, 38, 65, 79]
    assert digest(digest(each.mines) for each in experts) == "850a40ae91c6"
    assert digest(sweep(Level(EXPERT.grid, 170), 0, 2).mines) == "20b326c61ee2"
    assert digest(sweep(Level(Grid(9, 9), 50), 40, 3).mines) == "8c5ec125a255"
    assert digest(sweep(Level(Grid(70, 80), 1500), 0, 2**64 - 1).mines) == "f8d12247c4ab"
    assert digest(digest(cross(XMINES, 40, seed)) for seed in range(20)) == "685030f6f9c6"
    assert digest(cross(XMINES, 170, 4)) == "670bb98acda7"
