"""What the formats of boards share: the result of reading one, and its mines as * and dots."""

from itertools import compress
from typing import NamedTuple

from xpygames.rules.board import Board
from xpygames.rules.grid import Grid

_IS_MINE = bytes(byte == ord("*") for byte in range(256))


class BoardFile(NamedTuple):
    """A board, and what its file says beside the mines."""

    board: Board
    start: int | None = None
    """The cell to open first."""
    boards_in_file: int = 1
    """Only the first of them is read."""
    is_own_replay: bool = False
    """The file is one of our replays, whose game may still be resumed."""


def cells_of(board: Board) -> bytes:
    """Write a * for each mine, and a dot for each other cell."""
    cells = bytearray(b".") * board.grid.size
    star = ord("*")
    for mine in board.mines:
        cells[mine] = star
    return bytes(cells)


def board_of(grid: Grid, cells: bytes) -> Board:
    """Make the board that has a mine for each * in `cells`."""
    return Board(grid, frozenset(compress(range(grid.size), cells.translate(_IS_MINE))))
