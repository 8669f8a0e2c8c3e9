"""Bitmaps at any size: smooth curves, crisp straight edges and even strokes. No X is needed."""

from bisect import bisect
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import accumulate
from math import ceil, floor

from xpygames.xt.color import SOLID
from xpygames.xt.drawing.tracing import Run, borders, curves

Pixels = tuple[tuple[int, ...], bytes]
"""A picture as the `rows` and the `coverage` of a Bitmap."""

_LARGEST_TRACED = 96 * 96
# In pixels of the original. The first two grow with a picture that is larger than the third.
_SHORTEST_EDGE = 3
_WIDEST_STROKE = 6
_USUAL_SIDE = 32
_AS_BITS = bytes(b"01"[2 * level > SOLID] for level in range(256))


@lru_cache(maxsize=128)
def smooth(rows: tuple[int, ...], old_width: int, width: int, height: int) -> Pixels:
    """Redraw the rows of a bitmap at another size."""
    across, down = width / old_width, height / len(rows)
    if old_width * len(rows) > _LARGEST_TRACED:
        return _sampled(rows, old_width, width, height)
    traced = borders(rows)
    unit = max(1, max(old_width, len(rows)) / _USUAL_SIDE)
    runs = [run for each in traced for run in _straight(each, _SHORTEST_EDGE * unit)]
    to_x = _fitted(_edges(runs, 1, _WIDEST_STROKE * unit), old_width, across)
    to_y = _fitted(_edges(runs, 1j, _WIDEST_STROKE * unit), len(rows), down)
    # At half the size or less, stairs are too fine to show, and smoothing them only costs time.
    is_fine = max(across, down) <= 0.5
    shapes = [[run.start for run in each] for each in traced] if is_fine else curves(rows)
    polygons = ([complex(to_x(p.real), to_y(p.imag)) for p in each] for each in shapes)
    return filled(polygons, width, height)


def _sampled(rows: tuple[int, ...], old_width: int, width: int, height: int) -> Pixels:
    """Resize by the nearest pixel. A large picture looks fine so, and would be slow to trace."""
    columns = [x * old_width // width for x in reversed(range(width))]
    lines = (f"{row:0{old_width}b}"[::-1] for row in rows)
    wide = [int("".join(map(line.__getitem__, columns)), 2) for line in lines]
    return tuple(wide[y * len(rows) // height] for y in range(height)), b""


def _straight(runs: list[Run], shortest: float) -> list[Run]:
    """The long runs, and the short ones that end a straight stroke."""
    around = zip([runs[-1], *runs], runs, [*runs[1:], runs[0]], strict=False)
    return [
        run
        for before, run, after in around
        if run.length >= shortest
        or (before.step != after.step and min(before.length, after.length) >= shortest)
    ]


def _edges(runs: list[Run], axis: complex, widest: float) -> list[tuple[int, int]]:
    """The places along an axis (1 for x, 1j for y) at which straight edges cross it.

    First come the two sides of each stroke, as a pair. Then comes each edge alone, as the same
    place twice. In both groups the longest is first, and so gets the best fit.
    """
    spans: dict[bool, list[tuple[int, float, float]]] = {True: [], False: []}
    for start, step, length in runs:
        if not (step / axis).real:
            ends = sorted((point / axis).imag for point in (start, start + step * length))
            spans[step * 1j == axis].append((round((start / axis).real), ends[0], ends[1]))
    strokes = [
        (min(end, other_end) - max(begin, other_begin), near, far)
        for near, begin, end in spans[True]
        for far, other_begin, other_end in spans[False]
        if 0 < far - near <= widest and begin < other_end and other_begin < end
    ]
    singles = [(end - begin, at, at) for at, begin, end in spans[True] + spans[False]]
    return [each[1:] for group in (strokes, singles) for each in sorted(group, reverse=True)]


def _fitted(edges: list[tuple[int, int]], side: int, scale: float) -> Callable[[float], float]:
    """A scaling of one axis that puts these edges between pixels, and keeps equal strokes equal."""
    last = round(side * scale)
    places = {0: 0, side: last}

    def place(at: int, to: int) -> None:
        keeps_order = all((at - other) * (to - there) > 0 for other, there in places.items())
        if keeps_order and abs(to - at * scale) <= 1:
            places[at] = to

    for near, far in edges:
        thickness = max(int((far - near) * scale + 0.5), far > near)
        if far in places:
            place(near, places[far] - thickness)
        else:
            place(near, floor(((near + far) * scale - thickness) / 2 + 0.5))
        if near in places:
            place(far, places[near] + thickness)
    knots = sorted(places)

    def scaled(at: float) -> float:
        index = bisect(knots, at, 1, len(knots) - 1)
        low, high = knots[index - 1], knots[index]
        return places[low] + (places[high] - places[low]) * (at - low) / (high - low)

    return scaled


def filled(polygons: Iterable[Sequence[complex]], width: int, height: int) -> Pixels:
    """The picture of polygons that run clockwise round their ink. A point is x + yj."""
    # Each edge notes how the coverage changes from pixel to pixel, and a running sum does the rest.
    changes = [0.0] * (width * height + 2)
    for polygon in polygons:
        inside = [complex(min(max(p.real, 0), width), min(max(p.imag, 0), height)) for p in polygon]
        for start, end in zip(inside, [*inside[1:], inside[0]], strict=True):
            if start.imag != end.imag:
                _add_edge(changes, width, start, end)
    sums = accumulate(changes[: width * height], initial=0.5)
    coverage = bytes([0 if s < 1 else SOLID if s > SOLID else int(s) for s in sums])[1:]
    bits = coverage.translate(_AS_BITS)
    rows = tuple(int(bits[at : at + width][::-1], 2) for at in range(0, len(bits), width))
    return rows, coverage


def _add_edge(changes: list[float], width: int, start: complex, end: complex) -> None:
    weight, top, bottom = (-SOLID, start, end) if start.imag < end.imag else (SOLID, end, start)
    slope = (bottom.real - top.real) / (bottom.imag - top.imag)
    x, y = top.real, top.imag
    for row in range(int(y), ceil(bottom.imag)):
        next_y = min(row + 1, bottom.imag)
        next_x = x + slope * (next_y - y)
        left, right = (x, next_x) if x < next_x else (next_x, x)
        amount, column = weight * (next_y - y), int(left)
        while right > column + 1:
            part = amount * (column + 1 - left) / (right - left)
            beyond = part * (left + 1 - column) / 2
            changes[row * width + column] += part - beyond
            changes[row * width + column + 1] += beyond
            amount -= part
            left = column = column + 1
        beyond = amount * ((left + right) / 2 - column)
        changes[row * width + column] += amount - beyond
        changes[row * width + column + 1] += beyond
        x, y = next_x, next_y
