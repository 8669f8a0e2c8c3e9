"""Greedy ZiNi: about the fewest clicks, with flags and chords, for one who knows the mines."""

from __future__ import annotations

from heapq import heappop, heappush

from xpygames.rules.board import MINE, Board, Flood
from xpygames.solvers.search import Search

_CELLS_PER_SLICE = 500


def zini(board: Board) -> Search[int]:
    """Work out a board's ZiNi, in a time in proportion to its cells."""
    return _Greedy(board).count_clicks()


class _Greedy:
    """Chords where that gains most, and otherwise clicks the first cell that is worth a 3BV.

    A cell's gain is the 3BV that a chord on it would solve, less the clicks that this takes.
    Among equals the leftmost column wins, and in it the top row.
    """

    def __init__(self, board: Board) -> None:
        self._grid = board.grid
        self._numbers = board.numbers()
        self._is_lone = bytearray(0 < number < MINE for number in self._numbers)
        """Of a number: it touches no zero."""
        self._is_done = bytearray(board.grid.size)
        """Open, or flagged."""
        self._gains = [-2 - number for number in self._numbers]
        self._best: list[tuple[int, int, int]] = []
        """A heap of minus the gain, column and row. An entry may be out of date."""
        self._flood = Flood(board.grid, self._numbers)

    def count_clicks(self) -> Search[int]:
        yield from self._find_gains()
        (rows, columns), numbers, is_done = self._grid, self._numbers, self._is_done
        clicks = 0
        for column in range(columns):
            for cell in range(column, rows * columns, columns):
                while (centre := self._take_best()) is not None:
                    clicks += yield from self._chord(centre)
                    yield
                if not is_done[cell] and (self._is_lone[cell] or not numbers[cell]):
                    clicks += 1
                    yield from self._open(cell)
            yield
        return clicks

    def _find_gains(self) -> Search[None]:
        flood, cell = Flood(self._grid, self._numbers), 0
        while (cell := flood.next_zero(cell)) >= 0:
            for each in (yield from _opening(flood, cell)):
                self._is_lone[each] = False
                self._gains[each] += 1
        for cell, is_lone in enumerate(self._is_lone):
            for each in (cell, *self._grid.neighbours(cell)) if is_lone else ():
                self._gains[each] += 1
            if not cell % _CELLS_PER_SLICE:
                yield
        for cell in range(self._grid.size):
            self._add_gain(cell, 0)
            if not cell % _CELLS_PER_SLICE:
                yield

    def _add_gain(self, cell: int, change: int) -> None:
        gain = self._gains[cell] = self._gains[cell] + change
        if gain >= 0 and self._numbers[cell] != MINE:
            row, column = self._grid.place_of(cell)
            heappush(self._best, (-gain, column, row))

    def _take_best(self) -> int | None:
        while self._best:
            loss, column, row = heappop(self._best)
            if self._gains[cell := row * self._grid.columns + column] == -loss:
                return cell
        return None

    def _chord(self, centre: int) -> Search[int]:
        """Returns the clicks that it took."""
        clicks = 1 + (not self._is_done[centre])
        yield from self._open(centre)
        for cell in self._grid.neighbours(centre):
            if self._numbers[cell] != MINE:
                yield from self._open(cell)
            elif not self._is_done[cell]:
                clicks += 1
                self._is_done[cell] = True
                for each in self._grid.neighbours(cell):
                    self._add_gain(each, 1)
        return clicks

    def _open(self, cell: int) -> Search[None]:
        if self._is_done[cell]:
            return
        if self._numbers[cell]:
            self._is_done[cell] = True
            self._add_gain(cell, 1)
            for each in (cell, *self._grid.neighbours(cell)) if self._is_lone[cell] else ():
                self._add_gain(each, -1)
            return
        for count, each in enumerate((yield from _opening(self._flood, cell)), 1):
            if self._is_done[each]:  # else the click that it saves makes up for the opening
                self._add_gain(each, -1)
            self._is_done[each] = True
            if not count % _CELLS_PER_SLICE:
                yield


def _opening(flood: Flood, zero: int) -> Search[set[int]]:
    """The cells that a click on this zero opens."""
    cells: set[int] = set()
    for start, end in flood.spread(zero):
        cells.update(range(start, end))
        yield
    return cells
