"""Graded deals, against a checker of their own."""

import zlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.grading import grade_of
from tests.support.mutation import examples
from xpygames.rules.chance import Chance
from xpygames.rules.crossing import Crossing, spared_cells
from xpygames.rules.grades import GRADES
from xpygames.rules.grid import Grid
from xpygames.rules.sweep import LEVELS, Level
from xpygames.solvers.grades import NoFairDealError, deal_graded_crossing, deal_graded_sweep
from xpygames.solvers.search import finish


def sweep(level, grade, seed, cell=None):
    cell = level.grid.centre if cell is None else cell
    return finish(deal_graded_sweep(level, cell, grade, Chance(seed))).mines


def crossing(level, grade, seed):
    return finish(deal_graded_crossing(*level, grade, Chance(seed)))


@pytest.mark.parametrize("grade", GRADES)
@pytest.mark.parametrize("name", ["beginner", "intermediate", "expert"])
def test_the_checker_confirms_the_grade(name, grade):
    level = LEVELS[name]
    for seed in range(3):
        assert grade_of(*level.grid, sweep(level, grade, seed), level.grid.centre) == grade
        assert grade_of(*level.grid, crossing(level, grade, seed), 0, True) == grade


@examples(30)
@given(st.integers(7, 12), st.integers(7, 12), st.sampled_from(GRADES), st.integers(0, 10**6))
def test_any_shape_and_first_cell(rows, columns, grade, seed):
    level, cell = Level(Grid(rows, columns), rows * columns // 6), seed % (rows * columns)
    mines = sweep(level, grade, seed, cell)
    assert len(mines) == level.mine_count
    assert mines.isdisjoint(level.opening_at(cell))
    assert grade_of(rows, columns, mines, cell) == grade
    mines = crossing(level, grade, seed)
    assert len(mines) == level.mine_count
    assert mines.isdisjoint(spared_cells(level.grid))
    assert grade_of(rows, columns, mines, 0, True) == grade


def test_no_walk_crosses_an_easy_field():
    level = Level(Grid(6, 6), 3)
    for seed in range(100):
        game = Crossing(level.grid, crossing(level, "easy", seed))
        game.play("walk", 0)
        assert game.refusal("step", game.goal).name == "TOO_FAR"


@pytest.mark.parametrize(
    ("rows", "verdict"),
    [
        ("... ... ..*", "trivial"),
        ("..*. ..*. .... ....", "easy"),
        ("... ..*", "needs a guess"),
        ("..* ... ..*", "too few halts"),
    ],
)
def test_the_checker_on_fields_worked_out_by_hand(rows, verdict):
    lines = rows.split()
    mines = {cell for cell, letter in enumerate("".join(lines)) if letter == "*"}
    assert grade_of(len(lines), len(lines[0]), mines, 0) == verdict


@pytest.mark.parametrize("level", [Level(Grid(3, 3), 1), Level(Grid(1000, 1000), 1000)])
def test_the_dealer_gives_up(level):
    with pytest.raises(NoFairDealError, match="no hard field of"):
        crossing(level, "hard", 1)


@pytest.mark.parametrize(
    ("grade", "checksum"), [("easy", 3489675869), ("medium", 3283135261), ("hard", 1353437751)]
)
def test_a_seed_deals_the_same_for_ever(grade, checksum):
    fields = [
        sorted(deal(LEVELS[name], grade, seed))
        for deal in (sweep, crossing)
        for name in ("beginner", "intermediate", "expert")
        for seed in range(5)
    ]
    assert zlib.crc32(str(fields).encode()) == checksum
