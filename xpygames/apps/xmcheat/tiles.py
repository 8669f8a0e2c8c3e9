"""From a cell's pixels to what it shows. Only shapes count, so any colours will do.

A set of pixels is an int, with bit y * size + x for each. Every pixel of a cell must fit:
in a smooth picture, those that have equally much ink must have one colour.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from itertools import product
from typing import NamedTuple

from xpygames.rules.board import MINE
from xpygames.rules.sweep import COVERED, FATAL, FLAG, QUESTION, WRONG_FLAG
from xpygames.ui.cellshape import CellShape
from xpygames.xt.bitmap import Bitmap, Rectangle
from xpygames.xt.color import SOLID

UNREADABLE = 255

_PICTURES = {number: f"digit{number}" for number in range(1, 9)} | {
    MINE: "mine",
    FATAL: "explosion",
    FLAG: "flag",
    QUESTION: "question",
    WRONG_FLAG: "wrong",
}
_RAISED = (FLAG, QUESTION, WRONG_FLAG)
_MOST_COLORS = 3 + SOLID
"""The ground, two for a bevel, and the shades of one ink."""


class _Reading(NamedTuple):
    """One way to explain a cell's pixels: a value, a background, and the cursor or none."""

    value: int | None
    """None for a blank cell with no sign of whether it is raised."""
    ground: bytes
    is_framed: bool = False


class _Ink(NamedTuple):
    """The pixels of one picture."""

    touched: int = 0
    darkest: int = 0
    shades: Sequence[int] = ()
    """Its soft edges, a set for each amount of ink."""


class _Stencils:
    """The shapes in a cell of one size, with pictures of one size."""

    def __init__(self, shape: CellShape, bitmap: Callable[[str], Bitmap]) -> None:
        self._size = size = shape.size
        self._whole = (1 << size * size) - 1
        self._light = self._pixels(shape.top_and_left)
        self._bevel = self._frame(shape.bevel)
        self._cursor = self._frame(shape.cursor)
        self._inks: dict[int | None, _Ink] = {None: _Ink()}
        for value, name in _PICTURES.items():
            self._inks[value] = self._ink(shape.picture(name, bitmap))

    def _ink(self, picture: Bitmap) -> _Ink:
        x, y = ((self._size - side) // 2 for side in (picture.width, picture.height))
        levels = [self._pixels(runs) for _, runs in sorted(picture.shades(x, y).items())]
        *soft, darkest = list(filter(None, levels)) or [0]
        # On a screen with a palette, a frame shows through the faintest shades.
        inner = [shade & ~self._cursor & ~self._bevel for shade in soft]
        return _Ink(sum(levels), darkest, inner)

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
        inks = [each for each in self._inks.items() if all(map(color_of, each[1].shades))]
        for (value, (ink, darkest, _)), ground, frame in product(inks, colors, (0, self._cursor)):
            if value and not (ink & ~frame and stands_out(darkest, ground)):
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
        self._pixel_size, self._bitmap = pixel_size, bitmap
        self._shapes = CellShape.possible(size)
        self._colors: dict[bytes, dict[bytes, int]] = {}
        self._use(self._shapes[0])

    def _use(self, shape: CellShape) -> None:
        self._stencils = _Stencils(shape, self._bitmap)
        self._readings: dict[bytes, set[_Reading]] = {}
        self._grounds: set[bytes] = set()
        self._open_grounds: set[bytes] = set()
        self._raised_grounds: set[bytes] = set()

    def read_field(self, tiles: Sequence[bytes]) -> bytes:
        """Read the tiles with the size of pictures that explains the most of them."""
        values = self.read(tiles)
        if UNREADABLE not in values:
            return values
        kinds, misses = list(set(tiles)), {}
        for shape in self._shapes:
            self._use(shape)
            misses[shape] = self.read(kinds).count(UNREADABLE)
            if not misses[shape]:
                break
        else:
            self._use(min(misses, key=misses.__getitem__))
        return self.read(tiles)

    def read(self, tiles: Sequence[bytes]) -> bytes:
        """Give each tile a value as in Sweep.shown, or UNREADABLE."""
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

    def _split(self, tile: bytes) -> dict[bytes, int]:
        """The pixels of each colour, or nothing if there are more colours than a cell has."""
        step = self._pixel_size
        pixels = [tile[at : at + step] for at in range(len(tile) - step, -1, -step)]
        numbers = {color: number for number, color in enumerate(set(pixels))}
        if len(numbers) > _MOST_COLORS:
            return {}
        numbered = bytes(map(numbers.__getitem__, pixels))
        return {
            color: int(numbered.translate((b"0" * number + b"1").ljust(256, b"0")), 2)
            for color, number in numbers.items()
        }

    def _learn(self, tile: bytes) -> None:
        if tile not in self._colors:
            self._colors[tile] = self._split(tile)
        self._readings[tile] = readings = self._stencils.read(self._colors[tile])
        for value, ground, is_framed in readings if len(readings) == 1 else ():
            self._grounds.add(ground)
            if value in (COVERED, *_RAISED) and not is_framed:
                self._raised_grounds.add(ground)
            elif value is not None and value < MINE:
                self._open_grounds.add(ground)
