"""The few signs that the many cells of a field show, each seen as the mean of its copies."""

from __future__ import annotations

from collections.abc import Sequence
from math import dist, hypot
from typing import NamedTuple

from PIL import Image, ImageFilter

from xpygames.pixels import Area
from xpygames.rules.sweep import FLAG
from xpygames.sight.looks import Look, look_of
from xpygames.sight.picture import Picture
from xpygames.sight.shapes import Shape, distances
from xpygames.sight.stills.squares import SIDE, Square

_THUMB = 10
_COPY = 0.17
"""How far apart two copies of a sign may be, as a share of its ink."""
_MOST_SIGNS = 150
_SHAPELESS = 0.55
_SAME_SHAPE = 0.22
_SAME_HUE = 0.35


class Sign(NamedTuple):
    """One digit, flag or other picture."""

    cells: list[int]
    far: dict[int, float]
    """How unlike each value of Sweep.shown it is, the likeliest first."""
    shape: Shape
    hue: tuple[float, ...]
    """The direction from the colour of the ground to that of the ink."""
    has_two_inks: bool

    def has_hue_of(self, other: Sign) -> bool:
        return dist(self.hue, other.hue) < _SAME_HUE


def find_signs(squares: Sequence[Square], rim: float, pitch: float) -> list[Sign] | None:
    """Give the signs, the commonest first, or None if they are too many for a minefield."""
    depth = min(max(round(rim * SIDE), 2), 6)
    inside = Area(depth, depth, SIDE - 2 * depth, SIDE - 2 * depth)
    if (groups := _copies(squares)) is None:
        return None
    signs: list[Sign] = []
    strongest = 0
    for cells in sorted(groups, key=len, reverse=True):
        tile = squares[cells[0]].tile
        for count, cell in enumerate(cells[1:12], 2):
            tile = Image.blend(tile, squares[cell].tile, 1 / count)
        look = _look_at(tile, inside, pitch)
        if not look.shape:
            continue
        strongest = max(strongest, contrast := _contrast(tile))
        sign = Sign(cells, distances(look.shape), look.shape, _hue(tile, look), look.has_two_inks)
        if len(cells) == 1 and contrast < strongest / 3 and min(sign.far.values()) > _SHAPELESS:
            continue  # a speck that compression has left
        if twin := next((other for other in signs if _are_twins(sign, other)), None):
            twin.cells.extend(cells)
        else:
            signs.append(sign)
    return sorted(signs, key=lambda sign: -len(sign.cells))


def _copies(squares: Sequence[Square]) -> list[list[int]] | None:
    groups: list[tuple[tuple[float, ...], list[int]]] = []
    for cell, square in enumerate(squares):
        if square.is_blank:
            continue
        small = square.tile.resize(
            (_THUMB, _THUMB), Image.Resampling.BOX, (6, 6, SIDE - 6, SIDE - 6)
        )
        pairs = zip(small.tobytes(), square.surround[:3] * _THUMB**2, strict=True)
        ink = tuple([float(level - ground) for level, ground in pairs])
        gap, cells = min(((dist(ink, first), cells) for first, cells in groups), default=(0, []))
        if cells and gap < _COPY * hypot(*ink):
            cells.append(cell)
        elif len(groups) == _MOST_SIGNS:
            return None
        else:
            groups.append((ink, [cell]))
    return [cells for _, cells in groups]


def _look_at(tile: Image.Image, inside: Area, pitch: float) -> Look:
    bands = list(tile.split())
    if pitch < SIDE * 0.75:  # enlarging has blurred it
        bands[0] = bands[0].filter(ImageFilter.UnsharpMask(SIDE / pitch, 60, 0))
    light, blue, red = (band.tobytes() for band in bands)
    return look_of(Picture((blue, light, red), SIDE), inside)


def _contrast(tile: Image.Image) -> int:
    bands = [band.tobytes() for band in tile.crop((9, 9, SIDE - 9, SIDE - 9)).split()]
    return max(max(band) - min(band) for band in bands)


def _hue(tile: Image.Image, look: Look) -> tuple[float, ...]:
    blue, light, red = look.surround[:3]
    mean = tile.resize((1, 1), Image.Resampling.BOX, (9, 8, SIDE - 9, SIDE - 8)).tobytes()
    offset = [level - ground for level, ground in zip(mean, (light, blue, red), strict=True)]
    return tuple(each / (hypot(*offset) or 1) for each in offset)


def _are_twins(one: Sign, other: Sign) -> bool:
    is_read_alike = next(iter(other.far)) in (next(iter(one.far)), FLAG)
    return is_read_alike and one.has_hue_of(other) and dist(one.shape, other.shape) < _SAME_SHAPE
