"""EVF, the replays of Metasweeper. Versions 0 to 4 are read."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from xpygames.rules.board import Board
from xpygames.rules.grid import Grid
from xpygames.rules.mouse import MouseEvent
from xpygames.sentences import sentence
from xpygames.store.clubs.bytereader import ByteReader, unknown_event
from xpygames.store.clubs.game import (
    ClubGame,
    checked_board,
    checked_grid,
    checked_mode,
    checked_track,
    decoded_name,
)

_NEWEST = 4
_WON, _OFFICIAL, _FAIR, _NO_FLAGS, _CONVERTED = 128, 64, 32, 16, 8
_KINDS = dict(enumerate(("mv", "lc", "lr", "rc", "rr", "mc", "mr", "pf", "cc", "l", "r", "m"), 1))
"""A single letter turns that button over, from whichever state it has."""
_END, _WAIT, _NUMBER_MEASURE, _TEXT_MEASURE = 0, 255, 200, 201
_GAME_STATES = (81, 82, 83, 99)
_CELL_LOOKS = range(100, 122)


def parse(data: bytes) -> ClubGame:
    reader = ByteReader(data)
    version = reader.number()
    if version > _NEWEST:
        raise ValueError(sentence("clubUnknownVersion", found=version))
    summary = reader.number()
    if version >= 3:
        reader.take(1)  # settings. Real files claim question marks that their games did not have
    grid = checked_grid(reader.number(), reader.number())
    count, cell_size, mode = reader.number(2), reader.number(), checked_mode(reader.number(2))
    player = _player(reader, version, bool(summary & _CONVERTED))
    board = _board(reader, grid, count)
    events = _relative_events(reader) if version == 4 else _absolute_events(reader)
    track = checked_track(_without_turns(events), cell_size)
    return ClubGame(board, track, False, player, mode, bool(summary & _FAIR), bool(summary & _WON))


def _player(reader: ByteReader, version: int, is_converted: bool) -> str:
    """Pass over the rest of the header, of which only the name is of use."""
    if version == 4:
        reader.take(2 + 4 + 2 + 16)  # 3BV, time, country, start and end
        texts = [reader.until_zero() for _ in range(6 if is_converted else 4)]
        reader.counted(2)
        return decoded_name(texts[-3])
    reader.take(2 + 3)
    texts = [reader.until_zero() for _ in range(7 if version < 2 else 8)]
    return decoded_name(texts[1])


def _board(reader: ByteReader, grid: Grid, count: int) -> Board:
    bits = "".join(f"{byte:08b}" for byte in reader.take((grid.size + 7) // 8))
    places = (grid.place_of(cell) for cell, bit in enumerate(bits) if bit == "1")
    return checked_board(grid, places, count)


def _absolute_events(reader: ByteReader) -> Iterator[MouseEvent]:
    while (code := reader.number()) not in (_END, _WAIT):
        if code not in _KINDS:
            raise unknown_event(code, reader.at - 1)
        yield MouseEvent(reader.number(3), _KINDS[code], reader.signed(2), reader.signed(2))


def _relative_events(reader: ByteReader) -> Iterator[MouseEvent]:
    for _ in range(reader.number(2)):
        reader.until_zero()  # the name of a measure
    time = x = y = 0
    while (code := reader.number()) != _END:
        at = reader.at - 1
        time += reader.number(2 if code == _WAIT else 1)
        if code in _KINDS:
            x, y = x + reader.signed(2), y + reader.signed(2)
            yield MouseEvent(time, _KINDS[code], x, y)
        elif code in _CELL_LOOKS:
            reader.take(2)
        elif code == _NUMBER_MEASURE:
            reader.take(10)
        elif code == _TEXT_MEASURE:
            reader.take(2)
            reader.until_zero()
        elif code != _WAIT and code not in _GAME_STATES:
            raise unknown_event(code, at)


def _without_turns(events: Iterable[MouseEvent]) -> Iterator[MouseEvent]:
    held: set[str] = set()
    for event in events:
        if len(event.kind) == 1:
            event = event._replace(kind=event.kind + ("r" if event.kind in held else "c"))
        if event.kind == "cc":
            held.update("lr")
        elif event.kind[1] == "c":
            held.add(event.kind[0])
        elif event.kind[1] == "r":
            held.discard(event.kind[0])
        yield event
