"""The shape of a field. A cell is its index: row times columns, plus column."""

from collections.abc import Iterable
from typing import NamedTuple

SMALLEST_SIDE = 2
LARGEST_SIDE = 1000
"""Of any field. A program may allow less."""

DIRECTIONS = {
    "up": (-1, 0),
    "down": (1, 0),
    "left": (0, -1),
    "right": (0, 1),
    "up-left": (-1, -1),
    "up-right": (-1, 1),
    "down-left": (1, -1),
    "down-right": (1, 1),
}


class Grid(NamedTuple):
    """The shape of a field. Its cells are numbered row by row, from 0."""

    rows: int
    columns: int

    @property
    def size(self) -> int:
        return self.rows * self.columns

    @property
    def centre(self) -> int:
        return (self.rows - 1) // 2 * self.columns + (self.columns - 1) // 2

    def cell_at(self, row: int, column: int) -> int | None:
        inside = 0 <= row < self.rows and 0 <= column < self.columns
        return row * self.columns + column if inside else None

    def place_of(self, cell: int) -> tuple[int, int]:
        return divmod(cell, self.columns)

    def step(self, cell: int, direction: tuple[int, int]) -> int | None:
        row, column = self.place_of(cell)
        return self.cell_at(row + direction[0], column + direction[1])

    def neighbours(self, cell: int) -> list[int]:
        """The up to eight cells around this one, in order."""
        rows, columns = self
        row, column = divmod(cell, columns)
        if 0 < row < rows - 1 and 0 < column < columns - 1:
            up, down = cell - columns, cell + columns
            return [up - 1, up, up + 1, cell - 1, cell + 1, down - 1, down, down + 1]
        return [
            r * columns + c
            for r in range(max(row - 1, 0), min(row + 2, rows))
            for c in range(max(column - 1, 0), min(column + 2, columns))
            if (r, c) != (row, column)
        ]

    def count_around(self, cell: int, cells: frozenset[int] | set[int]) -> int:
        return len(cells.intersection(self.neighbours(cell)))

    def cells_except(self, spared: Iterable[int]) -> list[int]:
        cells = list(range(self.size))
        for cell in sorted(set(spared), reverse=True):
            del cells[cell]
        return cells
