"""AVF, the replays of Minesweeper Arbiter."""

from __future__ import annotations

import re
import struct
from collections.abc import Iterator

from xpygames.rules.board import Board
from xpygames.rules.mouse import MouseEvent
from xpygames.sentences import sentence
from xpygames.store.formats.clubs.bytereader import ByteReader, unknown_event
from xpygames.store.formats.clubs.dates import date_in
from xpygames.store.formats.clubs.game import (
    CLASSIC_LEVELS,
    ClubGame,
    checked_board,
    checked_grid,
    checked_track,
    with_player,
)

_LEVEL_AT = 5
_BEGINNER, _CUSTOM = 3, 6
_MARKS_ON = 17
_FARTHEST_SUMMARY = 65_536
_CHECKSUM = len("cs=") + 16
_KINDS = {
    **{1: "mv", 3: "lc", 5: "lr", 9: "rc", 17: "rr", 33: "mc", 65: "mr"},
    **{11: "sc", 21: "lr", 145: "rr", 193: "mr"},
}
_EVENT = struct.Struct("BbBBBbBB")
_SUMMARY = rb"\[[0-3]\|[^\]]{0,200}\]"
_FIRST_EVENT = rb"(?s).[\x00\x01]\x01"
"""Any code, a small x, and second 0, which is stored as 1."""


def parse(data: bytes) -> ClubGame:
    reader = ByteReader(data, _LEVEL_AT)
    board = _board(reader)
    summary = re.compile(_SUMMARY).search(data, reader.at + 2, reader.at + _FARTHEST_SUMMARY)
    if not summary:
        raise ValueError(sentence("clubNoSummary"))
    first = re.compile(_FIRST_EVENT).search(data, summary.end())
    if not first:
        raise ValueError(sentence("clubNoEvents"))
    reader.at = first.start()
    track = checked_track(_events(reader))
    question_marks = data[summary.start() - 2] == _MARKS_ON
    start = summary[0].decode("latin-1").split("|")[2 if data[_LEVEL_AT] == _CUSTOM else 1 :]
    game = ClubGame(board, track, question_marks, started=date_in("".join(start[:1])))
    return with_player(game, _player(data[reader.at - 8 :]))


def _board(reader: ByteReader) -> Board:
    level = reader.number()
    if level == _CUSTOM:
        columns, rows, count = reader.number() + 1, reader.number() + 1, reader.number(2)
        grid = checked_grid(rows, columns)
    elif _BEGINNER <= level < _CUSTOM:
        grid, count = CLASSIC_LEVELS[level - _BEGINNER]
    else:
        raise ValueError(sentence("clubUnknownLevel", byte=_LEVEL_AT, found=level))
    return checked_board(grid, ((y - 1, x - 1) for y, x in reader.pairs(count)), count)


def _events(reader: ByteReader) -> Iterator[MouseEvent]:
    """Read the mouse events, in which the high and the low byte of each number lie apart."""
    while True:
        code, x_high, low, x_low, hundredths, y_high, high, y_low = reader.fields(_EVENT)
        if not (seconds := high << 8 | low):
            return
        if code not in _KINDS:
            raise unknown_event(code, reader.at - _EVENT.size)
        time = (seconds - 1) * 1000 + hundredths * 10
        yield MouseEvent(time, _KINDS[code], x_high << 8 | x_low, y_high << 8 | y_low)


def _player(trailer: bytes) -> bytes:
    """Find the name: the line before the program's, which is the last."""
    if (at := trailer.find(b"cs=")) < 0:
        raise ValueError(sentence("clubNoTrailer"))
    lines = trailer[at + _CHECKSUM :].rstrip(b"\r\n").rsplit(b"\r", 2)
    return lines[-2] if len(lines) > 2 else b""
