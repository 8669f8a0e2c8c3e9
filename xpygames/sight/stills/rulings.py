"""The evenly spaced lines that a picture may be ruled with, whatever its scale."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product
from math import ceil, floor, sqrt
from operator import mul
from typing import NamedTuple

from PIL import Image, ImageChops, ImageFilter

from xpygames.sight.lines import FEWEST_CELLS, SMALLEST_PITCH

Box = tuple[int, int, int, int]
"""Left, top, right and bottom."""

_LARGEST_PITCH = 130
_MOST_OBLONG = 1.6
_PAIRS_TRIED = 3
_FAINT_EDGE, _PLAIN_EDGE = 4, 14
_SHORTEST_EDGE = 6
_PHASES = 48
_BUSY = 0.4
"""A place is part of a cell's rim if it has this share of the edges of the busiest."""
_ROOTS = [round(16 * sqrt(max(0, level - 1))) for level in range(256)]


class Ruling(NamedTuple):
    """The borders of cells along one direction, in pixels with fractions."""

    start: float
    pitch: float
    rim: float
    """The share of a cell, at each end, that lines and bevels take."""

    def at(self, cells: float) -> float:
        return self.start + cells * self.pitch

    def scaled(self, factor: float) -> Ruling:
        return Ruling(self.start * factor, self.pitch * factor, self.rim)

    def between(self, first: float, last: float) -> range:
        """List the cells that lie between two places, or nearly so."""
        low, high = ((place - self.start) / self.pitch for place in (first, last))
        return range(ceil(low - 0.2), floor(high + 0.2))


def likely_rulings(grey: Image.Image) -> Iterator[tuple[Ruling, Ruling, Box]]:
    """Suggest columns and rows, and where in the picture they repeat, the likeliest first."""
    turned = _turned(grey)
    for faintest in _FAINT_EDGE, _PLAIN_EDGE:  # compression leaves faint lines of its own
        upright, level = _edges(grey, faintest), _edges(turned, faintest)
        widths, heights = _pitches(upright), _pitches(level)
        pairs = [
            (one * other * (min(width, height) / max(width, height)) ** 2, width, height)
            for (width, one), (height, other) in product(widths, heights)
            if max(width, height) <= _MOST_OBLONG * min(width, height)
        ]
        sizes = [(width, height) for _, width, height in sorted(pairs, reverse=True)[:_PAIRS_TRIED]]
        sizes[1:1] = [(side, side) for side, _ in widths[:1] + heights[:1]]
        for width, height in dict.fromkeys(sizes):
            repeats = _repeated(upright, width), _turned(_repeated(level, height))
            box = _densest_box(*repeats, width, height)
            if box and (rulings := fit_rulings(grey, box, width, height)):
                yield *rulings, box


def fit_rulings(
    grey: Image.Image, box: Box, width: float, height: float
) -> tuple[Ruling, Ruling] | None:
    """Measure the columns and rows in a box, where cells have about this size."""
    part = grey.crop(box)
    across, down = _fit(part, width, box[0]), _fit(_turned(part), height, box[1])
    return (across, down) if across and down else None


def _turned(image: Image.Image) -> Image.Image:
    return image.transpose(Image.Transpose.TRANSPOSE)


def _steps(grey: Image.Image, reach: int, length: int) -> Image.Image:
    """Give the height of upright edges that go on for a length, `reach` / 2 to their right."""
    before, sides = grey.crop((-reach, 0, grey.width - reach, grey.height)), []
    before.paste(grey.crop((0, 0, reach, grey.height)))
    for side in ImageChops.subtract(grey, before), ImageChops.subtract(before, grey):
        covered = 1
        while (step := min(covered, length - covered)) > 0:
            side = ImageChops.darker(side, side.crop((0, step, side.width, side.height + step)))
            covered += step
        sides.append(side)
    return ImageChops.lighter(*sides)


def _edges(grey: Image.Image, faintest: int) -> Image.Image:
    steps = _steps(grey.filter(ImageFilter.BoxBlur((0, 1))), 2, _SHORTEST_EDGE)
    return steps.point([255 * (level >= faintest) for level in range(256)], "1")


def _pitches(edges: Image.Image) -> list[tuple[int, float]]:
    """Find the distances at which edges repeat, and how well."""
    bits = int.from_bytes(edges.tobytes())
    largest = min(_LARGEST_PITCH, edges.width // FEWEST_CELLS + 1)
    counts = [(bits & bits >> shift).bit_count() for shift in range(2 * largest + 3)]
    peaks: dict[int, float] = {}
    for pitch in range(SMALLEST_PITCH, largest + 1):
        if counts[pitch - 1] <= counts[pitch] > counts[pitch + 1]:
            usual = sum(counts[pitch - pitch // 2 :][:pitch]) / pitch
            again = max(counts[2 * pitch - 1 : 2 * pitch + 2])
            if (height := min(counts[pitch], 1.2 * again) - usual) > 0:
                peaks[pitch] = height
    for pitch, other in product(sorted(peaks), repeat=2):
        times = round(other / pitch)
        if times > 1 and abs(other / times - pitch) < 1 and peaks[pitch] > peaks[other] / 2:
            peaks[other] = min(peaks[other], peaks[pitch] * 0.7)  # it is only an echo
    return sorted(peaks.items(), key=lambda peak: -peak[1])[:5]


def _repeated(edges: Image.Image, pitch: int) -> Image.Image:
    """Keep the edges that come again a cell away, and are too long for the grain of a photo."""
    for _ in range(_SHORTEST_EDGE, pitch * 2 // 5 - 2, 3):
        edges = ImageChops.logical_and(edges, ImageChops.offset(edges, 0, 3))
    left, right = (ImageChops.offset(edges, shift, 0) for shift in (pitch, -pitch))
    return ImageChops.logical_and(edges, ImageChops.logical_or(left, right)).convert("L")


def _densest_box(upright: Image.Image, level: Image.Image, width: int, height: int) -> Box | None:
    """Find the largest patch in which edges of both directions repeat."""
    both = ImageChops.darker(upright.reduce((width, height)), level.reduce((width, height)))
    least = 70 / max(width, height)
    left = {divmod(at, both.width) for at, share in enumerate(both.tobytes()) if share >= least}
    largest: list[tuple[int, int]] = []
    while len(left) > len(largest):
        patch = [left.pop()]
        for y, x in patch:
            near = left.intersection(product((y - 1, y, y + 1), (x - 1, x, x + 1)))
            left -= near
            patch += near
        largest = max(largest, patch, key=len)
    if len(largest) < 2 * FEWEST_CELLS:
        return None
    ys, xs = zip(*largest, strict=True)
    right, bottom = (max(xs) + 1) * width, (max(ys) + 1) * height
    return min(xs) * width, min(ys) * height, min(right, upright.width), min(bottom, upright.height)


def _fit(grey: Image.Image, rough: float, offset: int) -> Ruling | None:
    count, reach = int(grey.width / rough), max(1, round(rough / 20))
    if count < FEWEST_CELLS - 1:
        return None
    grey = grey.filter(ImageFilter.BoxBlur((0, 1)))
    # The longest edges are no part of a digit, but round cells have none.
    short, long = (_steps(grey, reach, round(rough * share)).point(_ROOTS) for share in (0.4, 0.8))
    profile = (
        Image.blend(short, long, 0.7).convert("F").resize((grey.width, 1), Image.Resampling.BOX)
    )

    def folded(pitch: float) -> list[float]:
        way = pitch / _PHASES, pitch, -pitch / 2, 0, 0, 0.5
        size = _PHASES, count + 1
        cells = profile.transform(size, Image.Transform.AFFINE, way, Image.Resampling.BILINEAR)
        return list(
            memoryview(cells.resize((_PHASES, 1), Image.Resampling.BOX).tobytes()).cast("f")
        )

    def contrast(pitch: float) -> float:
        levels = folded(pitch)
        return float(sum(map(mul, levels, levels)) - sum(levels) ** 2 / _PHASES)

    pitch = max((rough + step / (8 * count) for step in range(-9 * count, 9 * count)), key=contrast)
    levels = folded(pitch)
    limit = min(levels) + _BUSY * (max(levels) - min(levels))
    is_busy = bytes(level >= limit for level in levels)
    first = is_busy.index(1)
    is_busy = is_busy[first:] + is_busy[:first]
    *_, other, calm = sorted(is_busy.split(b"\1"), key=len)
    if len(calm) < _PHASES / 3 or len(other) > 0.7 * len(calm):
        return None
    middle = (first + is_busy.find(calm) + len(calm) / 2) / _PHASES
    start = offset + (middle - 0.5) * pitch - reach / 2
    return Ruling(start, pitch, (1 - len(calm) / _PHASES) / 2)
