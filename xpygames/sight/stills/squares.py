"""The squares of a ruled picture, and which of them make up the field."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from itertools import product
from math import dist
from statistics import median
from typing import NamedTuple

from PIL import Image, ImageChops, ImageFilter

from xpygames.pixels import Area
from xpygames.sight.lattice import framed_block
from xpygames.sight.lines import FEWEST_CELLS
from xpygames.sight.looks import Surround, ring_of
from xpygames.sight.stills.rulings import Box, Ruling

SIDE = 32
"""Of a tile, to which each square is scaled."""
_CORE = (9, 9, SIDE - 9, SIDE - 9)
_RINGS = [Area(depth, depth, SIDE - 2 * depth, SIDE - 2 * depth) for depth in (7, 5, 4, 3)]
_NOISE = 14
_FAINTEST_BORDER = 3
_SAME_GROUND, _SAME_SURROUND, _OTHER_GROUND = 8, 10, 24
_BAND = 16
_COPY = 90
"""The distance between the pixels of two copies of a sign."""
_PURE, _TIDY, _SPOTLESS = 0.6, 0.8, 0.93
_MOST, _MANY = 0.75, 0.5
"""A line with the first share of cells is part of the field. With the second it is unclear."""
_Place = tuple[int, int]


class Square(NamedTuple):
    """A place where a cell may be."""

    tile: Image.Image
    """In YCbCr."""
    surround: Surround
    """The colour of its ground, and how much brighter each of its four rims is."""
    purity: float
    """How much of the way around its middle has the colour of the ground."""
    is_blank: bool


class Sheet:
    """A picture in YCbCr, cut into squares. A place is a row and a column."""

    def __init__(self, image: Image.Image, across: Ruling, down: Ruling) -> None:
        self._image, self.across, self.down = image, across, down
        self._rows, self._columns = down.between(0, image.height), across.between(0, image.width)
        self.square, self._border = cache(self._square), cache(self._measure_border)
        self._least_border = 0.0
        self._bare_grounds: set[Surround] = set()
        """The grounds of open cells, if these have no lines between them."""

    def field_near(self, box: Box) -> tuple[range, range] | None:
        """Find the rows and columns of the field, unless it is unclear where that ends."""
        rows, columns = self.down.between(box[1], box[3]), self.across.between(box[0], box[2])
        if not (rows and columns):
            return None
        sample = list(product(rows[:: len(rows) // 9 + 1], columns[:: len(columns) // 9 + 1]))
        usual = median(sorted(self._borders(place))[1] for place in sample)
        self._least_border = min(max(_FAINTEST_BORDER, usual / 8), 2 * _FAINTEST_BORDER)
        tidy = (p for p in sample if self.square(p).is_blank or self.square(p).purity >= _TIDY)
        if sum(map(self._is_framed, tidy)) < len(sample) / 8:
            return None
        self._find_bare_grounds(*self._around(rows, columns))
        found = framed_block([[self._is_framed((y, x)) for x in columns] for y in rows])
        if not all(found):
            return None
        rows, columns = (
            rows[found[0].start : found[0].stop],
            columns[found[1].start : found[1].stop],
        )
        before = None
        while before != (rows, columns):
            before = rows, columns
            rows, is_row_unclear = self._widened(rows, columns, is_rows=True)
            columns, is_column_unclear = self._widened(columns, rows, is_rows=False)
        if is_row_unclear or is_column_unclear or min(len(rows), len(columns)) < FEWEST_CELLS:
            return None
        return None if self._goes_on(rows, columns) else (rows, columns)

    def _around(self, rows: range, columns: range) -> tuple[list[int], list[int]]:
        """Add two lines at each side, where the picture has them."""
        return (
            [y for y in self._rows if rows.start - 2 <= y < rows.stop + 2],
            [x for x in self._columns if columns.start - 2 <= x < columns.stop + 2],
        )

    def _goes_on(self, rows: range, columns: range) -> bool:
        """Say whether signs of a block come again just outside it, so that it is not the whole."""
        inside: list[bytes] = []
        outside: list[bytes] = []
        for y, x in product(*self._around(rows, columns)):
            if not (square := self.square((y, x))).is_blank:
                thumb = square.tile.crop(_CORE).reduce(2).tobytes()
                (inside if y in rows and x in columns else outside).append(thumb)
        copies = sum(any(dist(one, other) < _COPY for other in inside) for one in outside)
        return copies > 1

    def _find_bare_grounds(self, rows: list[int], columns: list[int]) -> None:
        signs = [place for place in product(rows, columns) if not self.square(place).is_blank]
        bare = [
            (place[0], self.square(place).surround[:3])
            for place in signs
            if self.square(place).purity >= _SPOTLESS and not self._is_framed(place)
        ]
        # The letters of a caption are bare too, but they keep to a row that has no blank cells.
        ruled = {y for y in rows if any(self._is_blank_cell((y, x)) for x in columns)}
        bare = [(y, ground) for y, ground in bare if y in ruled]
        if len(bare) > sum(map(self._is_framed, signs)) / 8:
            self._bare_grounds = {
                ground
                for y, ground in bare
                if any(row != y and dist(ground, other) <= _SAME_GROUND for row, other in bare)
            }

    def _is_blank_cell(self, place: _Place) -> bool:
        return self.square(place).is_blank and self._is_framed(place)

    def _part(
        self, size: tuple[int, int], top: float, left: float, bottom: float, right: float
    ) -> Image.Image:
        image, x, y = self._image, self.across.at, self.down.at
        box = (
            max(0, x(left)),
            max(0, y(top)),
            min(image.width, x(right)),
            min(image.height, y(bottom)),
        )
        way = Image.Resampling.BICUBIC if size == (SIDE, SIDE) else Image.Resampling.BOX
        return image.resize(size, way, box)

    def _square(self, place: _Place) -> Square:
        row, column = place
        tile = self._part((SIDE, SIDE), row, column, row + 1, column + 1)
        planes = [band.tobytes() for band in tile.split()]
        noise = max(_NOISE, (max(planes[0]) - min(planes[0])) // 6)  # strong edges ring
        purity, ring = max(
            ((_purity(ring_of(planes[0], SIDE, ring), noise), ring) for ring in _RINGS),
            key=lambda pair: pair[0],
        )
        ground = [_middle(ring_of(plane, SIDE, ring)) for plane in planes]
        rims = (_middle_of_sums(lines) - ground[0] for lines in _rims(planes[0]))
        core = Image.frombytes("RGB", tile.size, tile.tobytes()).crop(_CORE)  # for the filter
        detail = ImageChops.difference(core, core.filter(ImageFilter.BoxBlur(5))).tobytes()
        is_blank = not detail.translate(None, _near(0, _NOISE))  # a gradient is no detail
        return Square(tile, (*ground, *rims), max(purity, _PURE * is_blank), is_blank)

    def _measure_border(self, place: _Place, is_left: bool) -> int:
        """Give the contrast that goes all along the left or upper border of a square."""
        y, x = place
        ruling, line, size = (
            (self.across, x, self._image.width) if is_left else (self.down, y, self._image.height)
        )
        if min(ruling.at(line), size - ruling.at(line)) < ruling.pitch / 8:
            return 255  # the picture may have been cut there
        rim = min(ruling.rim, 0.15) + 1 / ruling.pitch
        if is_left:
            band = self._part((_BAND, 2), y + 0.25, x - rim, y + 0.75, x + rim)
        else:
            band = self._part((2, _BAND), y - rim, x + 0.25, y + rim, x + 0.75).transpose(
                Image.Transpose.TRANSPOSE
            )
        levels = band.tobytes()
        halves = levels[: 3 * _BAND], levels[3 * _BAND :]
        return min(max(max(half[n::3]) - min(half[n::3]) for n in range(3)) for half in halves)

    def _borders(self, place: _Place) -> list[int]:
        y, x = place
        sides = (place, True), ((y, x + 1), True), (place, False), ((y + 1, x), False)
        return [self._border(*side) for side in sides]

    def _is_framed(self, place: _Place) -> bool:
        sides = sum(border >= self._least_border for border in self._borders(place))
        return sides >= 3 and self.square(place).purity >= _PURE

    def _widened(self, lines: range, along: range, is_rows: bool) -> tuple[range, bool]:
        """Add the rows (or columns) of cells at both ends, and say whether the next is unclear."""

        def places(line: int) -> list[_Place]:
            return [(line, n) if is_rows else (n, line) for n in along]

        ends, is_unclear = [], False
        known = {self.square(place).surround for line in lines for place in places(line)}
        for end, step in (lines[0], -1), (lines[-1], 1):
            line = end
            while (line := line + step) in (self._rows if is_rows else self._columns):
                pairs = zip(places(line - step), places(line), strict=True)
                cells = [place for cell, place in pairs if self._may_follow(cell, place, known)]
                signs = sum(not self.square(place).is_blank for place in cells)
                strays = sum(not self.square(place).is_blank for place in places(line)) - signs
                divided = sum(self._has_border(place, is_rows) for place in cells[1:])
                gaps = len(along) - len(cells) - strays
                is_loose = gaps > 1 and not any(map(self._is_blank_cell, places(line)))
                if is_loose or (strays > signs and divided < len(along) / 2):
                    break  # a caption
                has_proof = signs > 0 or divided > len(along) / 3
                if len(cells) < (_MOST if has_proof else 1) * len(along):
                    is_unclear |= len(cells) > _MANY * len(along) and has_proof
                    break
                # A bare line may be a margin, unless it is closed at its far side.
                beyond = (self._has_border(p, not is_rows) for p in places(line + (step > 0)))
                if has_proof or (self._bare_grounds and all(beyond)):
                    end = line
            is_unclear |= line != end + step and not self._bare_grounds
            ends.append(end)
        return range(ends[0], ends[1] + 1), is_unclear

    def _has_border(self, place: _Place, is_left: bool) -> bool:
        return self._border(place, is_left) >= self._least_border

    def _may_follow(self, cell: _Place, place: _Place, known: set[Surround]) -> bool:
        """Say whether the square beside a cell can be one too, in a field with these surrounds."""
        inner, square = self.square(cell), self.square(place)
        surround, ground = square.surround, square.surround[:3]
        sides = sum(border >= self._least_border for border in self._borders(place))
        if sides == 4 and square.purity >= _PURE:
            return True
        if square.is_blank and inner.is_blank and dist(ground, inner.surround[:3]) > _OTHER_GROUND:
            return False  # an open blank touches no covered one
        is_tidy = square.is_blank or square.purity >= _TIDY
        if (
            sides >= 3
            and is_tidy
            and any(dist(ground, each[:3]) <= 2 * _SAME_GROUND for each in known)
        ):
            return True
        if sides >= 2 and is_tidy and any(dist(surround, each) <= _SAME_SURROUND for each in known):
            return True
        if (
            square.is_blank
            and inner.is_blank
            and dist(surround, inner.surround) <= _SAME_SURROUND / 2
        ):
            return True
        gaps = (dist(ground, each) for each in self._bare_grounds)
        return square.purity >= _SPOTLESS and any(gap <= _SAME_GROUND for gap in gaps)


def _middle(levels: bytes) -> int:
    return sorted(levels)[len(levels) // 2]


def _purity(ring: bytes, noise: int) -> float:
    usual = _middle(ring)
    return 1 - len(ring.translate(None, _near(usual, noise))) / len(ring)


def _near(level: int, noise: int) -> bytes:
    return bytes(range(max(0, level - noise), min(255, level + noise) + 1))


def _rims(plane: bytes) -> Iterator[list[bytes]]:
    """Give the outermost lines of pixels at each side, without the corners."""
    for lines in range(1, 4), range(SIDE - 4, SIDE - 1):
        yield [plane[x::SIDE][6:-6] for x in lines]
        yield [plane[y * SIDE : (y + 1) * SIDE][6:-6] for y in lines]


def _middle_of_sums(lines: list[bytes]) -> int:
    return sum(map(_middle, lines)) // len(lines)
