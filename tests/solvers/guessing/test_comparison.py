"""The figures of guesses, and the clashes of numbers, against trying every layout."""

from collections import defaultdict
from functools import cache
from itertools import combinations, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from xpygames.play.analysis.clashes import smallest_clash
from xpygames.play.analysis.guesswords import why_best
from xpygames.rules.grid import Grid
from xpygames.solvers.guessing.comparison import compare_guesses
from xpygames.solvers.guessing.guess import best_guess
from xpygames.solvers.odds import analyse
from xpygames.solvers.position import HIDDEN, Position
from xpygames.solvers.search import finish

quickly = settings(max_examples=120, deadline=None, derandomize=True)


def number(grid, layout, cell):
    return len(layout.intersection(grid.neighbours(cell)))


def covered_in(position):
    return [cell for cell, value in enumerate(position.cells) if value == HIDDEN]


@st.composite
def stuck_positions(draw):
    """A small field with some cells open, and then all that are proven safe."""
    grid = Grid(draw(st.integers(2, 3)), draw(st.integers(3, 4)))
    mines = draw(st.frozensets(st.integers(0, grid.size - 1), min_size=2, max_size=4))
    safe = sorted(set(range(grid.size)) - mines)
    fresh, cells = [draw(st.sampled_from(safe))], bytearray([HIDDEN] * grid.size)
    while fresh:
        for cell in fresh:
            cells[cell] = number(grid, mines, cell)
        position = Position(grid, len(mines), bytes(cells))
        fresh = finish(analyse(position)).safe
    return position


@quickly
@given(stuck_positions())
def test_every_figure_is_that_of_brute_force(position):
    grid, covered = position.grid, covered_in(position)
    numbers = [cell for cell in range(grid.size) if cell not in covered]
    layouts = frozenset(
        layout
        for layout in map(frozenset, combinations(covered, position.mines))
        if all(number(grid, layout, cell) == position.cells[cell] for cell in numbers)
    )

    def outcomes(some, cell):
        found = defaultdict(set)
        for layout in some:
            if cell not in layout:
                found[number(grid, layout, cell)].add(layout)
        return list(map(frozenset, found.values()))

    @cache
    def wins(some):
        splits = (each for cell in covered if (each := outcomes(some, cell)) != [some])
        return 1 if len(some) == 1 else max(sum(map(wins, each)) for each in splits)

    odds = finish(analyse(position))
    guesses = finish(compare_guesses(odds))
    assert bool(guesses) == (len(layouts) > 1)
    for guess in guesses:
        after, others = outcomes(layouts, guess.cell), set(covered) - {guess.cell}
        helpful = [each for each in after if len(each) == 1 or others.difference(*each)]
        assert 1 - guess.risk == pytest.approx(sum(map(len, after)) / len(layouts))
        assert guess.progress == pytest.approx(sum(map(len, helpful)) / len(layouts))
        assert guess.win == pytest.approx(sum(map(wins, after)) / len(layouts))
        assert guess.tells_nothing == (len(after) == 1)
        if guess.is_fifty_fifty:  # each layout has a twin that no cell safe in both tells apart
            for one in layouts:
                assert any(
                    guess.cell in one ^ twin
                    and all(
                        number(grid, one, cell) == number(grid, twin, cell)
                        for cell in set(covered) - one - twin
                    )
                    for twin in layouts
                )
    if guesses:
        least = min(sum(cell in layout for layout in layouts) for cell in covered)
        assert min(guess.risk for guess in guesses) == pytest.approx(least / len(layouts))
        assert guesses[0].win == pytest.approx(wins(layouts) / len(layouts))
        assert guesses[0].cell == finish(best_guess(odds))


def guesses_in(text, mines):
    return finish(compare_guesses(finish(analyse(Position.parse(text, mines)))))


def test_a_pair_that_no_number_can_decide_is_a_forced_fifty_fifty():
    guesses = guesses_in(".10\n.10\n", 1)
    assert [(each.is_fifty_fifty, each.win) for each in guesses] == [(True, 0.5)] * 2
    assert "50/50" in why_best(guesses)


def test_an_even_chance_that_another_cell_can_decide_is_not_forced():
    guesses = guesses_in(".1....\n", 2)
    assert {each.is_fifty_fifty for each in guesses if each.risk == 0.5} == {False}


@quickly
@given(st.data())
def test_a_clash_has_the_fewest_numbers_that_no_layout_fits(data):
    grid = Grid(3, 4)
    mines = data.draw(st.frozensets(st.integers(0, 11), min_size=2, max_size=5))
    safe = sorted(set(range(12)) - mines)
    opened = data.draw(st.sets(st.sampled_from(safe), min_size=4, max_size=6))
    errors = data.draw(st.dictionaries(st.sampled_from(sorted(opened)), st.sampled_from([-1, 1])))
    cells = bytes(
        max(0, number(grid, mines, cell) + errors.get(cell, 0)) if cell in opened else HIDDEN
        for cell in range(12)
    )
    position = Position(grid, 0, cells)
    covered = covered_in(position)
    layouts = (
        {cell for cell, bit in zip(covered, bits, strict=True) if bit}
        for bits in product((0, 1), repeat=len(covered))
    )
    met = [{cell for cell in opened if number(grid, each, cell) == cells[cell]} for each in layouts]
    clashes = [
        frozenset(some)
        for size in range(1, len(opened) + 1)
        for some in combinations(opened, size)
        if not any(each.issuperset(some) for each in met)
    ] or [frozenset()]
    found = finish(smallest_clash(position))
    assert found in clashes
    assert len(found) == len(clashes[0])
