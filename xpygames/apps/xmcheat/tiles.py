"""From a cell's pixels to what it shows. Only shapes count, so any colours will do.

A set of pixels is an int, with bit y * size + x for each. Every pixel of a cell must fit.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from itertools import product
from typing import NamedTuple

from xpygames.rules.board import MINE
from xpygames.rules.sweep import COVERED, FATAL, FLAG, QUESTION, WRONG_FLAG
from xpygames.ui.cellshape import SMALL_SET, CellShape
from xpygames.xt.bitmap import Bitmap, Rectangle

UNREADABLE = 255

_PICTURES = {number: f"digit{number}" for number in range(1, 9)} | {
    MINE: "mine",
    FATAL: "explosion",
    FLAG: "flag",
    QUESTION: "question",
    WRONG_FLAG: "wrong",
}
_RAISED = (FLAG, QUESTION, WRONG_FLAG)
_LARGEST_PICTURE = 256
_MOST_COLORS = 4
_MOST_CROPPED = 4


class _Reading(NamedTuple):
    """One way to explain a cell's pixels: a value, a background, and the cursor or none."""

    value: int | None
    """None for a blank cell with no sign of whether it is raised."""
    ground: bytes
    is_framed: bool = False


class _Stencils:
    """The shapes in a cell of one size, with pictures of one size."""

    def __init__(self, size: int, picture_size: int, bitmap: Callable[[str], Bitmap]) -> None:
        self._size = size
        self._whole = (1 << size * size) - 1
        shape = CellShape(size, picture_size)
        self._light = self._pixels(shape.top_and_left)
        self._bevel = self._frame(shape.bevel)
        self._cursor = self._frame(shape.cursor)
        corner = (size - picture_size) // 2
        self._inks: dict[int | None, int] = {None: 0}
        for value, name in _PICTURES.items():
            picture = bitmap(f"{shape.picture_set}/{name}.xbm")
            self._inks[value] = self._pixels(picture.rectangles(corner, corner, shape.scale))

    def _pixels(self, boxes: Iterable[Rectangle]) -> int:
        size, found = self._size, 0
        for x, y, width, height in boxes:
            left, right = max(0, x), min(size, x + width)
            for row in range(max(0, y), min(size, y + height) if left < right else 0):
                found |= (1 << right) - (1 << left) << row * size
        return found

    def _frame(self, thickness: int) -> int:
        inside = self._size - 2 * thickness
        return self._whole & ~self._pixels([(thickness, thickness, inside, inside)])

    def read(self, colors: dict[bytes, int]) -> set[_Reading]:
        """All that fit a cell, given the pixels of each of its colours."""

        def color_of(part: int) -> bytes | None:
            return next((color for color, has in colors.items() if has & part == part), None)

        def stands_out(part: int, ground: bytes) -> bool:
            return bool(part) and color_of(part) not in (None, ground)

        found = set()
        for (value, ink), ground, frame in product(self._inks.items(), colors, (0, self._cursor)):
            if value and not (ink & ~frame and stands_out(ink, ground)):
                continue
            if frame and not stands_out(frame & ~ink, ground):
                continue
            rest, bevel = (part & ~ink & ~frame for part in (self._whole, self._bevel))
            rest &= ~colors[ground]
            if not bevel and not rest:
                found.add(_Reading(value, ground, bool(frame)))
            elif not rest and value not in _RAISED:
                found.add(_Reading(value or 0, ground, bool(frame)))
            elif rest and not rest & ~bevel and value in (None, *_RAISED):
                # On white or black, one side of the bevel has the colour of the ground.
                light, shadow = color_of(bevel & self._light), color_of(bevel & ~self._light)
                if light and shadow and light != shadow:
                    found.add(_Reading(value or COVERED, ground))
        return found


class TileReader:
    """Tells what cells show from their tiles (their pixels), learning the theme as it goes."""

    def __init__(self, size: int, pixel_size: int, bitmap: Callable[[str], Bitmap]) -> None:
        self._size, self._pixel_size, self._bitmap = size, pixel_size, bitmap
        self._use(SMALL_SET)

    def _use(self, picture_size: int) -> None:
        self._stencils = _Stencils(self._size, picture_size, self._bitmap)
        self._readings: dict[bytes, set[_Reading]] = {}
        self._grounds: set[bytes] = set()
        self._open_grounds: set[bytes] = set()
        self._raised_grounds: set[bytes] = set()

    def read_field(self, tiles: Sequence[bytes]) -> bytes:
        """As read(), and take the size of pictures that explains the most."""
        values = self.read(tiles)
        if UNREADABLE not in values:
            return values
        kinds, misses = list(set(tiles)), {}
        largest = min(_LARGEST_PICTURE, _MOST_CROPPED * self._size)
        for picture_size in range(SMALL_SET, largest + 1, SMALL_SET):
            self._use(picture_size)
            misses[picture_size] = self.read(kinds).count(UNREADABLE)
            if not misses[picture_size]:
                break
        else:
            self._use(min(misses, key=misses.__getitem__))
        return self.read(tiles)

    def read(self, tiles: Sequence[bytes]) -> bytes:
        """For each tile a value as in Sweep.shown, or UNREADABLE."""
        kinds = set(tiles)
        for tile in kinds.difference(self._readings):
            self._learn(tile)
        values = {tile: self._value(self._readings[tile]) for tile in kinds}
        return bytes(values[tile] for tile in tiles)

    def _value(self, readings: set[_Reading]) -> int:
        if len(readings) > 1:  # in a cropped picture, ink may pass for ground
            readings = {reading for reading in readings if reading.ground in self._grounds}
        if len(readings) != 1:
            return UNREADABLE
        (reading,) = readings
        is_raised = reading.ground in self._raised_grounds
        if reading.value is None:
            # The cursor hides a bevel, and tiny cells have none. In doubt, a cell is covered: a
            # click on an open blank does no harm, and nothing is deduced from it.
            return 0 if reading.ground in self._open_grounds and not is_raised else COVERED
        if reading.value == QUESTION and reading.is_framed and not is_raised:
            return UNREADABLE  # a hint's guess looks so, and may hide a flag
        return reading.value

    def _learn(self, tile: bytes) -> None:
        step = self._pixel_size
        pixels = [tile[at : at + step] for at in range(len(tile) - step, -1, -step)]
        readings = set()
        if len(used := set(pixels)) <= _MOST_COLORS:
            readings = self._stencils.read(
                {color: int("".join(["01"[p == color] for p in pixels]), 2) for color in used}
            )
        self._readings[tile] = readings
        for value, ground, is_framed in readings if len(readings) == 1 else ():
            self._grounds.add(ground)
            if value in (COVERED, *_RAISED) and not is_framed:
                self._raised_grounds.add(ground)
            elif value is not None and value < MINE:
                self._open_grounds.add(ground)
