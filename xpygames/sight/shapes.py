"""Which sign some ink is, whatever its font, size and weight.

A shape is described by how much of its outline faces each of eight ways in each part of its box.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from math import atan2, dist, hypot, pi, sqrt
from operator import mul

from xpygames.sight.outlines import SHEET_WIDTH, drawings
from xpygames.sight.picture import bits_from

Shape = tuple[float, ...]
"""A point. Like shapes are near one another, and quite unlike ones about 1 apart."""

_SIDE = 14
"""Of the square to which ink is scaled."""
_ZONES, _WAYS = 4, 8
_FULL_WIDTH = 0.55
"""Ink that is narrower than this share of its height stays narrow, or a bar would be a block."""
_SMALL = 13
"""Ink of fewer rows is enlarged first. Its edge is taken to lie at this share of its strength:"""
_EDGE = 0.33
_CRISP, _SHARPEN = 1.2, 0.15
_HOLE = 0.15
"""How far apart a hole alone sets two shapes."""
_IS_SOLID = bytes(value >= 128 for value in range(256))


def shape_of(ink: bytes, width: int) -> Shape:
    """`ink` has rows of `width` pixels, from 0 for the ground to 255. Some must be above half."""
    rows = [ink[start : start + width] for start in range(0, len(ink), width)]
    if sum(max(row) >= 128 for row in rows) < _SMALL:
        rows = _enlarged(rows)
    solid = [row.translate(_IS_SOLID) for row in rows]
    inked = [y for y, row in enumerate(solid) if 1 in row]
    left = min(solid[y].find(1) for y in inked)
    right = max(solid[y].rfind(1) for y in inked) + 1
    rows = [row[left:right] for row in rows[inked[0] : inked[-1] + 1]]
    share = min(1, (right - left) / len(rows) / _FULL_WIDTH)
    across, down = _scaling(right - left, round(share, 2)), _scaling(len(rows), 1)
    columns = [[sum(map(mul, weights, row[at:])) for row in rows] for at, weights in across]
    square = [[sum(map(mul, weights, each[at:])) for each in columns] for at, weights in down]
    return (*_outline_of(square), *_holes_in([row.translate(_IS_SOLID) for row in rows]))


def _enlarged(rows: list[bytes]) -> list[bytes]:
    """Three times as large and with crisp edges, which the greys of a small sign hint at."""
    lines: list[Sequence[float]] = list(rows)
    for _ in range(2):
        lines = list(zip(*map(_enlarged_line, lines), strict=True))
    edge = _EDGE * max(map(max, lines))
    return [bytes([min(255, max(0, int(128 + _CRISP * (v - edge)))) for v in row]) for row in lines]


def _enlarged_line(line: Sequence[float]) -> list[float]:
    line = [0, 0, *line, 0, 0]
    triples = zip(line, line[1:], line[2:], strict=False)
    sharp = [here + _SHARPEN * (2 * here - before - after) for before, here, after in triples]
    return [one + (other - one) * step / 3 for one, other in pairwise(sharp) for step in range(3)]


def _holes_in(rows: list[bytes]) -> tuple[float, float]:
    """Whether ink encloses some ground in its upper half, and in its lower."""
    width = len(rows[0]) + 2
    plane = b"".join(b"\0" + row + b"\0" for row in (bytes(width - 2), *rows, bytes(width - 2)))
    ground = ~bits_from(plane, 1) & (1 << len(plane)) - 1
    outside, before = 1, 0
    while outside != before:
        before = outside
        outside |= (outside << 1 | outside >> 1 | outside << width | outside >> width) & ground
    holes = ground & ~outside
    lower = holes >> len(plane) // width // 2 * width
    counts = (holes.bit_count() - lower.bit_count(), lower.bit_count())
    upper_hole, lower_hole = (_HOLE * (4 * count > sum(counts)) for count in counts)
    return upper_hole, lower_hole


@cache
def _scaling(length: int, share: float) -> list[tuple[int, list[float]]]:
    """Give each new pixel the first old one that goes into it, and the weights from there on.

    The old pixels fill `share` of the side, and two more new ones lie outside at each end.
    """
    step = length / (_SIDE * share)
    reach = max(1.0, 1.3 * step)
    scaling = []
    for new in range(-2, _SIDE + 2):
        middle = length / 2 + (new + 0.5 - _SIDE / 2) * step - 0.5
        near = range(int(middle - reach) - 1, int(middle + reach) + 2)
        weights = {old: max(0, 1 - abs(old - middle) / reach) for old in near}
        inside = [old for old in near if weights[old] and 0 <= old < length]
        total = sum(weights.values())
        scaling.append((min(inside, default=0), [weights[old] / total for old in inside]))
    return scaling


@cache
def _zone_weights() -> list[list[float]]:
    """Say how much each pixel counts in each zone along one side."""
    places = [(pixel - 0.5) / _SIDE * _ZONES - 0.5 for pixel in range(_SIDE + 2)]
    places = [min(max(place, 0), _ZONES - 1) for place in places]
    return [[max(0, 1 - abs(place - zone)) for place in places] for zone in range(_ZONES)]


def _outline_of(square: list[list[float]]) -> Shape:
    zones = _zone_weights()
    counts_in = [[(z, w[y]) for z, w in enumerate(zones) if w[y]] for y in range(_SIDE + 2)]
    sums = [[0.0] * (_SIDE + 2) for _ in range(_ZONES * _WAYS)]
    for y, (above, row, below) in enumerate(zip(square, square[1:], square[2:], strict=False)):
        for x in range(_SIDE + 2):
            across, down = row[x + 2] - row[x], below[x + 1] - above[x + 1]
            if (strength := hypot(across, down)) > 8:
                whole, part = divmod(atan2(down, across) / (2 * pi) * _WAYS, 1)
                way, next_way = int(whole) % _WAYS, int(whole + 1) % _WAYS
                for zone, weight in counts_in[y]:
                    sums[zone * _WAYS + way][x] += weight * strength * (1 - part)
                    sums[zone * _WAYS + next_way][x] += weight * strength * part
    roots = [sqrt(sum(map(mul, weights, row))) for row in sums for weights in zones]
    length = hypot(*roots) or 1
    return tuple(root / length for root in roots)


@cache
def _models() -> list[tuple[int, Shape]]:
    return [(value, shape_of(ink, SHEET_WIDTH)) for value, ink in drawings()]


def distances(shape: Shape) -> dict[int, float]:
    """How unlike each sign this is, the likeliest first. Signs are the values of Sweep.shown."""
    found: dict[int, float] = {}
    for distance, value in sorted((dist(shape, model), value) for value, model in _models()):
        found.setdefault(value, distance)
    return found
