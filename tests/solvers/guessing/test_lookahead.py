"""The imagined positions behind a guess, against brute force."""

import random

import pytest

from tests.solvers.test_odds import all_layouts, around, covered_cells, random_position
from xpygames.solvers import Position
from xpygames.solvers.budget import Budget
from xpygames.solvers.guessing.lookahead import Lookahead
from xpygames.solvers.guessing.outlook import Outlook
from xpygames.solvers.odds import analyse
from xpygames.solvers.search import finish


def stuck_positions(count):
    """Each with its layouts, its odds, and the cells that each unproven one touches."""
    chance = random.Random(5)
    while count:
        position = random_position(chance, most_covered=10)
        layouts = list(all_layouts(position))
        if len(layouts) > 1 and not (odds := finish(analyse(position))).safe:
            count -= 1
            cells = set(covered_cells(position)) - set(odds.mined)
            near = {cell: around(position.grid, cell) & cells for cell in sorted(cells)}
            yield layouts, finish(odds.without_mines()), near


def numbers_shown(layouts, cell, near):
    return {len(near[cell] & mines) for mines in layouts if cell not in mines}


def test_an_imagined_number_gives_the_exact_chances():
    for layouts, odds, near in stuck_positions(60):
        now, spot_of = Outlook(odds.layouts, odds.field.unknown_around), odds.field.spot_of
        for cell in near:
            spot = spot_of(cell)
            if now.chance_to_clear(spot) is None:
                assert len(numbers_shown(layouts, cell, near)) == 1
            for number in range(len(near[cell]) + 1):
                after = finish(now.after(spot, now.unproven_around(spot), number, Budget()))
                left = [m for m in layouts if cell not in m and len(near[cell] & m) == number]
                assert (after is None) == (not left)
                for other in near if after else ():
                    found = 1 if spot_of(other) in after.mined else after.chance_at(spot_of(other))
                    assert found == pytest.approx(sum(other in m for m in left) / len(left))


def test_the_choice_always_tells_something():
    for layouts, odds, near in stuck_positions(100):
        safety = {odds.field.spot_of(cell): 1 - odds.chance(cell) for cell in near}
        telling = {cell for cell in near if len(numbers_shown(layouts, cell, near)) > 1}
        spot = finish(Lookahead(odds, list(safety), Budget()).best(safety))
        assert odds.field.cell_of(spot) in telling if telling else spot is None


def test_a_budget_that_ends_leaves_the_best_so_far():
    odds = finish(analyse(Position.parse("1........\n" + ".........\n" * 8, 12)))
    spots = [odds.field.spot_of(cell) for cell in (40, 8, 80)]
    safety = dict.fromkeys(spots, 1 - odds.elsewhere)
    budgets = map(Budget, range(0, 8000, 100))
    chosen = [finish(Lookahead(odds, spots, budget).best(safety)) for budget in budgets]
    assert list(dict.fromkeys(chosen)) == [None, *spots[:2]]
