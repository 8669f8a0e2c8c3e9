"""Finding the numbers of a position that contradict each other."""

from __future__ import annotations

from collections.abc import Collection
from contextlib import suppress

from xpygames.solvers.budget import Budget, TooHardError
from xpygames.solvers.frontier import Frontier
from xpygames.solvers.parts import count_part, split
from xpygames.solvers.position import HIDDEN, Position
from xpygames.solvers.search import Search

_BLOT = HIDDEN + 1
"""An open cell whose number is not looked at. To a Frontier it is like the rim."""
_BLOT_NUMBERS = bytes(HIDDEN if value == HIDDEN else _BLOT for value in range(256))
_STEPS_PER_TRY = 200


def smallest_clash(position: Position) -> Search[frozenset[int]]:
    """Find the fewest numbers that no layout fits, whatever the total. Empty if there are none.

    If the budget ends first, the result is the smallest clash that was found until then.
    """
    finder = _Finder(position)
    with suppress(TooHardError):
        yield from finder.find()
    return frozenset(finder.clash)


class _Finder:
    def __init__(self, position: Position) -> None:
        self._position, self._budget = position, Budget()
        self._blotted = position.cells.translate(_BLOT_NUMBERS)
        self.clash: list[int] = []

    def find(self) -> Search[None]:
        numbers = [cell for cell, value in enumerate(self._position.cells) if value < HIDDEN]
        if not (yield from self._is_clash(numbers)):
            return
        self.clash = numbers
        yield from self._drop_needless()
        starts = numbers
        for number in self.clash:
            if not (yield from self._is_clash([each for each in numbers if each != number])):
                starts = [number]  # every clash has it
                break
        # The numbers of a smallest clash hang together by the covered cells that they share.
        sets = {frozenset([number]) for number in starts}
        for _ in range(1, len(self.clash)):
            larger: set[frozenset[int]] = set()
            for each in sorted(sets, key=sorted):
                if (yield from self._is_clash(each)):
                    self.clash = list(each)
                    return
                larger.update(each | {other} for other in self._linked_to(each) - each)
            sets = larger

    def _drop_needless(self) -> Search[None]:
        """Leave out ever shorter runs of numbers, as long as the rest still clash."""
        run = len(self.clash)
        while run > 1:
            run, start = (run + 1) // 2, 0
            while start < len(self.clash):
                rest = self.clash[:start] + self.clash[start + run :]
                if (yield from self._is_clash(rest)):
                    self.clash = rest
                else:
                    start += run

    def _linked_to(self, numbers: frozenset[int]) -> set[int]:
        around, cells = self._position.grid.neighbours, self._position.cells
        covered = {cell for number in numbers for cell in around(number) if cells[cell] == HIDDEN}
        return {other for cell in covered for other in around(cell) if cells[other] < HIDDEN}

    def _is_clash(self, numbers: Collection[int]) -> Search[bool]:
        self._budget.spend(_STEPS_PER_TRY)
        cells = bytearray(self._blotted)
        for cell in numbers:
            cells[cell] = self._position.cells[cell]
        field = Frontier(self._position._replace(cells=bytes(cells)))
        try:
            yield from field.settle(self._budget)
        except TooHardError:
            raise
        except ValueError:
            return True
        for conditions in (yield from split(field.conditions)):
            if not (yield from count_part(conditions, self._budget)).counts:
                return True
        return False
