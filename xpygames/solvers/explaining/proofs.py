"""What a chosen set of numbers proves. A number is named by its cell."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from contextlib import suppress

from xpygames.solvers.budget import Budget, TooHardError
from xpygames.solvers.frontier import Condition
from xpygames.solvers.layouts import Layouts, count_layouts
from xpygames.solvers.parts import count_part, split
from xpygames.solvers.position import HIDDEN, Position
from xpygames.solvers.search import Search

Claim = tuple[int, bool]
"""A cell, and whether it is a mine."""


class Prover:
    """Tests which claims follow from some of a position's numbers, ignoring the others.

    It takes the `known` cells for mines, so they must be proven already.
    """

    def __init__(self, position: Position, known: frozenset[int] = frozenset()) -> None:
        self.position, self._grid, self.known = position, position.grid, known
        self.mines_left = position.mines - len(known)

    def cells_of(self, number: int) -> set[int]:
        """Where the mines that a number lacks can be."""
        cells = self.position.cells
        around = {cell for cell in self._grid.neighbours(number) if cells[cell] == HIDDEN}
        return around - self.position.safe - self.known

    def known_at(self, number: int) -> list[int]:
        """The known mines that touch a number."""
        return [cell for cell in self._grid.neighbours(number) if cell in self.known]

    def need_of(self, number: int) -> int:
        """How many mines a number lacks, besides the known ones."""
        return self.position.cells[number] - (len(self.known_at(number)) if self.known else 0)

    def numbers_at(self, cell: int) -> list[int]:
        """The open cells that touch this one."""
        cells = self.position.cells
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

    def layouts_of(
        self, numbers: Collection[int], budget: Budget, assumed: Claim | None = None
    ) -> Search[Layouts]:
        """The ways to place the mines that are left that fit these numbers, and the assumption."""
        position = self.position
        unknown = position.cells.count(HIDDEN) - len(position.safe) - len(self.known)
        conditions, mines = (yield from self._conditions(sorted(numbers), budget)), self.mines_left
        if assumed:
            unknown, mines = unknown - 1, mines - assumed[1]
            if (rest := _assuming(conditions, assumed)) is None:
                return Layouts([], unknown, mines)
            conditions = rest
        return (yield from count_layouts(conditions, unknown, mines, budget))

    def _proves(
        self, numbers: list[int], claim: Claim, uses_total: bool, budget: Budget
    ) -> Search[bool]:
        """Whether no layout fits the numbers and the opposite of the claim."""
        opposite = claim[0], not claim[1]
        if uses_total:
            return not (yield from self.layouts_of(numbers, budget, opposite)).total
        conditions = _assuming((yield from self._conditions(sorted(numbers), budget)), opposite)
        if conditions is None:
            return True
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
            conditions.append((tuple(sorted(self.cells_of(number))), self.need_of(number)))
            yield
        return conditions


def _assuming(conditions: list[Condition], claim: Claim) -> list[Condition] | None:
    """What the conditions say of the other cells. None if the claim breaks one of them."""
    (cell, is_mine), remaining = claim, []
    for cells, need in conditions:
        rest = tuple([each for each in cells if each != cell])
        left = need - (is_mine and cell in cells)
        if not 0 <= left <= len(rest):
            return None
        if rest:
            remaining.append((rest, left))
    return remaining
