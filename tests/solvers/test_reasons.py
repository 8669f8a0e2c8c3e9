"""A reason's numbers prove its claim by themselves, and no fewer would."""

from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from xpygames.rules.grid import Grid
from xpygames.solvers import reasons
from xpygames.solvers.budget import TooHardError
from xpygames.solvers.position import HIDDEN, Position
from xpygames.solvers.reasons import find_reason
from xpygames.solvers.search import finish


def reason_for(position, near=0, flags=()):
    def is_news(cell, is_mine):
        return not (is_mine and cell in flags)

    return finish(find_reason(position, near, is_news, flags))


class BruteForce:
    """A set of layouts is an integer with a bit for each subset of the covered cells."""

    def __init__(self, position):
        cells = position.cells
        covered = [cell for cell, value in enumerate(cells) if value == HIDDEN]
        subsets = range(2 ** len(covered))

        def holding(some, count):
            mask = sum(1 << covered.index(cell) for cell in some if cell in covered)
            return sum(1 << each for each in subsets if (each & mask).bit_count() == count)

        self.start = holding(position.safe, 0)
        self.total = holding(covered, position.mines)
        self.mined = {cell: holding([cell], 1) for cell in covered}
        self.numbers = {
            cell: holding(position.grid.neighbours(cell), value)
            for cell, value in enumerate(cells)
            if value != HIDDEN
        }

    def claims(self, numbers, uses_total=False):
        layouts = self.start & self.total if uses_total else self.start
        for number in numbers:
            layouts &= self.numbers[number]
        assert layouts
        shares = {cell: layouts & mined for cell, mined in self.mined.items()}
        return {(cell, share > 0) for cell, share in shares.items() if share in (0, layouts)}


@st.composite
def positions(draw):
    grid = Grid(draw(st.integers(2, 4)), draw(st.integers(3, 5)))
    order = draw(st.permutations(range(grid.size)))
    covered = order[: draw(st.integers(grid.size // 2, min(11, grid.size - 1)))]
    mines = frozenset(covered[: draw(st.integers(0, len(covered) - 1))])
    cells = [HIDDEN if c in covered else grid.count_around(c, mines) for c in range(grid.size)]
    return Position(grid, len(mines), bytes(cells), frozenset(covered[-1:] * draw(st.booleans())))


@settings(max_examples=150)
@given(positions(), st.sampled_from([reasons._MOST_SETS, 0]))
def test_every_reason_in_turn_is_a_shortest_proof_and_none_is_missed(position, most_sets):
    brute, told = BruteForce(position), set(position.safe)

    def news(*proof):
        return {claim for claim in brute.claims(*proof) if claim[0] not in told}

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(reasons, "_MOST_SETS", most_sets)
        while found := finish(find_reason(position, 0, lambda cell, _: cell not in told)):
            claim, numbers = (found.cell, found.is_mine), found.numbers
            assert claim in news(numbers, found.uses_total)
            for fewer in combinations(numbers, len(numbers) - 1) if numbers else ():
                assert claim not in news(fewer, found.uses_total)
            if found.uses_total:
                assert not news(brute.numbers)
            else:
                size = len(numbers) - 1 if most_sets else min(len(numbers) - 1, 2)
                assert not any(map(news, combinations(brute.numbers, size)))
            told.add(found.cell)
    assert not news(brute.numbers, True)


@pytest.mark.parametrize(
    ("text", "mines", "flags", "cell", "numbers", "why"),
    [
        ("0.\n..", 0, (), 1, (0,), "the 0 has no mine next to it"),
        ("1.\n11", 1, (), 1, (0,), "the 1 has no other cell for its mine"),
        ("3.\n..", 3, (), 1, (0,), "the 3 has only 3 cells for its mines"),
        ("11.\n...", 1, (), 2, (0, 1), "one 1 forces 1 mine next to the other, which has no more"),
        (
            "13.\n...",
            3,
            (),
            2,
            (1, 0),
            "the 3 shares at most 1 mine with the 1, and needs this cell",
        ),
        ("1..\n...", 1, (), 2, (0,), "the lit number and the total of 1 leave no mine here"),
        ("..\n..", 4, (), 0, (), "the total of 4 fills every cell left"),
        (
            "11.\n...",
            1,
            (5,),
            5,
            (0, 1),
            "one 1 forces 1 mine next to the other, which has no more",
        ),
    ],
)
def test_the_sentences(text, mines, flags, cell, numbers, why):
    found = reason_for(Position.parse(text, mines), flags=flags)
    assert (found.cell, found.numbers, found.why) == (cell, numbers, why)


def test_the_nearest_of_equal_proofs_wins_and_a_flagged_mine_is_no_news():
    position = Position.parse(".1001.", 2)
    assert [reason_for(position, near).cell for near in (1, 4)] == [0, 5]
    assert reason_for(position, 1, flags={0}).cell == 5
    assert reason_for(position, 1, flags={0, 5}) is None


def lattice(side):
    """Numbers all over a covered field: one part, far past the budget."""
    grid = Grid(side, side)
    numbers = {c for c in range(grid.size) if all(each % 2 for each in grid.place_of(c))}
    mines = frozenset(c for c in range(grid.size) if c not in numbers and c * c % 11 in (1, 3))
    cells = [grid.count_around(c, mines) if c in numbers else HIDDEN for c in range(grid.size)]
    return grid, mines, bytearray(cells)


def test_an_easy_proof_is_found_in_a_position_that_is_too_hard():
    grid, mines, cells = lattice(41)
    position = Position(grid, len(mines), bytes(cells))
    with pytest.raises(TooHardError):
        finish(find_reason(position, 0, lambda *_: False))
    mine = max(cell for cell in mines if cell % grid.columns == 20)
    for cell in set(range(grid.size - 4 * grid.columns, grid.size)) - mines:
        cells[cell] = grid.count_around(cell, mines)
    position = position._replace(cells=bytes(cells))
    found = finish(find_reason(position, 0, lambda cell, _: cell == mine))
    assert (found.cell, found.is_mine, len(found.numbers)) == (mine, True, 1)
