"""The pointer of a replay and the way that it came, drawn over the cells."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import sqrt
from operator import attrgetter

from xpygames.rules.mouse import MouseEvent, Track
from xpygames.ui.field import Field
from xpygames.xt.bitmap import Rectangle
from xpygames.xt.color import Color
from xpygames.xt.server.shape import Overlay

_TIME = attrgetter("milliseconds")
_MOST_EVENTS, _MOST_RECTANGLES = 1500, 6000  # what a frame has time for
_PRESSES, _RELEASES = ("lc", "rc", "mc", "cc", "sc"), ("lr", "rr", "mr")


class TrackView(Overlay):
    """A line that ends in a ring, or in a disc while a button is down."""

    def __init__(self, field: Field, color: Color) -> None:
        super().__init__(field, color)
        self._field = field

    def show(self, track: Track, milliseconds: int, trail_milliseconds: int) -> None:
        field, size = self._field, track.cell_size
        end = bisect_right(track.events, milliseconds, key=_TIME)
        start = bisect_left(track.events, milliseconds - trail_milliseconds, key=_TIME)
        events = track.events[max(0, start - 1, end - _MOST_EVENTS) : end]
        points = [field.point_at(each.x / size, each.y / size) for each in reversed(events)]
        thickness = max(2, field.cell_size // 12)
        parts: list[Rectangle] = []
        if points:
            radius = max(3, field.cell_size // 4)
            hole = 0 if _is_pressed(events) else radius - thickness
            parts += _ring(*points[0], radius, hole)
        for first, second in pairwise(points):
            if len(parts) < _MOST_RECTANGLES:
                parts += _line(first, second, thickness)
        self.cover(parts[:_MOST_RECTANGLES])


def _is_pressed(events: Sequence[MouseEvent]) -> bool:
    kinds = (each.kind for each in reversed(events) if each.kind in _PRESSES + _RELEASES)
    return next(kinds, "") in _PRESSES


def _line(start: tuple[int, int], end: tuple[int, int], thickness: int) -> Iterator[Rectangle]:
    """One rectangle for each step along its shorter side."""
    across, down = end[0] - start[0], end[1] - start[1]
    steps = min(abs(across), abs(down)) + 1
    x, y = start[0] - thickness // 2, start[1] - thickness // 2
    corners = ((x + across * n // steps, y + down * n // steps) for n in range(steps + 1))
    for (left, top), (right, bottom) in pairwise(corners):
        width, height = abs(right - left) + thickness, abs(bottom - top) + thickness
        yield min(left, right), min(top, bottom), width, height


def _ring(x: int, y: int, radius: int, hole: int) -> Iterator[Rectangle]:
    for row in range(-radius, radius):
        outer, inner = (round(sqrt(max(0, r * r - (row + 0.5) ** 2))) for r in (radius, hole))
        yield x - outer, y + row, outer - inner, 1
        yield x + inner, y + row, outer - inner, 1
