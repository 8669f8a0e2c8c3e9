"""The game IDs of Simon Tatham's Mines."""

from __future__ import annotations

import hashlib
import re

from xpygames.rules.board import Board
from xpygames.sentences import sentence
from xpygames.store.formats.clubs.game import checked_grid

_ID = re.compile(r"(\d{1,4})x(\d{1,4})(?:n(\d{1,7}))?a?[:#](.*)", re.I | re.A)
_LAYOUT = re.compile(r"(?:(\d{1,4}),(\d{1,4}),)?([mu]?)([0-9a-f]*)", re.A)


def parse_game_id(text: str) -> tuple[Board, int | None]:
    """Read an ID into the board and the cell that starts open. Raise ValueError at a fault."""
    found = _ID.fullmatch(text)
    if found and ("#" in text or found[4].lower().startswith("r")):
        raise ValueError(sentence("gameIdSeed"))
    layout = found and _LAYOUT.fullmatch(found[4].lower())
    if not found or not layout:
        raise ValueError(sentence("gameIdForm"))
    grid = checked_grid(int(found[2]), int(found[1]))
    digits, wanted = layout[4], -(-grid.size // 4)
    if len(digits) != wanted:
        raise ValueError(sentence("gameIdLength", wanted=wanted, found=len(digits)))
    bitmap = bytes.fromhex(digits + "0" * (wanted % 2))
    if layout[3] == "m":
        bitmap = _unmasked(bitmap, grid.size)
    bits = f"{int.from_bytes(bitmap):0{8 * len(bitmap)}b}"[: grid.size]
    board = Board(grid, frozenset(cell for cell, bit in enumerate(bits) if bit == "1"))
    if found[3] and int(found[3]) != len(board.mines):
        raise ValueError(sentence("wrongTotal", given=int(found[3]), count=len(board.mines)))
    if layout[1] is None:
        return board, None
    return board, start_at(board, int(layout[2]), int(layout[1]))


def start_at(board: Board, row: int, column: int) -> int:
    cell = board.grid.cell_at(row, column)
    if cell is None or cell in board.mines:
        raise ValueError(sentence("unsafeStart", row=row, column=column))
    return cell


def _unmasked(bitmap: bytes, cells: int) -> bytes:
    first, second = bitmap[: len(bitmap) // 2], bitmap[len(bitmap) // 2 :]
    spare = -cells % 8
    second = (_masked(second, first) >> spare << spare).to_bytes(len(second))
    return _masked(first, second).to_bytes(len(first)) + second


def _masked(half: bytes, key: bytes) -> int:
    keyed, stream = hashlib.sha1(key, usedforsecurity=False), bytearray()
    while len(stream) < len(half):
        block = keyed.copy()
        block.update(b"%d" % (len(stream) // keyed.digest_size))
        stream += block.digest()
    return int.from_bytes(half) ^ int.from_bytes(stream[: len(half)])
