"""A position on the analysis board. It has no mines: only what a player would see."""

from __future__ import annotations

from collections.abc import Collection

from xpygames.rules.chance import Chance
from xpygames.rules.grid import Grid
from xpygames.rules.sweep import COVERED, FLAG, LEVELS, QUESTION, Level, Rules, Sweep
from xpygames.rules.text.positiontext import read_flags
from xpygames.solvers.position import HIDDEN, NoTotalError, Position

IN_DOUBT = QUESTION
"""What a cell shows that could not be read in a picture. It counts as covered."""

_CELLS_PER_MINE = 6
_FROM_POSITION = bytes.maketrans(bytes([HIDDEN]), bytes([COVERED]))


class Sketch(Sweep):
    """A game that is never played, so that a window can show it. An edit makes another."""

    def __init__(self, level: Level, shown: bytes, is_total_assumed: bool = False) -> None:
        super().__init__(level, Rules(), Chance(0))
        self.shown[:] = shown
        self.flags = {cell for cell, value in enumerate(shown) if value == FLAG}
        self.is_total_assumed = is_total_assumed

    def with_cell(self, cell: int, value: int) -> Sketch:
        shown = self.shown.copy()
        shown[cell] = value
        return Sketch(self.level, bytes(shown), self.is_total_assumed)

    def with_total(self, mines: int, is_assumed: bool = False) -> Sketch:
        return Sketch(Level(self.grid, mines), bytes(self.shown), is_assumed)

    def is_part_of(self, game: Sweep) -> bool:
        """Tell whether it has numbers, and the game shows every one of them."""
        numbers = [cell for cell in range(self.grid.size) if self.is_open(cell)]
        is_alike = bool(numbers) and self.grid == game.grid
        return is_alike and all(self.shown[cell] == game.shown[cell] for cell in numbers)


def sketch_of(
    grid: Grid, cells: bytes, flags: Collection[int], doubts: Collection[int], mines: int | None
) -> Sketch:
    """Make a sketch of cells as a Position has them. With no total it gets the size's usual one."""
    shown = bytearray(cells.translate(_FROM_POSITION))
    for value, marked in ((FLAG, flags), (IN_DOUBT, doubts)):
        for cell in marked:
            shown[cell] = value
    usual = (level.mine_count for level in LEVELS.values() if sorted(level.grid) == sorted(grid))
    total = next(usual, grid.size // _CELLS_PER_MINE) if mines is None else mines
    return Sketch(Level(grid, total), bytes(shown), mines is None)


def sketch_of_text(text: str, mines: int | None = None) -> Sketch:
    """Read a position, or raise ValueError with the cause."""
    try:
        position = Position.parse(text, mines)
        mines = position.mines
    except NoTotalError:
        position = Position.parse(text, 0)
    return sketch_of(position.grid, position.cells, read_flags(text), (), mines)
