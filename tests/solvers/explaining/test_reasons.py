"""A reason's numbers prove its claim by themselves, and no fewer would."""

import re
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.hints import hinted_game
from tests.support.mutation import examples
from xpygames.play.coach.answers import hint
from xpygames.play.coach.scene import Scene
from xpygames.rules.grid import Grid
from xpygames.rules.text.positiontext import read_flags
from xpygames.solvers.budget import TooHardError
from xpygames.solvers.explaining import reasons
from xpygames.solvers.explaining.reasons import find_reason, proven_flags
from xpygames.solvers.position import HIDDEN, Position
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

    def claims(self, numbers, uses_total=False, known=()):
        layouts = self.start & self.total if uses_total else self.start
        for number in numbers:
            layouts &= self.numbers[number]
        for mine in known:
            layouts &= self.mined[mine]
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


@examples(250)
@given(positions(), st.sampled_from([reasons._MOST_SETS, 0]), st.sets(st.integers(0, 19)))
def test_every_reason_in_turn_is_a_shortest_proof_and_none_is_missed(position, most_sets, flags):
    """The flags fall anywhere: on proven mines, on unproven ones and on safe cells."""
    brute, grid = BruteForce(position), position.grid
    flags &= brute.mined.keys()
    known = finish(proven_flags(position, flags))
    assert known == {cell for cell in flags if (cell, True) in brute.claims(brute.numbers, True)}
    told = set(position.safe | known)

    def news(numbers, uses_total=False):
        cited = [m for m in known if uses_total or set(grid.neighbours(m)) & set(numbers)]
        return {each for each in brute.claims(numbers, uses_total, cited) if each[0] not in told}

    def is_news(cell, _):
        return cell not in told

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(reasons, "_MOST_SETS", most_sets)
        while found := finish(find_reason(position, 0, is_news, flags, known)):
            claim, numbers = (found.cell, found.is_mine), found.numbers
            assert claim in news(numbers, found.uses_total)
            if not re.search("1-2-(2-)?1", found.why):  # those are lit whole
                for fewer in combinations(numbers, len(numbers) - 1) if numbers else ():
                    assert claim not in news(fewer, found.uses_total)
                if found.uses_total:
                    assert not news(brute.numbers)
                elif not flags - told:  # a wrong flag goes first
                    size = len(numbers) - 1 if most_sets else min(len(numbers) - 1, 2)
                    assert not any(map(news, combinations(brute.numbers, size)))
            told.add(found.cell)
    assert not news(brute.numbers, True)


@pytest.mark.parametrize("seed", range(4))
def test_each_hint_of_a_whole_game_follows_from_its_lit_numbers_and_their_flags(seed):
    for scene, advice, _ in hinted_game("expert", seed):
        if advice.kind == "guess" or re.search(r"(mines?|is|are) left", advice.text):
            continue
        around = {number: set(scene.grid.neighbours(number)) for number in advice.lit}
        layouts = [{advice.cell: advice.kind != "mine"} | dict.fromkeys(scene.flags, True)]
        for number, cells in around.items():
            cells = [cell for cell in cells if scene.shown[cell] > 8]
            layouts = [
                layout | {cell: cell in mines for cell in cells}
                for layout in layouts
                for mines in combinations(cells, scene.shown[number])
                if all(layout.get(cell, cell in mines) == (cell in mines) for cell in cells)
            ]
        assert not layouts, advice


@pytest.mark.parametrize("is_turned", [False, True])
@pytest.mark.parametrize(
    ("rows", "mines", "lit", "part"),
    [
        ("1F1.", 1, 1, "Safe: the 1 has its mine already."),
        ("1F2.", 2, 1, "Mine: the 2 lacks 1 mine, and has no other cell for it."),
        ("11. ...", 1, 2, "(1-1 pattern)."),
        ("1222. .....", 3, 2, "(1-2 pattern)."),
        (".121. .....", 2, 3, "the two ends, which need no more (1-2-1 pattern)."),
        (".1221. ......", 2, 4, "the ends need no more (1-2-2-1 pattern)."),
        ("1F1 232 ...", 3, 3, "(1-2-1 pattern, less flags)."),
        ("F1.. ....", 2, 0, "Nothing new is proven."),
        ("1F...", 1, 0, "Safe: no mine is left, for all are flagged."),
        ("1F...", 4, 0, "Mine: 3 mines are left, and only 3 cells."),
        ("1F..1.", 2, 1, "Safe: the lit number needs the one mine left."),
        ("1F..1F", 2, 1, "needs the one mine left. Unproven flags do not count."),
        ("1F..1.", 3, 1, "Mine: the lit number takes at most 1 of the 2 mines left"),
    ],
)
def test_what_a_hint_teaches(rows, mines, lit, part, is_turned):
    rows = rows.split()
    text = "\n".join(map("".join, zip(*rows, strict=True)) if is_turned else rows)
    position = Position.parse(text, mines)
    advice = finish(hint(Scene(position.grid, mines, position.cells, 0, read_flags(text)), None))
    assert part in advice.text
    assert len(advice.lit) == lit
    assert ("less flags" in advice.brief) == ("less flags" in part)


@pytest.mark.parametrize(
    ("text", "mines", "flags", "cell", "numbers", "why"),
    [
        ("0.\n..", 0, (), 1, (0,), "the 0 has no mine next to it"),
        ("1.\n11", 1, (), 1, (0,), "the 1 has no other cell for its mine"),
        ("3.\n..", 3, (), 1, (0,), "the 3 has only 3 cells for its mines"),
        (
            "11.\n...",
            1,
            (),
            2,
            (0, 1),
            "one 1 forces 1 mine next to the other, which has no more (1-1 pattern)",
        ),
        (
            "13.\n...",
            3,
            (),
            2,
            (1, 0),
            "the 3 shares at most 1 mine with the 1, and needs this cell",
        ),
        ("1..\n...", 1, (), 2, (0,), "the lit number needs the one mine left"),
        ("..\n..", 4, (), 0, (), "4 mines are left, and only 4 cells"),
        (
            "11.\n...",
            1,
            (5,),
            5,
            (0, 1),
            "one 1 forces 1 mine next to the other, which has no more (1-1 pattern)",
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
