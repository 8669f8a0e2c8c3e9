"""RMV 1 and 2, the replays of Viennasweeper."""

from __future__ import annotations

from collections.abc import Iterator

from xpygames.rules.grid import Grid
from xpygames.rules.mouse import CELL_SIZE, MouseEvent
from xpygames.sentences import sentence
from xpygames.store.formats.clubs.bytereader import ByteReader, unknown_event
from xpygames.store.formats.clubs.dates import unix_date
from xpygames.store.formats.clubs.game import (
    ClubGame,
    checked_board,
    checked_grid,
    checked_mode,
    checked_track,
    with_player,
)

SIGNATURE = b"*rmv"

_KINDS = dict(enumerate(("mv", "lc", "lr", "rc", "rr", "mc", "mr"), 1))
_OBSOLETE, _WON, _SHORT_MOVE = 0, 16, 28
_ENDINGS = (15, _WON, 17)
_CELL_LOOKS = range(9, 28)
_FIELD_IN_WINDOW = (12, 56)
"""Version 1 measures from the corner of the window."""


def parse(data: bytes) -> ClubGame:
    reader = ByteReader(data)
    if reader.take(len(SIGNATURE)) != SIGNATURE:
        raise ValueError(sentence("clubNoSignature", signature=SIGNATURE.decode()))
    version = reader.number(2)
    if version not in (1, 2):
        raise ValueError(sentence("clubUnknownVersion", found=version))
    player, field, flags, properties, events = _sections(reader, version)

    started = unix_date(field.number(4) * 10**6)
    columns, rows, count = field.number(), field.number(), field.number(2)
    grid = checked_grid(rows, columns)
    board = checked_board(grid, ((y, x) for x, y in field.pairs(count)), count)
    question_marks, _, mode, _ = properties.take(4)
    size = properties.take(3)[2] if version == 2 else CELL_SIZE

    stream = _EventStream(events, version)
    track = checked_track(_with_start(_early_flags(flags, grid, size), iter(stream)), size)
    name = player.counted() if player.number(2) else b""
    game = with_player(ClubGame(board, track, bool(question_marks), mode=checked_mode(mode)), name)
    return game._replace(is_said_to_be_won=stream.is_won, started=started)


def _sections(reader: ByteReader, version: int) -> list[ByteReader]:
    """Split a file into the player, the field, the early flags, the properties and the events."""
    reader.take(4 if version == 1 else 6)  # the program, and a length that is often wrong
    sizes = [reader.number(size) for size in (2, 2, 2, 2, 2, 2, 4, 2)]
    sections = [reader.section(size) for size in sizes]
    first = 2 if version == 1 else 1
    return [*sections[first : first + 4], sections[6]]


def _early_flags(reader: ByteReader, grid: Grid, size: int) -> list[MouseEvent]:
    places = [] if reader.is_at_end else reader.pairs(reader.number(2))
    if any(grid.cell_at(y, x) is None for x, y in places):
        raise ValueError(sentence("clubFlagOutside"))
    return [MouseEvent(0, "pf", x * size + size // 2, y * size + size // 2) for x, y in places]


def _with_start(flags: list[MouseEvent], events: Iterator[MouseEvent]) -> Iterator[MouseEvent]:
    """Put the early flags first, and the press that a recording lacks before its first release."""
    if first := next(events, None):
        yield from (*flags, first._replace(kind="lc"), first)
        yield from events


class _EventStream:
    """The mouse events, after which `is_won` tells how the file says that the game ended."""

    def __init__(self, reader: ByteReader, version: int) -> None:
        self._reader, self._version = reader, version
        self.is_won = False

    def __iter__(self) -> Iterator[MouseEvent]:
        reader = self._reader
        left, top = _FIELD_IN_WINDOW if self._version == 1 else (0, 0)
        time = x = y = 0
        while (code := reader.number()) not in _ENDINGS:
            if code in _KINDS:
                time = reader.number(3)
                reader.take(1)  # the buttons that are held
                x, y = reader.signed(2) - left, reader.signed(2) - top
                yield MouseEvent(time, _KINDS[code], x, y)
            elif code == _SHORT_MOVE and self._version == 2:
                pause, step = reader.take(2)
                time, x, y = time + pause, x + _signed(step >> 4), y + _signed(step & 15)
                yield MouseEvent(time, "mv", x, y)
            elif code in _CELL_LOOKS:
                reader.take(2)
            elif code == _OBSOLETE and self._version == 1:
                reader.take(4)
            else:
                raise unknown_event(code, reader.at - 1)
        self.is_won = code == _WON


def _signed(four_bits: int) -> int:
    return four_bits - 16 if four_bits > 7 else four_bits
