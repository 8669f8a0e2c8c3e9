"""A replay as JSON, with its mines and moves packed. docs/formats.md describes it."""

from __future__ import annotations

import binascii
import struct
from itertools import accumulate, pairwise
from typing import Any

from xpygames.rules.board import Board
from xpygames.rules.grid import LARGEST_SIDE, SMALLEST_SIDE, Grid
from xpygames.rules.replay import Move, Replay
from xpygames.rules.sweep import FIRST_CLICKS, MOVE_KINDS, Level, Rules
from xpygames.store.boards import board_of, cells_of
from xpygames.store.documents import Document, field, whole_number
from xpygames.store.files import StoreError

SIZE_LIMIT = 32 * 2**20
MOST_MOVES = 2_000_000
LONGEST_GAME = 10**12
"""Milliseconds: over 30 years."""

_SWITCHES = ("flags_win", "safe_chord", "question_marks")
_MOVE_BYTES = struct.calcsize("<QIB")
_TO_BITS = bytes.maketrans(b".*", b"01")
_FROM_BITS = bytes.maketrans(b"01", b".*")


def replay_document(relative_path: str) -> Document[Replay]:
    return Document(relative_path, "replay", 1, _parse, _dump, SIZE_LIMIT)


def dump_level(level: Level) -> dict[str, int]:
    return {"columns": level.grid.columns, "rows": level.grid.rows, "mines": level.mine_count}


def parse_level(data: Any) -> Level:
    rows = whole_number(data, "rows", SMALLEST_SIDE, LARGEST_SIDE)
    columns = whole_number(data, "columns", SMALLEST_SIDE, LARGEST_SIDE)
    return Level(Grid(rows, columns), whole_number(data, "mines", 0, rows * columns - 1))


def parse_first_click(data: Any) -> str:
    first_click = field(data, "first_click", str)
    if first_click not in FIRST_CLICKS:
        raise ValueError(f'"first_click" must be one of {", ".join(FIRST_CLICKS)}')
    return first_click


def _dump(replay: Replay) -> dict[str, Any]:
    moves = replay.moves
    if len(moves) > MOST_MOVES:
        raise StoreError(f"a replay holds at most {MOST_MOVES:,} moves")
    # Rounding can set a resumed clock back a millisecond, which the reader would call damage.
    times = list(accumulate((move.milliseconds for move in moves), max, initial=0))
    packed_moves = struct.pack(
        _layout(len(moves)),
        *(later - earlier for earlier, later in pairwise(times)),
        *(move.cell for move in moves),
        *(MOVE_KINDS.index(move.kind) for move in moves),
    )
    bits = int(cells_of(replay.board).translate(_TO_BITS)[::-1], 2)
    return {
        **dump_level(replay.level),
        "first_click": replay.rules.first_click,
        **{name: getattr(replay.rules, name) for name in _SWITCHES},
        **({"no_guess": True} if replay.rules.no_guess else {}),
        "helped": replay.is_helped,
        "milliseconds": max(replay.milliseconds, times[-1]),
        "move_count": len(moves),
        "board": _pack(bits.to_bytes((replay.board.grid.size + 7) // 8, "little")),
        "moves": _pack(packed_moves),
    }


def _parse(data: Any) -> Replay:
    level = parse_level(data)
    rules = Rules(parse_first_click(data), **{name: field(data, name, bool) for name in _SWITCHES})
    if "no_guess" in data:
        rules = rules._replace(no_guess=field(data, "no_guess", bool))
    milliseconds = whole_number(data, "milliseconds", 0, LONGEST_GAME)
    is_helped = field(data, "helped", bool)
    board = _parse_board(data, level)
    return Replay(board, rules, _parse_moves(data, level, milliseconds), milliseconds, is_helped)


def _parse_board(data: Any, level: Level) -> Board:
    size = level.grid.size
    bits = int.from_bytes(_unpack(data, "board", (size + 7) // 8), "little")
    if bits >> size:
        raise ValueError("a mine is outside the field")
    if bits.bit_count() != level.mine_count:
        raise ValueError(f"the board has {bits.bit_count()} mines, not {level.mine_count}")
    return board_of(level.grid, f"{bits:b}".encode()[::-1].translate(_FROM_BITS))


def _parse_moves(data: Any, level: Level, milliseconds: int) -> tuple[Move, ...]:
    count = whole_number(data, "move_count", 0, MOST_MOVES)
    numbers = struct.unpack(_layout(count), _unpack(data, "moves", count * _MOVE_BYTES))
    pauses, cells, kinds = numbers[:count], numbers[count : 2 * count], numbers[2 * count :]
    if sum(pauses) > milliseconds:
        raise ValueError("a move comes after the end of the game")
    if max(cells, default=0) >= level.grid.size:
        raise ValueError("a move is outside the field")
    if max(kinds, default=0) >= len(MOVE_KINDS):
        raise ValueError("a move is of an unknown kind")
    return tuple(map(Move, accumulate(pauses), map(MOVE_KINDS.__getitem__, kinds), cells))


def _layout(count: int) -> str:
    """All the pauses, then the cells, then the kinds: like next to like compresses best."""
    return f"<{count}Q{count}I{count}B"


def _pack(data: bytes) -> str:
    import zlib

    return binascii.b2a_base64(zlib.compress(data, 1), newline=False).decode()


def _unpack(data: Any, name: str, size: int) -> bytes:
    """Never inflates more than the `size` bytes that are due."""
    import zlib

    inflater, text = zlib.decompressobj(), field(data, name, str)
    try:
        unpacked = inflater.decompress(binascii.a2b_base64(text, strict_mode=True), size + 1)
    except (zlib.error, ValueError):
        raise ValueError(f'"{name}" cannot be unpacked') from None
    if len(unpacked) != size or not inflater.eof or inflater.unused_data:
        raise ValueError(f'"{name}" does not unpack to {size} bytes')
    return unpacked
