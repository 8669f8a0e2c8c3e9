"""Boards as people trade them: a text grid, MBF, or a game ID of Simon Tatham's Mines."""

import re
from itertools import compress
from typing import NamedTuple

from xpygames.rules.board import Board
from xpygames.rules.grid import SMALLEST_SIDE, Grid
from xpygames.sentences import sentence
from xpygames.store.files import StoreError, clean_text, read_bytes, write_atomically
from xpygames.store.formats import clubs

LARGEST_MBF_SIDE = 255
SIZE_LIMIT = 8 * 2**20
"""Room for the largest grid in UTF-16, with a space after each cell."""

_MBF_HEADER = 4
_IS_MINE = bytes(byte == ord("*") for byte in range(256))
_BINARY = r"[\x00-\x08\x0e-\x1f]"


class Deal(NamedTuple):
    """A board, and what its file says beside the mines."""

    board: Board
    start: int | None = None
    """The cell to open first."""
    boards_in_file: int = 1
    """This is the first of them."""
    is_own_replay: bool = False
    """If so, its game may be one that can be resumed."""


def read_board(path: str) -> Board:
    return read_deal(path).board


def read_deal(path: str) -> Deal:
    """The content tells the format, not the name, except for a club's replay."""
    if clubs.format_of(path):
        return Deal(*clubs.read_board_and_start(path))
    data = read_bytes(path, SIZE_LIMIT)
    # No grid is also valid MBF: its few characters would put two mines on one cell.
    try:
        deal = Deal(parse_mbf(data))
    except ValueError as problem:
        text = clean_text(data)
        if re.search(_BINARY, text):
            raise StoreError(sentence("notABoard", path=path, fault=problem)) from None
        if text.lstrip().startswith("{") and (played := _deal_of_replay(path, text)):
            return played
        from xpygames.store.formats.typedboards import parse_typed  # replays load this module too

        deal = parse_typed(path, text)
    if len(deal.board.mines) == deal.board.grid.size:
        raise StoreError(sentence("noSafeCell", path=path))
    return deal


def _deal_of_replay(path: str, text: str) -> Deal | None:
    from xpygames.store.formats.replays import (  # which imports this module
        REPLAY_FORMATS,
        game_named_in,
    )

    if game_named_in(text) != "xsweeper":
        return None
    replay = REPLAY_FORMATS["xsweeper"].decode(text, path)
    start = replay.rules.given_start
    if replay.rules.no_guess:
        first = next((move.cell for move in replay.moves if move.kind == "open"), None)
        start = None if first in replay.board.mines else first
    return Deal(replay.board, start, is_own_replay=True)


def write_board(path: str, board: Board, start: int | None = None) -> None:
    """MBF has no room for the `start`."""
    is_mbf = path.lower().endswith(".mbf")
    if is_mbf and max(board.grid) > LARGEST_MBF_SIDE:
        raise StoreError(sentence("tooLargeForMbf", path=path, most=LARGEST_MBF_SIDE))
    write_atomically(path, _format_mbf(board) if is_mbf else _format_grid(board, start))


def cells_of(board: Board) -> bytes:
    """A * or a . for each cell."""
    cells = bytearray(b".") * board.grid.size
    star = ord("*")
    for mine in board.mines:
        cells[mine] = star
    return bytes(cells)


def board_of(grid: Grid, cells: bytes) -> Board:
    return Board(grid, frozenset(compress(range(grid.size), cells.translate(_IS_MINE))))


def _format_grid(board: Board, start: int | None) -> bytes:
    cells, columns = cells_of(board), board.grid.columns
    rows = b"".join(cells[at : at + columns] + b"\n" for at in range(0, len(cells), columns))
    if start is None:
        return rows
    return rows + b"# start: row %d, column %d\n" % board.grid.place_of(start)


def _format_mbf(board: Board) -> bytes:
    rows, columns = board.grid
    places = (bytes((mine % columns, mine // columns)) for mine in sorted(board.mines))
    return bytes((columns, rows)) + len(board.mines).to_bytes(2, "big") + b"".join(places)


def parse_mbf(data: bytes) -> Board:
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
