"""Boards as people trade them: a text grid, MBF, or a game ID of Simon Tatham's Mines."""

import re

from xpygames.rules.board import Board
from xpygames.sentences import sentence
from xpygames.store.files import StoreError, clean_text, read_bytes, write_atomically
from xpygames.store.formats import clubs
from xpygames.store.formats.layouts import BoardFile, cells_of
from xpygames.store.formats.mbf import LARGEST_MBF_SIDE, format_mbf, parse_mbf
from xpygames.store.formats.replayformat import SWEEPER_FILE_FORMAT
from xpygames.store.formats.replays import game_named_in
from xpygames.store.formats.typedboards import parse_typed

SIZE_LIMIT = 8 * 2**20
"""Room for the largest grid in UTF-16, with a space after each cell."""

_BINARY = r"[\x00-\x08\x0e-\x1f]"


def read_deal(path: str) -> BoardFile:
    """Read a board. The content tells the format; only a club's replay is known by its name."""
    if clubs.format_of(path):
        return BoardFile(*clubs.read_board_and_start(path))
    data = read_bytes(path, SIZE_LIMIT)
    # No grid is also valid MBF: its few characters would put two mines on one cell.
    try:
        deal = BoardFile(parse_mbf(data))
    except ValueError as problem:
        text = clean_text(data)
        if re.search(_BINARY, text):
            raise StoreError(sentence("notABoard", path=path, fault=problem)) from None
        if text.lstrip().startswith("{") and game_named_in(text) == "xsweeper":
            return _board_of_replay(path, text)
        deal = parse_typed(path, text)
    if len(deal.board.mines) == deal.board.grid.size:
        raise StoreError(sentence("noSafeCell", path=path))
    return deal


def _board_of_replay(path: str, text: str) -> BoardFile:
    replay = SWEEPER_FILE_FORMAT.decode(text, path)
    start = replay.rules.given_start
    if replay.rules.no_guess:
        first = next((move.cell for move in replay.moves if move.kind == "open"), None)
        start = None if first in replay.board.mines else first
    return BoardFile(replay.board, start, is_own_replay=True)


def write_board(path: str, board: Board, start: int | None = None) -> None:
    """Save a board as a text grid or, under a name with .mbf, as MBF, which omits the `start`."""
    is_mbf = path.lower().endswith(".mbf")
    if is_mbf and max(board.grid) > LARGEST_MBF_SIDE:
        raise StoreError(sentence("tooLargeForMbf", path=path, most=LARGEST_MBF_SIDE))
    write_atomically(path, format_mbf(board) if is_mbf else _format_grid(board, start))


def _format_grid(board: Board, start: int | None) -> bytes:
    cells, columns = cells_of(board), board.grid.columns
    rows = b"".join(cells[at : at + columns] + b"\n" for at in range(0, len(cells), columns))
    if start is None:
        return rows
    return rows + b"# start: row %d, column %d\n" % board.grid.place_of(start)
