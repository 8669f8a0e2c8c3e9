"""MVF, the replays of Minesweeper Clone: up to 0.96, 0.97, 2006 and 2007."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from math import cos, sin, sqrt
from typing import NamedTuple

from xpygames.rules.board import Board
from xpygames.rules.mouse import MouseEvent
from xpygames.sentences import sentence
from xpygames.store.formats.clubs.bytereader import ByteReader
from xpygames.store.formats.clubs.dates import date_of
from xpygames.store.formats.clubs.game import (
    CHEAT,
    DENSITY,
    KNOWN_LAYOUT,
    NO_RULES,
    STANDARD,
    ClubGame,
    check_event_count,
    checked_board,
    checked_grid,
    checked_track,
    with_player,
)

_SIGNATURE = b"\x11\x4d"
_RELEASE_AT = 27
_MODES = {1: STANDARD, 2: DENSITY, 3: KNOWN_LAYOUT, 4: CHEAT}
_OLD_NAME = 100


class _Sample(NamedTuple):
    """The state of the mouse at one moment."""

    milliseconds: int
    held: str
    """Some of the letters l, r and m, in that order."""
    x: int
    y: int


def parse(data: bytes) -> ClubGame:
    if data.startswith(b"\0\0"):
        return _parse_shuffled(ByteReader(data, 7), is_097=True)
    if not data.startswith(_SIGNATURE):
        return _parse_old(data)
    release = chr(ByteReader(data, _RELEASE_AT).number())
    if release not in "5678":
        raise ValueError(sentence("clubUnknownVersion", found=ascii(release)))
    is_097 = release in "58"
    return _parse_shuffled(ByteReader(data, 74 if is_097 else 71), is_097)


def _board(reader: ByteReader, first: int) -> Board:
    """`first` is the number of the first row and column."""
    columns, rows, count = reader.number(), reader.number(), reader.number(2)
    grid = checked_grid(rows, columns)
    return checked_board(grid, ((y - first, x - first) for x, y in reader.pairs(count)), count)


def _held(left: int, right: int, middle: int) -> str:
    return "l" * bool(left) + "r" * bool(right) + "m" * bool(middle)


def _events(samples: Iterable[_Sample]) -> Iterator[MouseEvent]:
    before = None
    for sample in samples:
        time, held, x, y = sample
        if before is None:
            kinds = [f"{button}c" for button in held] or ["mv"]
        else:
            kinds = ["mv"] if (x, y) != (before.x, before.y) else []
            kinds += [f"{button}c" for button in held if button not in before.held]
            kinds += [f"{button}r" for button in before.held if button not in held]
        yield from (MouseEvent(time, kind, x, y) for kind in kinds)
        before = sample


# 0.97 and later


def _parse_shuffled(reader: ByteReader, is_097: bool) -> ClubGame:
    month, day, year = reader.number(), reader.number(), reader.number(2)
    started = date_of(year, month, day, *reader.take(3))
    reader.take(1)  # the level
    mode = _MODES.get(reader.number(), NO_RULES)
    reader.take(13 if is_097 else 3)  # figures that the events give too
    question_marks = bool(reader.number())
    board = _board(reader, 1)
    player = reader.counted()
    key, count, size = reader.number(2), reader.number(3), 5 if is_097 else 6
    stored = reader.section(count * size)
    check_event_count(count)
    tables = _unshuffling_tables(key, size)
    plain = (sum(map(list.__getitem__, tables, stored.take(size))) for _ in range(count))
    track = checked_track(_events(map(_sample_097 if is_097 else _sample_2006, plain)))
    return with_player(ClubGame(board, track, question_marks, mode=mode, started=started), player)


def _unshuffling_tables(key: int, size: int) -> list[list[int]]:
    """For each byte of a stored sample, the plain bits that each of its values stands for."""
    a, b = sqrt(key), sqrt(key + 1000)
    c, d = sqrt(a + 1000), sqrt(b + 1000)
    values = (cos(c + 1000), sin(sqrt(b)), cos(c), sin(sqrt(a) + 1000), cos(d), sin(d))
    digits = "".join(f"{round(abs(value) * 1e8):08}"[:8] for value in values[:size])
    order = sorted(range(8 * size), key=digits.__getitem__)
    tables = [[0] for _ in range(size)]
    for place in range(8 * size):
        table, bit = tables[place // 8], 1 << order.index(place)
        table += [each | bit for each in table]
    return tables


def _sample_097(bits: int) -> _Sample:
    time = (bits >> 28 & 1023) * 1000 + (bits >> 21 & 127) * 10
    return _Sample(time, _held(bits & 4, bits & 1, bits & 2), bits >> 12 & 511, bits >> 3 & 511)


def _sample_2006(bits: int) -> _Sample:
    x, y = (bits >> 14 & 2047) - 32, (bits >> 3 & 2047) - 32
    return _Sample(bits >> 25 & 2**22 - 1, _held(bits & 4, bits & 1, bits & 2), x, y)


# 0.96 and earlier


def _parse_old(data: bytes) -> ClubGame:
    reader = ByteReader(data)
    board = _board(reader, 0)
    question_marks = bool(reader.take(2)[0])
    if not (data[-1:].isdigit() or data[-22:-21].isdigit()):
        if data[-22::21] != b"\0\0":  # around the checksum
            raise ValueError(sentence("clubNoTrailer"))
        trailer_size = 125
    else:
        trailer_size = 113 if data[-13:-10] == b"   " else 13
    samples = reader.section(max(len(data) - trailer_size - reader.at, 0) // 8 * 8)
    reader.at = max(reader.at, len(data) - trailer_size)
    duration = reader.number(2) * 1000 + reader.number() * 10
    player = reader.take(_OLD_NAME) if trailer_size > _OLD_NAME else b""
    track = checked_track(_events(_old_samples(samples, duration)))
    # Samples are not counted, so only a win shows that none of them is lost.
    return with_player(ClubGame(board, track, question_marks, is_said_to_be_won=True), player)


def _old_samples(reader: ByteReader, duration: int) -> Iterator[_Sample]:
    """They are not counted, and rubbish follows them. The last release is missing."""
    last = None
    while not reader.is_at_end:
        seconds, hundredths, buttons = reader.take(3)
        held = _held(buttons & 1, buttons & 4, buttons & 2)
        sample = _Sample(seconds * 1000 + hundredths * 10, held, reader.signed(2), reader.signed(2))
        reader.take(1)
        if not (last.milliseconds if last else 0) <= sample.milliseconds <= duration:
            break
        yield (last := sample)
    if last:
        yield last._replace(held="")
