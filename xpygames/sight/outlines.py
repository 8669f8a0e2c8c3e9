"""The signs of minesweeper as pen strokes, in the few ways in which people draw each.

A point is two digits: x from 0 at the left to 8, and y from 0 at the top to 8. A comma lifts the
pen. A stroke that starts with * is filled.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise

from xpygames.rules.board import MINE
from xpygames.rules.sweep import FLAG, QUESTION

_STROKES = {
    0: ["30 50 71 83 85 77 58 38 17 05 03 11 30", "00 80 88 08 00"],
    1: [
        *("40 48", "22 50 58", "20 50 58", "12 40 48, 08 88", "10 40 48, 08 88", "21 40 48, 28 68"),
        *("22 60 38", "41 60 38, 18 58"),
    ],
    2: [
        "02 11 30 50 71 82 73 07 08 88",
        "01 20 60 81 83 64 25 06 08 88",
        "02 11 30 50 71 82 74 08 88 86",
        "00 80 84 04 08 88",
    ],
    3: [
        "01 20 60 81 83 54 34, 54 85 87 68 28 07",
        "01 30 50 71 72 63 34, 44 75 86 77 58 28 07",
        "00 80 33 53 84 86 77 58 28 07",
        "12 11 30 50 71 72 63 44, 44 75 86 77 58 28 07 06",
        "00 60 81 83 64 34, 64 85 87 68 08",
        "00 80 88 08, 24 84",
    ],
    4: [
        "68 60 05 06 86",
        "68 60 50 05 85",
        "30 05 06 86, 63 68",
        "20 04 84, 60 68",
        "00 04 84, 80 88",
    ],
    5: [
        "70 10 14 33 53 74 85 86 77 58 28 07",
        "70 20 14 33 53 74 85 86 77 58 28 07 06",
        "80 00 03 63 84 87 68 28 07",
        "80 00 04 64 85 87 68 08",
        "80 00 04 84 88 08",
    ],
    6: [
        "71 50 30 11 03 06 17 38 58 77 86 85 74 53 33 05",
        "70 30 11 03 07 28 68 87 85 64 04",
        "60 41 14 05 07 38 58 87 85 63 33 14",
        "80 00 08 88 84 04",
    ],
    7: ["00 80 38", "02 00 80 38", "00 80 82 45 48", "00 80 81 28", "00 80 88", "00 80 38, 24 84"],
    8: [
        "30 50 71 72 63 44 15 06 17 38 58 77 86 75 44 23 12 11 30",
        "20 60 81 83 64 24 05 07 28 68 87 85 64, 24 03 01 20",
        "00 80 88 08 00, 04 84",
    ],
    QUESTION: ["02 11 30 50 71 82 73 44 45, 48 48", "11 30 60 81 82 34 35, 28 28"],
    FLAG: [
        "*50 02 54, 50 58, *18 47 67 88",
        "*50 02 54, 50 58, 18 88",
        "*30 82 34, 30 38, 08 78",
        "*40 81 43, 40 46, *08 17 36 56 77 88",
        "*40 01 43, 40 46, *08 17 36 56 77 88",
        "*10 82 15, 10 18",
        "*20 82 24, 20 28, 08 48",
        "*70 02 75, 70 78",
        "*00 80 84 04, 00 08",
        "*00 84 08",
        "*80 04 88",
        "80 00 08, 04 64",  # the letter F
        "00 80 82, 20 28, 08 48, 24 54, 53 55",
    ],
    MINE: [
        "*30 50 71 83 85 77 58 38 17 05 03 11",
        "*31 51 73 75 57 37 15 13, 40 48, 04 84, 11 77, 17 71",
        "*32 52 63 65 56 36 25 23, 40 48, 04 84, 11 77, 17 71",
        "*32 42 64 66 48 28 06 04, 42 60 80",
    ],
}
_WIDTH, _HEIGHT = 13, 20
"""Of the path of the pen's corner, in pixels."""
_PENS = ((2, 2), (4, 3), (7, 4))
"""Light, bold and heavy, as width and height."""
SHEET_WIDTH = _WIDTH + _PENS[-1][0]

_Point = tuple[float, float]


def drawings() -> Iterator[tuple[int, bytes]]:
    """Each sign's value, and one picture of it: rows of SHEET_WIDTH bytes, 255 for ink."""
    for value, ways in _STROKES.items():
        for way in ways:
            path = {point for stroke in way.split(",") for point in _points(stroke.strip())}
            for width, height in _PENS if value < MINE or value == QUESTION else _PENS[:1]:
                sheet = bytearray(SHEET_WIDTH * (_HEIGHT + height))
                for x, y in path:
                    for row in range(y, y + height):
                        start = row * SHEET_WIDTH + x
                        sheet[start : start + width] = b"\xff" * width
                yield value, bytes(sheet)


def _points(stroke: str) -> set[tuple[int, int]]:
    corners = [
        (int(x) * _WIDTH / 8, int(y) * _HEIGHT / 8)
        for x, y in map(tuple, stroke.strip("*").split())
    ]
    if stroke[0] != "*":
        return {point for ends in pairwise(corners) for point in _line(*ends)}
    rim = {point for ends in pairwise([*corners, corners[0]]) for point in _line(*ends)}
    rows = {y: [x for x, row in rim if row == y] for _, y in rim}
    return {(x, y) for y, xs in rows.items() for x in range(min(xs), max(xs) + 1)}


def _line(start: _Point, end: _Point) -> Iterator[tuple[int, int]]:
    across, down = end[0] - start[0], end[1] - start[1]
    steps = int(max(abs(across), abs(down))) + 1
    for step in range(steps + 1):
        yield round(start[0] + across * step / steps), round(start[1] + down * step / steps)
