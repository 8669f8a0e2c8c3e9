"""Reasoning about a field whose number of mines is not known."""

from __future__ import annotations

from collections.abc import Collection

from xpygames.rules.grid import Grid
from xpygames.solvers.position import HIDDEN, Position

_CELLS_PER_MINE = 5


def for_any_total(grid: Grid, cells: bytes, safe: Collection[int] = ()) -> Position:
    """A position whose proofs hold whatever the number of mines.

    Below the field, behind a safe row, lie spare cells which can take up any surplus of mines.
    """
    numbers = (cell for cell, value in enumerate(cells) if value != HIDDEN)
    near = {n for cell in numbers for n in grid.neighbours(cell) if cells[n] == HIDDEN}
    spare_rows = _CELLS_PER_MINE * (len(near) + 1) // grid.columns + 1
    covered = cells.count(HIDDEN) + spare_rows * grid.columns
    larger = Grid(grid.rows + 1 + spare_rows, grid.columns)
    return Position(
        larger,
        max(len(near) + 1, covered // _CELLS_PER_MINE),
        cells.ljust(larger.size, bytes([HIDDEN])),
        frozenset((*safe, *range(grid.size, grid.size + grid.columns))),
    )
