"""What a chosen set of numbers proves. A number is named by its cell."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from contextlib import suppress

from xpygames.solvers.budget import Budget, TooHardError
from xpygames.solvers.frontier import Condition
from xpygames.solvers.layouts import count_layouts
from xpygames.solvers.parts import count_part, split
from xpygames.solvers.position import HIDDEN, Position
from xpygames.solvers.search import Search

Claim = tuple[int, bool]
"""A cell, and whether it is a mine."""


class Prover:
    """Tests which claims follow from some of a position's numbers, ignoring the others."""

    def __init__(self, position: Position) -> None:
        self._position, self._grid = position, position.grid

    def cells_of(self, number: int) -> set[int]:
        """Where a number's mines can be."""
        cells = self._position.cells
        around = {cell for cell in self._grid.neighbours(number) if cells[cell] == HIDDEN}
        return around - self._position.safe

    def numbers_at(self, cell: int) -> list[int]:
        """The open cells that touch this one."""
        cells = self._position.cells
        return [each for each in self._grid.neighbours(cell) if cells[each] != HIDDEN]

    def partners(self, numbers: Collection[int]) -> list[int]:
        """The other numbers that share a cell with these."""
        cells = {cell for number in numbers for cell in self.cells_of(number)}
        found = {number for cell in cells for number in self.numbers_at(cell)}
        return sorted(found.difference(numbers))

    def proven_by(self, numbers: Collection[int], budget: Budget) -> Search[set[Claim]]:
        """All that these numbers prove without the total."""
        claims: set[Claim] = set()
        conditions = yield from self._conditions(sorted(numbers), budget)
        for linked in (yield from split(conditions)):
            part = yield from count_part(linked, budget)
            for group, mines in zip(part.groups, map(sum, part.mines_in), strict=True):
                if mines in (0, sum(part.counts) * len(group)):
                    claims.update((cell, mines > 0) for cell in group)
        return claims

    def _proves(
        self, numbers: list[int], claim: Claim, uses_total: bool, budget: Budget
    ) -> Search[bool]:
        """Whether no layout fits the numbers and the opposite of the claim."""
        cell, assumed = claim[0], int(not claim[1])
        conditions = []
        for cells, need in (yield from self._conditions(sorted(numbers), budget)):
            rest = tuple([each for each in cells if each != cell])
            left = need - assumed * (cell in cells)
            if not 0 <= left <= len(rest):
                return True
            if rest:
                conditions.append((rest, left))
        if uses_total:
            position = self._position
            unknown = position.cells.count(HIDDEN) - len(position.safe) - 1
            layouts = yield from count_layouts(
                conditions, unknown, position.mines - assumed, budget
            )
            return not layouts.total
        for linked in (yield from split(conditions)):
            if not (yield from count_part(linked, budget)).counts:
                return True
        return False

    def gather(self, claim: Claim, budget: Budget) -> Search[list[int]]:
        """Ring after ring of numbers, until they prove the claim. Empty if they never do."""
        numbers: list[int] = []
        ring = self.numbers_at(claim[0])
        while ring:
            numbers += ring
            if (yield from self._proves(numbers, claim, False, budget)):
                return numbers
            ring = self.partners(numbers)
        return []

    def pare_down(
        self, claim: Claim, numbers: list[int], uses_total: bool, budget: Budget
    ) -> Search[tuple[int, ...]]:
        """Drop each number that is not needed, the last first."""
        with suppress(TooHardError):  # what is left by then is a proof all the same
            for number in numbers[::-1]:
                fewer = [each for each in numbers if each != number]
                if (yield from self._proves(fewer, claim, uses_total, budget)):
                    numbers = fewer
        return tuple(sorted(numbers))

    def _conditions(self, numbers: Iterable[int], budget: Budget) -> Search[list[Condition]]:
        conditions = []
        for number in numbers:
            budget.spend(5)
            conditions.append((tuple(sorted(self.cells_of(number))), self._position.cells[number]))
            yield
        return conditions
