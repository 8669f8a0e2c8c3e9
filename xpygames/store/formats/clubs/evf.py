"""EVF, the replays of Metasweeper. Versions 0 to 4 are read, and 4 is written."""

from __future__ import annotations

import struct
from collections.abc import Iterable, Iterator
from datetime import datetime

from xpygames import __version__
from xpygames.rules.board import Board
from xpygames.rules.grid import Grid
from xpygames.rules.mouse import MouseEvent, Track
from xpygames.rules.replay import plain_name
from xpygames.sentences import sentence
from xpygames.store.files import clean_text
from xpygames.store.formats.clubs.bytereader import ByteReader, unknown_event
from xpygames.store.formats.clubs.dates import date_in, unix_date
from xpygames.store.formats.clubs.game import (
    FARTHEST_PLACE,
    ClubGame,
    Result,
    check_cell_size,
    checked_board,
    checked_grid,
    checked_mode,
    checked_track,
    with_player,
)

_NEWEST = 4
_WON, _OFFICIAL, _FAIR, _NO_FLAGS, _CONVERTED = 128, 64, 32, 16, 8
_KINDS = dict(enumerate(("mv", "lc", "lr", "rc", "rr", "mc", "mr", "pf", "cc", "l", "r", "m"), 1))
"""A single letter turns that button over, from whichever state it has."""
_END, _WAIT, _NUMBER_MEASURE, _TEXT_MEASURE = 0, 255, 200, 201
_GAME_STATES = (81, 82, 83, 99)
_CELL_LOOKS = range(100, 122)
_NO_QUESTION_MARKS = 128
_LARGEST_SIDE = 255
_STEP = struct.Struct(">Bhh")
"""The changes of time, x and y from one event to the next."""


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
    program, player, started = _origin(reader, version, bool(summary & _CONVERTED))
    board = _board(reader, grid, count)
    events = _relative_events(reader) if version == 4 else _absolute_events(reader)
    track = checked_track(_without_turns(events), cell_size)
    is_fair, is_won, is_official = (bool(summary & bit) for bit in (_FAIR, _WON, _OFFICIAL))
    game = ClubGame(board, track, False, "", mode, is_fair, is_won, is_official, started)
    return with_player(game._replace(program=plain_name(clean_text(program))), player)


def _origin(
    reader: ByteReader, version: int, is_converted: bool
) -> tuple[bytes, bytes, datetime | None]:
    """Read the rest of the header, and return the program, the player and the start."""
    if version == 4:
        reader.take(2 + 4 + 2)  # 3BV, time and country
        start, _end = reader.number(8), reader.number(8)
        texts = [reader.until_zero() for _ in range(6 if is_converted else 4)]
        reader.counted(2)
        return texts[0], texts[-3], unix_date(start)
    reader.take(2 + 3)
    texts = [reader.until_zero() for _ in range(7 if version < 2 else 8)]
    return texts[0], texts[1], date_in(texts[4].decode("latin-1"))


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
        if code in _KINDS:
            pause, across, down = reader.fields(_STEP)
            time, x, y = time + pause, x + across, y + down
            yield MouseEvent(time, _KINDS[code], x, y)
            continue
        at = reader.at - 1
        time += reader.number(2 if code == _WAIT else 1)
        if code in _CELL_LOOKS:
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
        if event.kind == "mv":  # nearly all are
            yield event
            continue
        if len(event.kind) == 1:
            event = event._replace(kind=event.kind + ("r" if event.kind in held else "c"))
        if event.kind == "cc":
            held.update("lr")
        elif event.kind[1] == "c":
            held.add(event.kind[0])
        elif event.kind[1] == "r":
            held.discard(event.kind[0])
        yield event


def dump(game: ClubGame, result: Result) -> bytes:
    """Write a game as EVF 4, with no country, device or checksum."""
    grid, mines, size = game.board.grid, game.board.mines, game.track.cell_size
    check_cell_size(size)
    if max(grid) > (most := min(_LARGEST_SIDE, FARTHEST_PLACE // size)):
        raise ValueError(sentence("clubTooLargeForEvf", most=most))
    summary = _WON * game.is_said_to_be_won | _OFFICIAL * game.is_official
    summary |= _FAIR * game.is_fair | _NO_FLAGS * result.is_flagless
    origin = f"xpygames {__version__}"
    if game.program:
        summary |= _CONVERTED
        origin = f"{game.program}\0{origin}\0{game.name_encoding.lower()}"
    layout = bytearray((grid.size + 7) // 8)
    for mine in mines:
        layout[mine // 8] |= 128 >> mine % 8
    numbers = (*grid, len(mines), size, game.mode, result.three_bv, result.milliseconds)
    start = round(game.started.timestamp() * 10**6) if game.started else 0
    end = start and start + result.milliseconds * 1000
    return b"".join(
        (
            struct.pack(">5BHBHHI", _NEWEST, summary, _NO_QUESTION_MARKS, *numbers),
            struct.pack(">2sQQ", b"XX", start, end),
            f"{origin}\0{game.player}\0\0\0".encode(),
            bytes(2) + layout + bytes(2),  # between the device and the extra measures
            *_packed_events(game.track, grid),
            bytes(3),  # the end, and the length of the checksum
        )
    )


def _packed_events(track: Track, grid: Grid) -> Iterator[bytes]:
    codes = {kind: code for code, kind in _KINDS.items()}
    outside = (grid.columns * track.cell_size, grid.rows * track.cell_size)
    time = last_x = last_y = 0
    for event in track.events:
        x, y = outside if track.cell_under(event, grid) is None else (event.x, event.y)
        while (pause := event.milliseconds - time) > 255:
            yield struct.pack(">BH", _WAIT, step := min(pause, 65_535))
            time += step
        yield struct.pack(">BBhh", codes[event.kind], pause, x - last_x, y - last_y)
        time, last_x, last_y = event.milliseconds, x, y
