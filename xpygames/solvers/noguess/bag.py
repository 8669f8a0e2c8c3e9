"""Cells to draw from at random."""

from __future__ import annotations

from array import array

from xpygames.rules.chance import Chance


class Bag:
    """A set of cells below `limit` to draw from, whose order is the same in every Python."""

    def __init__(self, limit: int) -> None:
        self.cells = array("i")
        self._places = array("i", [-1]) * limit

    def __len__(self) -> int:
        return len(self.cells)

    def add(self, cell: int) -> None:
        if self._places[cell] < 0:
            self._places[cell] = len(self.cells)
            self.cells.append(cell)

    def discard(self, cell: int) -> None:
        places = self._places
        if (place := places[cell]) >= 0:
            last = self.cells.pop()
            if last != cell:
                self.cells[place], places[last] = last, place
            places[cell] = -1

    def draw(self, chance: Chance) -> int:
        return self.cells[chance.below(len(self.cells))]
