"""Telling a covered cell from an open one without a number. Both are blank, in any colour."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable, Mapping

from xpygames.rules.grid import Grid
from xpygames.rules.sweep import COVERED
from xpygames.sight.looks import ALIKE, NEARLY_ALIKE, Surround, unlikeness

_OPEN = 0


class Surrounds:
    """The surrounds that covered cells and open ones have been seen to have."""

    def __init__(self, covered: Iterable[Surround] = (), opened: Iterable[Surround] = ()) -> None:
        self.covered, self.open = set(covered), set(opened)

    def state_of(self, surround: Surround, tolerance: int = ALIKE) -> int | None:
        """COVERED or 0, by the nearest one within the tolerance."""
        covered, opened = (
            min((unlikeness(surround, each) for each in known), default=tolerance + 1)
            for known in (self.covered, self.open)
        )
        if min(covered, opened) > tolerance:
            return None
        return COVERED if covered <= opened else _OPEN


class Blanks:
    """The blank cells of one picture of a field, sorted by their looks and by the rules.

    `values` has all other cells: numbers, and anything above 8 for those that are not open.
    `opened` are the cells that have just been clicked.
    """

    def __init__(
        self,
        grid: Grid,
        values: Mapping[int, int],
        blanks: Mapping[int, Surround],
        opened: Collection[int],
    ) -> None:
        self._grid, self._blanks, self._opened = grid, blanks, opened
        self._values = dict(values)
        self._kinds: dict[Surround, set[int]] = {}
        kind_of: dict[Surround, Surround] = {}
        for surround, _ in Counter(blanks.values()).most_common():
            alike = (kind for kind in self._kinds if unlikeness(kind, surround) <= ALIKE)
            kind_of[surround] = next(alike, surround)
            self._kinds.setdefault(kind_of[surround], set())
        for cell, surround in blanks.items():
            self._kinds[kind_of[surround]].add(cell)

    def sort(
        self, known: Surrounds, of_numbers: Collection[Surround], pointed: int | None
    ) -> dict[int, int]:
        """COVERED or 0 for each blank cell, but for those that remain in doubt.

        `of_numbers` has the surround of each cell with a new kind of number.
        """
        if all(value > 8 for value in self._values.values()) and not known.open:
            return dict.fromkeys(self._blanks, COVERED)
        for kind, cells in self._kinds.items():
            self._settle(cells, known.state_of(kind))
        for kind, cells in self._undecided().items():
            # One misread sign must not outweigh all the numbers that stand on this very ground.
            lookalikes = sum(unlikeness(kind, each) <= ALIKE for each in of_numbers)
            self._settle(cells, COVERED if self._numbers_needing(cells) > lookalikes else None)
        seen = Surrounds((*known.covered, *self._having(COVERED)), (*known.open, *of_numbers))
        for kind, cells in self._undecided().items():
            self._settle(cells, seen.state_of(kind))
        for _ in range(2):  # a patch that is found open may leave the numbers only one other
            for cells in self._patches():
                self._settle(cells, self._state_of_patch(cells, seen, pointed))
        return {cell: self._values[cell] for cell in self._blanks if cell in self._values}

    def _settle(self, cells: set[int], state: int | None) -> None:
        if state is not None:
            self._values |= dict.fromkeys(cells, state)

    def _undecided(self) -> dict[Surround, set[int]]:
        return {
            kind: cells for kind, cells in self._kinds.items() if min(cells) not in self._values
        }

    def _having(self, state: int) -> list[Surround]:
        return [
            kind for kind, cells in self._kinds.items() if self._values.get(min(cells)) == state
        ]

    def _around(self, cells: set[int]) -> set[int]:
        return {other for cell in cells for other in self._grid.neighbours(cell)} - cells

    def _numbers_needing(self, cells: set[int]) -> int:
        """How many numbers would lack room for their mines if these cells were open."""
        values, count = self._values, 0
        for cell in self._around(cells):
            room = {n for n in self._grid.neighbours(cell) if values.get(n, COVERED) > 8}
            count += len(room - cells) < values.get(cell, 0) <= len(room)
        return count

    def _patches(self) -> list[set[int]]:
        """The undecided kinds, joined where they touch: an open blank touches no covered cell."""
        patches: list[set[int]] = []
        for cells in self._undecided().values():
            around = self._around(cells)
            joined = cells.union(*(patch for patch in patches if patch & around))
            patches = [patch for patch in patches if not patch & around] + [joined]
        return sorted(patches, key=lambda cells: not self._numbers_needing(cells))

    def _state_of_patch(self, cells: set[int], seen: Surrounds, pointed: int | None) -> int | None:
        around = [self._values[cell] for cell in self._around(cells) if cell in self._values]
        if self._numbers_needing(cells) or COVERED in around:
            return None if _OPEN in around else COVERED
        # An opening may flow around a wrong flag, and a game may tint the cells beside that.
        if _OPEN in around or (len(cells) > 1 and not cells.isdisjoint(self._opened)):
            return _OPEN
        if any(value > 8 for value in around):
            return COVERED
        # Rims vary with the neighbours, so here the ground decides if it can.
        surrounds = {self._blanks[cell] for cell in cells}
        states: set[int | None] = {
            state
            for state, known in ((COVERED, seen.covered), (_OPEN, seen.open))
            if any(unlikeness(a[:3], b[:3]) <= ALIKE for a in surrounds for b in known)
        }
        if len(states) > 1:
            states = {seen.state_of(each, NEARLY_ALIKE) for each in surrounds} - {None}
        if states:
            return states.pop() if len(states) == 1 else None
        if cells == {pointed}:
            return None  # a game may light up the cell under the pointer
        # Unlike the covered cells, and among numbers that have their mines elsewhere.
        return _OPEN if any(value > 8 for value in self._values.values()) else None
