"""What one tile looks like: the ink in its middle, and what surrounds that."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from math import dist
from operator import lt, ne, sub
from typing import NamedTuple

from xpygames.pixels import Area, cut
from xpygames.sight.picture import Picture, bits_from, digits_of
from xpygames.sight.shapes import Shape, shape_of

Surround = tuple[int, ...]
"""The red, green and blue of the ground, and how bright each of the four rims is beside it."""

ALIKE = 6
"""The unlikeness up to which two surrounds are of one kind."""
NEARLY_ALIKE = 2 * ALIKE

_FAINTEST_INK = 24
_SMALLEST_SIGN = 5
_STIPPLED = 0.4
"""The share of pixels that differ from the next one, and not from the one after that."""
_OTHER_HUE = 0.45


class Look(NamedTuple):
    """What a tile shows, apart from its exact pixels."""

    surround: Surround
    shape: Shape | None = None
    """None for a tile with nothing in its middle."""
    has_two_inks: bool = False
    is_tidy: bool = True
    """Whether all its ink is one sign near the middle, as in a cell and not in a caption."""


def unlikeness(one: Surround, other: Surround) -> int:
    return int(max(map(abs, map(sub, one, other))))


def look_of(tile: Picture, inside: Area) -> Look:
    """`inside` is the part of a tile that is free of lines and bevels."""
    width, height = tile.width, tile.height
    if _is_stippled(cut(tile.grey(), width, inside)):
        tile = tile.blurred()
    core = _shrunk(inside, inside.width // 4, inside.height // 4)
    clear = _shrunk(inside, inside.width // 6, inside.height // 6)
    ground, face = _ground(tile, inside)
    strength = _gaps(tile.planes, ground)
    within, middle = _pixels(face, width), cut(strength, width, core)
    if _sharpest_step(middle, core.width) < _FAINTEST_INK:
        is_plain = _sharpest_step(cut(strength, width, clear), clear.width) < _FAINTEST_INK
        return Look(_surround(tile, inside, ground, 0), is_tidy=is_plain)
    full = max(middle)
    ink = bits_from(strength, max(_FAINTEST_INK // 2, round(full * 0.4)))
    sign = _spread(
        ink & within & _pixels(_column_through(core, inside), width), ink & within, width
    )
    # A large sign goes on beyond the ring, in its own colour. Bevels and lines have others.
    strongest = middle.index(full)
    color = [cut(plane, width, core)[strongest] for plane in tile.planes]
    is_inked = bits_from(bytes(map(lt, _gaps(tile.planes, color), strength)), 1)
    whole = _spread(sign, sign | ink & is_inked, width)
    at_rim = whole & ~_pixels(_shrunk(Area(0, 0, width, height), 1, 1), width)
    if at_rim.bit_count() < min(width, height) * 3 // 4:  # or else it has met a line
        sign = whole
    halo = _grown(sign, width)
    surround = _surround(tile, inside, ground, halo)
    mask = digits_of(halo & (sign | ~(ink & is_inked)), len(strength))
    scaled = strength.translate(bytes(min(255, 255 * value // full) for value in range(256)))
    own = bytes([value if bit == 49 else 0 for value, bit in zip(scaled, mask, strict=True)])
    solid = [at for at, value in enumerate(own) if value >= 160]
    if not solid:
        return Look(surround, is_tidy=False)
    is_tidy = not ink & _pixels(clear, width) & ~sign and sign.bit_count() >= _SMALLEST_SIGN
    return Look(surround, shape_of(own, width), _has_two_inks(tile, ground, solid), is_tidy)


def _is_stippled(grey: bytes) -> bool:
    flips = sum(map(ne, grey, grey[1:])) - sum(map(ne, grey, grey[2:]))
    return flips > _STIPPLED * len(grey)


def _shrunk(box: Area, across: int, down: int) -> Area:
    return Area(box.x + across, box.y + down, box.width - 2 * across, box.height - 2 * down)


def _column_through(core: Area, inside: Area) -> Area:
    """Where the parts of a sign may lie, such as the dot of a question mark."""
    tall = _shrunk(inside, 0, inside.height // 8)
    return Area(core.x, tall.y, core.width, tall.height)


def _ground(tile: Picture, inside: Area) -> tuple[list[int], Area]:
    """The colour around the sign, and the ring where it is purest, between bevel and sign."""
    deepest = min(inside.width, inside.height) // 4
    best, found = -1.0, ([0, 0, 0], inside)
    for depth in range(0, deepest + 1, deepest // 6 + 1):
        box = _shrunk(inside, depth, depth)
        rings = [ring_of(plane, tile.width, box) for plane in tile.planes]
        color = [sorted(ring)[len(ring) // 2] for ring in rings]
        purity = sum(gap < _FAINTEST_INK for gap in _gaps(rings, color)) / len(rings[0])
        if purity >= best:
            best, found = purity, (color, box)
    return found


def ring_of(plane: bytes, width: int, box: Area) -> bytes:
    first, last = box.y * width + box.x, (box.y + box.height - 1) * width + box.x
    right = box.width - 1
    rows = plane[first : first + box.width] + plane[last : last + box.width]
    return rows + plane[first:last:width] + plane[first + right : last + right : width]


def _gaps(planes: Sequence[bytes], color: list[int]) -> bytes:
    """How far each pixel is from a colour."""
    pairs = zip(planes, color, strict=True)
    return bytes(map(max, *(plane.translate(_gap_from(level)) for plane, level in pairs)))


@cache
def _gap_from(level: int) -> bytes:
    return bytes(abs(value - level) for value in range(256))


def _sharpest_step(plane: bytes, width: int) -> int:
    """Ink has edges, which a gradient has not."""
    rows = (plane[start : start + width] for start in range(0, len(plane), width))
    return max(max(map(abs, map(sub, row, row[2:])), default=0) for row in rows)


@cache
def _pixels(box: Area, width: int) -> int:
    row = (1 << box.width) - 1 << box.x
    return sum(row << y * width for y in range(box.y, box.y + box.height))


def _grown(pixels: int, width: int) -> int:
    pixels |= pixels << 1 | pixels >> 1
    return pixels | pixels << width | pixels >> width


def _spread(seeds: int, ink: int, width: int) -> int:
    """The ink that hangs together with the seeds."""
    while (more := _grown(seeds, width) & ink) != seeds:
        seeds = more
    return seeds


def _surround(tile: Picture, inside: Area, ground: list[int], sign: int) -> Surround:
    width, height, grey = tile.width, tile.height, tile.grey()
    is_sign = digits_of(sign, len(grey))
    deep = max(2, min(inside.x, inside.y) + 1)
    x, y = width // 4, height // 4
    rims = (
        *(Area(left, y, deep, height - 2 * y) for left in (0, width - deep)),
        *(Area(x, top, width - 2 * x, deep) for top in (0, height - deep)),
    )
    level, lights = (ground[0] + 2 * ground[1] + ground[2]) // 4, []
    for rim in rims:
        pixels = zip(cut(grey, width, rim), cut(is_sign, width, rim), strict=True)
        light = sum(value - level for value, bit in pixels if bit == 48)
        # Halved, since a rim also holds a little of the next cell.
        lights.append(light // (2 * rim.width * rim.height))
    return (*ground, *lights)


def _has_two_inks(tile: Picture, ground: list[int], solid: list[int]) -> bool:
    """A digit has one colour, and its soft edges lie between that and the ground."""
    red, green, blue = tile.planes
    hues = []
    for at in solid:
        offset = (red[at] - ground[0], green[at] - ground[1], blue[at] - ground[2])
        length = dist(offset, (0, 0, 0))
        hues.append([each / length for each in offset])
    usual = [sorted(each)[len(hues) // 2] for each in zip(*hues, strict=True)]
    return sum(dist(hue, usual) > _OTHER_HUE for hue in hues) > len(hues) // 4
