"""A field that is played while it is dealt."""

from __future__ import annotations

from array import array
from collections import deque
from collections.abc import Iterable

from xpygames.rules.chance import Chance
from xpygames.rules.grid import Grid
from xpygames.solvers.noguess.bag import Bag
from xpygames.solvers.search import Search

ASIDE, UNKNOWN, OPEN, FLAGGED = range(4)
"""The states of a spot. ASIDE is the margin, or a safe cell that gives no number."""

AROUND = [(down, right) for down in (-1, 0, 1) for right in (-1, 0, 1) if down or right]
"""The neighbours, in the order of the bits of a mask."""

_MARGIN = 2


class Draft:
    """A field whose unproven mines may still move, and how far reasoning has opened it.

    A spot is a cell's index in the field with a margin, so that no step needs a range check.
    """

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self.width = grid.columns + _MARGIN
        self.spots = spots = (grid.rows + 2 * _MARGIN) * self.width + _MARGIN
        self.steps = [down * self.width + right for down, right in AROUND]
        self.steps_of_mask = [
            [step for bit, step in enumerate(self.steps) if mask >> bit & 1] for mask in range(256)
        ]
        self._bits_back = [(step, 128 >> bit) for bit, step in enumerate(self.steps)]
        self.states = bytearray(spots)
        self.is_mine = bytearray(spots)
        self.masks = bytearray(spots)
        """For each spot, which of its neighbours are unknown."""
        self.needs = bytearray(spots)
        """For each spot, how many of those are mines."""
        self.unknown = Bag(spots)
        self.mines_left = 0
        self.changed: deque[int] = deque()
        """The numbers that may prove something new."""
        self._trail = array("i")
        self._proof_starts = array("i")

    def spot_of(self, cell: int) -> int:
        row, column = self.grid.place_of(cell)
        return (row + _MARGIN) * self.width + column + _MARGIN

    def scatter(self, count: int, spared: Iterable[int], chance: Chance) -> Search[None]:
        """Lay the mines evenly. The spared cells are left ASIDE."""
        rows, columns = self.grid
        aside = set(map(self.spot_of, spared))
        room = self.grid.size - len(aside)
        for row in range(rows):
            start = self.spot_of(row * columns)
            for spot in range(start, start + columns):
                if spot not in aside:
                    self.is_mine[spot] = chance.below(room) < count - self.mines_left
                    self._cover(spot)
                    room -= 1
            yield

    def gather(self) -> Search[frozenset[int]]:
        """The cells that hold the mines."""
        rows, columns = self.grid
        mines: list[int] = []
        for first in range(0, rows * columns, columns):
            start = self.spot_of(first)
            row = self.is_mine[start : start + columns]
            mines += [cell for cell, is_mine in enumerate(row, first) if is_mine]
            yield
        return frozenset(mines)

    def reveal(self, spot: int) -> None:
        """Open a spared cell."""
        self.states[spot] = OPEN
        self.changed.append(spot)

    def unknown_around(self, spot: int) -> list[int]:
        return [spot + step for step in self.steps_of_mask[self.masks[spot]]]

    def settle(self, proven: list[int]) -> None:
        """Open or flag all the spots of one proof."""
        states, masks, needs, changed = self.states, self.masks, self.needs, self.changed
        self._proof_starts.append(len(self._trail))
        self._trail.extend(proven)
        for spot in proven:
            self.unknown.discard(spot)
            is_mine = self.is_mine[spot]
            for step, bit in self._bits_back:
                near = spot + step
                masks[near] ^= bit
                if is_mine:
                    needs[near] -= 1
                if states[near] == OPEN and masks[near]:
                    changed.append(near)
            if is_mine:
                states[spot] = FLAGGED
                self.mines_left -= 1
            else:
                states[spot] = OPEN
                changed.append(spot)

    def take_back(self) -> list[int]:
        """Cover the spots of the last proof again, and return them."""
        if not self._proof_starts:
            return []
        start = self._proof_starts.pop()
        spots = self._trail[start:].tolist()
        del self._trail[start:]
        for spot in spots:
            self._cover(spot)
            self._wake_around(spot)
        return spots

    def exchange(self, one: int, other: int) -> None:
        """Swap what two unknown spots hide."""
        if self.is_mine[one] != self.is_mine[other]:
            for spot in one, other:
                change = -1 if self.is_mine[spot] else 1
                self.is_mine[spot] += change
                for step in self.steps:
                    self.needs[spot + step] += change
                self._wake_around(spot)

    def is_walled_in(self, spot: int, largest: int) -> bool:
        """Whether it lies in a small unknown area that no number will ever touch."""
        area = [spot]
        for inside in area:
            if len(area) > largest or any(self.states[inside + s] == OPEN for s in self.steps):
                return False
            area += [near for near in self.unknown_around(inside) if near not in area]
        return True

    def _cover(self, spot: int) -> None:
        masks = self.masks
        self.states[spot] = UNKNOWN
        self.unknown.add(spot)
        for step, bit in self._bits_back:
            masks[spot + step] |= bit
        if self.is_mine[spot]:
            self.mines_left += 1
            for step in self.steps:
                self.needs[spot + step] += 1

    def _wake_around(self, spot: int) -> None:
        """Have the numbers around this spot looked at again."""
        self.changed.extend([spot + s for s in self.steps if self.states[spot + s] == OPEN])
