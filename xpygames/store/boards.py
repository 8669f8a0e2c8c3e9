"""Boards as people trade them: a text grid, or MBF."""

from __future__ import annotations

import re
from itertools import compress

from xpygames.rules.board import Board
from xpygames.rules.grid import LARGEST_SIDE, SMALLEST_SIDE, Grid
from xpygames.rules.gridtext import read_rows
from xpygames.sentences import sentence
from xpygames.store import clubs
from xpygames.store.files import StoreError, clean_text, read_bytes, write_atomically

LARGEST_MBF_SIDE = 255
SIZE_LIMIT = 8 * 2**20
"""Room for the largest grid in UTF-16, with a space after each cell."""

_MBF_HEADER = 4
_IS_MINE = bytes(byte == ord("*") for byte in range(256))
_BINARY = r"[\x00-\x08\x0e-\x1f]"


def read_board(path: str) -> Board:
    """The content tells the format, not the name, except for a club's replay."""
    if clubs.format_of(path):
        return clubs.read_game(path).board
    data = read_bytes(path, SIZE_LIMIT)
    # No grid is also valid MBF: its few characters would put two mines on one cell.
    try:
        board = _parse_mbf(data)
    except ValueError as problem:
        text = clean_text(data)
        if re.search(_BINARY, text):
            raise StoreError(sentence("notABoard", path=path, fault=problem)) from None
        board = _parse_grid(path, text)
    if len(board.mines) == board.grid.size:
        raise StoreError(sentence("noSafeCell", path=path))
    return board


def write_board(path: str, board: Board) -> None:
    is_mbf = path.lower().endswith(".mbf")
    if is_mbf and max(board.grid) > LARGEST_MBF_SIDE:
        raise StoreError(sentence("tooLargeForMbf", path=path, most=LARGEST_MBF_SIDE))
    write_atomically(path, _format_mbf(board) if is_mbf else _format_grid(board))


def cells_of(board: Board) -> bytes:
    """A * or a . for each cell."""
    cells = bytearray(b".") * board.grid.size
    star = ord("*")
    for mine in board.mines:
        cells[mine] = star
    return bytes(cells)


def board_of(grid: Grid, cells: bytes) -> Board:
    return Board(grid, frozenset(compress(range(grid.size), cells.translate(_IS_MINE))))


def _format_grid(board: Board) -> bytes:
    cells, columns = cells_of(board), board.grid.columns
    return b"".join(cells[at : at + columns] + b"\n" for at in range(0, len(cells), columns))


def _parse_grid(path: str, text: str) -> Board:
    try:
        # In Windows-1252, 0x85 is the character for three dots.
        rows = read_rows(text.replace("\x85", "..."), _fault_in_row)
    except ValueError as problem:
        raise StoreError(f"{path}, {problem}") from None
    if len(rows) < SMALLEST_SIDE:
        raise StoreError(sentence("tooFewRows", path=path, least=SMALLEST_SIDE, count=len(rows)))
    return board_of(Grid(len(rows), len(rows[0])), "".join(rows).encode())


def _fault_in_row(row: str, earlier: list[str]) -> str:
    if stray := re.search(r"[^*.]", row):
        return sentence("badCell", cell=stray.start() + 1, found=repr(stray[0]))
    if earlier and len(row) != len(earlier[0]):
        return sentence("unevenRows", first=len(earlier[0]), count=len(row))
    if not SMALLEST_SIDE <= len(row) <= LARGEST_SIDE:
        return sentence("badRowLength", least=SMALLEST_SIDE, most=LARGEST_SIDE, count=len(row))
    if len(earlier) == LARGEST_SIDE:
        return sentence("tooManyRows", most=LARGEST_SIDE)
    return ""


def _format_mbf(board: Board) -> bytes:
    rows, columns = board.grid
    places = (bytes((mine % columns, mine // columns)) for mine in sorted(board.mines))
    return bytes((columns, rows)) + len(board.mines).to_bytes(2, "big") + b"".join(places)


def _parse_mbf(data: bytes) -> Board:
    if len(data) < _MBF_HEADER:
        raise ValueError(sentence("mbfHeader", bytes=_MBF_HEADER))
    columns, rows, count = data[0], data[1], int.from_bytes(data[2:_MBF_HEADER], "big")
    if min(columns, rows) < SMALLEST_SIDE:
        raise ValueError(
            sentence(
                "mbfSides", least=SMALLEST_SIDE, most=LARGEST_MBF_SIDE, columns=columns, rows=rows
            )
        )
    if len(data) != (size := _MBF_HEADER + 2 * count):
        raise ValueError(sentence("mbfLength", mines=count, wanted=size, found=len(data)))
    mines: set[int] = set()
    for at in range(_MBF_HEADER, size, 2):
        x, y = data[at : at + 2]
        if x >= columns or y >= rows:
            raise ValueError(
                sentence("mbfMineOutside", byte=at, x=x, y=y, columns=columns, rows=rows)
            )
        if y * columns + x in mines:
            raise ValueError(sentence("mbfMineTwice", byte=at, x=x, y=y))
        mines.add(y * columns + x)
    return Board(Grid(rows, columns), frozenset(mines))
