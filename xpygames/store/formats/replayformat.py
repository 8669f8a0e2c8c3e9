"""A replay as JSON, with its mines and moves packed. docs/formats.md describes it."""

from __future__ import annotations

import binascii
import re
import struct
import zlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import date, datetime
from itertools import accumulate, chain, pairwise
from operator import sub
from typing import Any, TypeVar

from xpygames.rules.board import Board
from xpygames.rules.grades import GRADES
from xpygames.rules.grid import LARGEST_SIDE, SMALLEST_SIDE, Grid
from xpygames.rules.mouse import EVENT_KINDS, MouseEvent, Track
from xpygames.rules.replay import Move, Replay, plain_name
from xpygames.rules.sweep import FIRST_CLICKS, MOVE_KINDS, Level, Rules
from xpygames.sentences import sentence
from xpygames.store.files import StoreError
from xpygames.store.formats.documents import Document, field, whole_number
from xpygames.store.formats.layouts import board_of, cells_of

S = TypeVar("S")

SIZE_LIMIT = 32 * 2**20
MOST_MOVES = 2_000_000
"""Every release has stored games up to this length, so it can never be lowered."""
SPARE_MOVES = 100_000
"""What a replay file of minesweeper may have beyond a move for each cell."""
LONGEST_GAME = 10**12
"""Milliseconds: over 30 years."""

_FARTHEST_PLACE = 2**20
_SWITCHES = ("flags_win", "safe_chord", "question_marks")
_MOVE_BYTES = struct.calcsize("<QIB")
_TO_BITS = bytes.maketrans(b".*", b"01")
_FROM_BITS = bytes.maketrans(b"01", b".*")


def replay_format(
    name: str,
    move_kinds: Sequence[str],
    dump_setup: Callable[[S], dict[str, Any]],
    parse_setup: Callable[[Any, Board], S],
    version: int = 1,
    spare_moves: int = MOST_MOVES,
) -> Document[Replay[S]]:
    """Make the format of one game's replays, which differ in their setup and kinds of move."""

    def dump(replay: Replay[S]) -> dict[str, Any]:
        moves = replay.moves
        if len(moves) > MOST_MOVES:
            raise StoreError(sentence("replayTooLong", most=f"{MOST_MOVES:,}"))
        # Rounding can set a resumed clock back a millisecond, which the reader would call damage.
        times = list(accumulate((move.milliseconds for move in moves), max, initial=0))
        packed_moves = struct.pack(
            _layout(len(moves)),
            *(later - earlier for earlier, later in pairwise(times)),
            *(move.cell for move in moves),
            *(move_kinds.index(move.kind) for move in moves),
        )
        bits = int(cells_of(replay.board).translate(_TO_BITS)[::-1], 2)
        return {
            **dump_level(replay.level),
            **dump_setup(replay.rules),
            "helped": replay.is_helped,
            **({"help": replay.help} if replay.help else {}),
            **({"recovered": True} if replay.is_recovered else {}),
            **({"paused": True} if replay.was_paused else {}),
            **({"player": replay.player} if replay.player else {}),
            **({"ended": replay.ended} if replay.ended else {}),
            "milliseconds": max(replay.milliseconds, times[-1]),
            "move_count": len(moves),
            "board": _pack(bits.to_bytes((replay.board.grid.size + 7) // 8, "little")),
            "moves": _pack(packed_moves),
            **({"track": _dump_track(replay.track)} if replay.track else {}),
        }

    def parse(data: Any) -> Replay[S]:
        level = parse_level(data)
        milliseconds = whole_number(data, "milliseconds", 0, LONGEST_GAME)
        if whole_number(data, "move_count", 0, MOST_MOVES) > level.grid.size + spare_moves:
            raise ValueError(sentence("replayTooLong", most=f"{level.grid.size + spare_moves:,}"))
        board = _parse_board(data, level)
        return Replay(
            board,
            parse_setup(data, board),
            _parse_moves(data, level, milliseconds, move_kinds),
            milliseconds,
            field(data, "helped", bool),
            field(data, "help", str) if "help" in data else "",
            "recovered" in data and field(data, "recovered", bool),
            track=_parse_track(data["track"]) if "track" in data else None,
            was_paused="paused" in data and field(data, "paused", bool),
            player=plain_name(field(data, "player", str)) if "player" in data else "",
            ended=_parse_ended(data) if "ended" in data else "",
        )

    return Document(name, version, parse, dump, SIZE_LIMIT)


def _parse_ended(data: Any) -> str:
    text = field(data, "ended", str)
    with suppress(ValueError):
        moment = datetime.fromisoformat(text or "0001-01-01").isoformat(" ")
        if text in ("", moment[:10], moment[:19]):
            return text
    raise ValueError(sentence("badEnded"))


def dump_level(level: Level) -> dict[str, int]:
    return {"columns": level.grid.columns, "rows": level.grid.rows, "mines": level.mine_count}


def parse_level(data: Any) -> Level:
    rows = whole_number(data, "rows", SMALLEST_SIDE, LARGEST_SIDE)
    columns = whole_number(data, "columns", SMALLEST_SIDE, LARGEST_SIDE)
    return Level(Grid(rows, columns), whole_number(data, "mines", 0, rows * columns - 1))


def parse_first_click(data: Any) -> str:
    first_click = field(data, "first_click", str)
    if first_click not in FIRST_CLICKS:
        raise ValueError(sentence("badFirstClick", choices=", ".join(FIRST_CLICKS)))
    return first_click


def parse_grade(data: Any) -> str:
    """Read the optional member "grade"."""
    grade = field(data, "grade", str) if "grade" in data else ""
    if grade and grade not in GRADES:
        raise ValueError(sentence("badGrade", choices=", ".join(GRADES)))
    if grade and data.get("no_guess") is not True:
        raise ValueError(sentence("gradeWithGuess"))
    return grade


def parse_series(data: Any) -> str:
    """Read the optional member "series"."""
    series = field(data, "series", str) if "series" in data else ""
    if re.fullmatch("(ladder [1-9][0-9]{0,3})?", series):
        return series
    with suppress(ValueError):
        if series == f"daily {date.fromisoformat(series.removeprefix('daily '))}":
            return series
    raise ValueError(sentence("badSeries"))


def _dump_rules(rules: Rules) -> dict[str, Any]:
    return {
        "first_click": rules.first_click,
        **{name: getattr(rules, name) for name in _SWITCHES},
        **({"no_guess": True} if rules.no_guess else {}),
        **({"flags_stop_flood": True} if rules.flags_stop_flood else {}),
        **({} if rules.given_start is None else {"start": rules.given_start}),
        **({"grade": rules.grade} if rules.grade else {}),
        **({"series": rules.series} if rules.series else {}),
    }


def _parse_rules(data: Any, board: Board) -> Rules:
    return Rules(
        parse_first_click(data),
        flags_win=field(data, "flags_win", bool),
        safe_chord=field(data, "safe_chord", bool),
        question_marks=field(data, "question_marks", bool),
        no_guess="no_guess" in data and field(data, "no_guess", bool),
        flags_stop_flood="flags_stop_flood" in data and field(data, "flags_stop_flood", bool),
        given_start=_parse_start(data, board) if "start" in data else None,
        grade=parse_grade(data),
        series=parse_series(data),
    )


def _parse_start(data: Any, board: Board) -> int:
    start = whole_number(data, "start", 0, board.grid.size - 1)
    if start in board.mines:
        raise ValueError(sentence("startIsMine"))
    return start


SWEEPER_FORMAT = replay_format("replay", MOVE_KINDS, _dump_rules, _parse_rules, version=2)
SWEEPER_FILE_FORMAT = replay_format("replay", MOVE_KINDS, _dump_rules, _parse_rules, 2, SPARE_MOVES)
"""The same for a file that a user names, which is refused if no real game is so long."""


def _parse_board(data: Any, level: Level) -> Board:
    size = level.grid.size
    bits = int.from_bytes(_unpack(data, "board", (size + 7) // 8), "little")
    if bits >> size:
        raise ValueError(sentence("mineOutside"))
    if bits.bit_count() != level.mine_count:
        raise ValueError(
            sentence("wrongMineCount", found=bits.bit_count(), wanted=level.mine_count)
        )
    return board_of(level.grid, f"{bits:b}".encode()[::-1].translate(_FROM_BITS))


def _parse_moves(
    data: Any, level: Level, milliseconds: int, move_kinds: Sequence[str]
) -> tuple[Move, ...]:
    count = whole_number(data, "move_count", 0, MOST_MOVES)
    numbers = struct.unpack(_layout(count), _unpack(data, "moves", count * _MOVE_BYTES))
    pauses, cells, kinds = numbers[:count], numbers[count : 2 * count], numbers[2 * count :]
    if sum(pauses) > milliseconds:
        raise ValueError(sentence("moveAfterEnd"))
    if max(cells, default=0) >= level.grid.size:
        raise ValueError(sentence("moveOutside"))
    if max(kinds, default=0) >= len(move_kinds):
        raise ValueError(sentence("unknownMove"))
    return tuple(map(Move, accumulate(pauses), map(move_kinds.__getitem__, kinds), cells))


def _dump_track(track: Track) -> dict[str, Any]:
    count = len(track.events)
    if count > MOST_MOVES:
        raise StoreError(sentence("replayTooLong", most=f"{MOST_MOVES:,}"))
    times, kinds, xs, ys = zip(*track.events, strict=True) if count else ((),) * 4
    steps = chain.from_iterable(map(sub, each, (0, *each)) for each in (times, xs, ys))
    packed = struct.pack(_track_layout(count), *steps, *map(EVENT_KINDS.index, kinds))
    return {
        "cell_size": track.cell_size,
        "left_chords": track.left_chords,
        "event_count": count,
        "events": _pack(packed),
    }


def _parse_track(data: Any) -> Track:
    count = whole_number(data, "event_count", 0, MOST_MOVES)
    layout = _track_layout(count)
    numbers = struct.unpack(layout, _unpack(data, "events", struct.calcsize(layout)))
    times, xs, ys = (list(accumulate(numbers[n * count : (n + 1) * count])) for n in range(3))
    kinds = numbers[3 * count :]
    is_too_far = max(map(abs, chain(xs, ys)), default=0) > _FARTHEST_PLACE
    if count and (times[-1] > LONGEST_GAME or max(kinds) >= len(EVENT_KINDS) or is_too_far):
        raise ValueError(sentence("badMouseEvent"))
    events = tuple(map(MouseEvent, times, map(EVENT_KINDS.__getitem__, kinds), xs, ys))
    return Track(events, whole_number(data, "cell_size", 1, 255), field(data, "left_chords", bool))


def _track_layout(count: int) -> str:
    """Lay out mouse events for struct: the changes of time, of x and of y, then the kinds."""
    return f"<{count}Q{2 * count}i{count}B"


def _layout(count: int) -> str:
    """Lay out moves for struct: all pauses, all cells, all kinds, since that compresses best."""
    return f"<{count}Q{count}I{count}B"


def _pack(data: bytes) -> str:
    return binascii.b2a_base64(zlib.compress(data, 1), newline=False).decode()


def _unpack(data: Any, name: str, size: int) -> bytes:
    """Decode a packed member, but never inflate more than the `size` bytes that are due."""
    inflater, text = zlib.decompressobj(), field(data, name, str)
    try:
        unpacked = inflater.decompress(binascii.a2b_base64(text, strict_mode=True), size + 1)
    except (zlib.error, ValueError):
        raise ValueError(sentence("badPacking", key=name)) from None
    if len(unpacked) != size or not inflater.eof or inflater.unused_data:
        raise ValueError(sentence("badPackedSize", key=name, bytes=size))
    return unpacked
