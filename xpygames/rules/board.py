"""Where the mines of a minesweeper lie, and what follows from that alone."""

from collections.abc import Iterator
from typing import NamedTuple

from xpygames.rules.chance import Chance
from xpygames.rules.grid import Grid

MINE = 9
"""In a board's numbers, a cell that is a mine."""

_MINE_FLAG = 16
_NUMBER_OR_MINE = bytes(MINE if byte >= _MINE_FLAG else byte for byte in range(256))
_IS_ZERO = bytes([1] + [0] * 255)


class Board(NamedTuple):
    """Where the mines of a field lie."""

    grid: Grid
    mines: frozenset[int]

    def numbers(self) -> bytes:
        """Give each cell MINE, or the number of mines around it."""
        rows, columns = self.grid
        # The field is one huge integer with a byte a cell and a spare column, so a shift by one
        # byte or one row adds up the neighbours of all cells at once.
        width = columns + 1
        padded = bytearray(rows * width)
        for mine in self.mines:
            padded[mine + mine // columns] = 1
        own = int.from_bytes(padded, "little")
        in_row = own + (own << 8) + (own >> 8)
        around = in_row + (in_row << 8 * width) + (in_row >> 8 * width) + own * _MINE_FLAG
        sums = around.to_bytes((rows + 1) * width, "little").translate(_NUMBER_OR_MINE)
        return b"".join(sums[row * width : row * width + columns] for row in range(rows))

    def three_bv(self) -> int:
        """The fewest clicks that clear the board: one an opening, and one for each other number."""
        numbers = self.numbers()
        rest, flood = bytearray(numbers), Flood(self.grid, numbers)
        openings = 0
        cell = flood.next_zero(0)
        while cell >= 0:
            openings += 1
            for start, end in flood.spread(cell):
                rest[start:end] = bytes(end - start)
            cell = flood.next_zero(cell)
        return openings + len(rest) - rest.count(0) - len(self.mines)


def deal(grid: Grid, count: int, chance: Chance, spared: list[int]) -> Board:
    return Board(grid, frozenset(chance.sample(grid.cells_except(spared), count)))


class Flood:
    """Spreads through the zeros a run at a time. Each zero spreads once."""

    def __init__(self, grid: Grid, numbers: bytes) -> None:
        self._grid = grid
        self._zeros = bytearray(numbers.translate(_IS_ZERO))

    def next_zero(self, start: int) -> int:
        return self._zeros.find(1, start)

    def block(self, cell: int) -> None:
        self._zeros[cell] = 0

    def spread(self, origin: int) -> Iterator[tuple[int, int]]:
        """The runs of cells that opening a zero opens. They may overlap."""
        zeros, columns, size = self._zeros, self._grid.columns, self._grid.size
        waiting = [origin]
        while waiting:
            cell = waiting.pop()
            if not zeros[cell]:
                continue
            row_start = cell - cell % columns
            row_end = row_start + columns
            left = zeros.rfind(0, row_start, cell) + 1 or row_start
            right = zeros.find(0, cell, row_end)
            right = row_end if right < 0 else right
            zeros[left:right] = bytes(right - left)
            left, right = max(left - 1, row_start), min(right + 1, row_end)
            yield left, right
            for start, end in (
                (left - columns, right - columns),
                (left + columns, right + columns),
            ):
                if start >= 0 and end <= size:
                    yield start, end
                    while start >= 0 and (start := zeros.find(1, start, end)) >= 0:
                        waiting.append(start)
                        start = zeros.find(0, start, end)
