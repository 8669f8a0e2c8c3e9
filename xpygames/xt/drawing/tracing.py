"""The curves that a bitmap's pixels stand for: its stairs smoothed, its corners and lines kept.

A point is a complex number, x + yj. A border runs clockwise round the ink.
"""

from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

_CORNER_ARM = 3
"""Two runs of this length meet in a true corner. Shorter ones are steps of a slope."""
_STRAIGHT = 7
"""A run of this length is a straight line, even with no corner at either end."""
_LONGEST_BEND = 6
"""How many pixels at each end of a straight line may bend."""
_ROUNDS = 12
"""How often the bending is evened out."""
_LEAST_KEPT = 0.75
"""A shape that would keep less than this share of its area is not smoothed."""
_LEEWAY = 0.5
"""How far an edge may move. Within half a pixel, no gap closes and no stroke breaks."""


class Run(NamedTuple):
    """A straight piece of the border between set and clear pixels."""

    start: complex
    step: complex
    length: int


@lru_cache(maxsize=128)
def curves(bitmap_rows: tuple[int, ...]) -> list[list[complex]]:
    """Each closed border, as a smooth polygon."""
    return [_curve(runs) for runs in borders(bitmap_rows)]


@lru_cache(maxsize=128)
def borders(bitmap_rows: tuple[int, ...]) -> list[list[Run]]:
    """Each closed border, as the pixels have it."""
    edges: dict[tuple[complex, complex], None] = {}
    rows = (0, *bitmap_rows, 0)
    for y, (above, row, below) in enumerate(zip(rows, rows[1:], rows[2:], strict=False)):
        sides = ((above, 0, 1), (row >> 1, 1, 1j), (below, 1 + 1j, -1), (row << 1, 1j, -1j))
        for neighbours, corner, direction in sides:
            bits = row & ~neighbours
            while bits:
                x = bits.bit_length() - 1
                bits ^= 1 << x
                edges[complex(x, y) + corner, direction] = None
    found = []
    while edges:
        first = at, step = next(iter(edges))
        path = []
        while True:
            path.append((at, step))
            at += step
            # Turning left first joins pixels that touch at a corner.
            step = next(way for way in (step * -1j, step, step * 1j) if (at, way) in edges)
            if (at, step) == first:
                break
        for edge in path:
            del edges[edge]
        turn = next(i for i in range(len(path)) if path[i][1] != path[i - 1][1])
        pieces = (list(group) for _, group in groupby(path[turn:] + path[:turn], lambda e: e[1]))
        found.append([Run(*piece[0], len(piece)) for piece in pieces])
    return found


def _corners(runs: list[Run]) -> list[bool]:
    """For each run, whether it starts in a true corner."""
    count = len(runs)

    def is_arm(index: int) -> bool:
        before, run, after = (runs[(index + i) % count] for i in (-1, 0, 1))
        ends_a_stroke = before.step != after.step and (
            min(before.length, after.length) >= _CORNER_ARM
        )
        return run.length >= _CORNER_ARM or ends_a_stroke

    def is_tip(index: int, way: int) -> bool:
        """Whether a line ends in a sharp point here, as at the barb of an arrow."""
        line, riser, tread, next_riser = (runs[(index + way * i) % count] for i in range(4))
        is_slope = riser.length == next_riser.length == 1 and riser.step == next_riser.step
        return line.length >= _STRAIGHT and is_slope and tread[1:] == (-line.step, 1)

    arms = [is_arm(index) for index in range(count)]
    return [(arms[i - 1] and arms[i]) or is_tip(i - 1, 1) or is_tip(i, -1) for i in range(count)]


def _curve(runs: list[Run]) -> list[complex]:
    """Smooth one closed border into a polygon.

    It has a point at each true corner and in the middle of each pixel's edge: their `homes`. Those
    that are on no corner or straight line are `free`, and may move a little.
    """
    if sum(run.length for run in runs) == 4:  # a lone pixel becomes a round dot
        return [run.start + run.step * along for run in runs for along in (0.25, 0.75)]
    corners, count = _corners(runs), len(runs)
    homes: list[complex] = []
    free: list[tuple[int, complex, float, float]] = []
    for index, (start, step, length) in enumerate(runs):
        before, after = runs[index - 1], runs[(index + 1) % count]
        from_corner, to_corner = corners[index], corners[(index + 1) % count]
        is_extreme = before.step != after.step
        has_corner = from_corner or to_corner
        is_line = length >= (_CORNER_ARM if has_corner else _STRAIGHT)
        # The outermost run of a bend may be rounded off, but must not bulge.
        least = 0 if is_extreme and after.step == step * -1j else -_LEEWAY
        most = 0 if is_extreme and after.step == step * 1j else _LEEWAY
        bend = 1 if has_corner else min(length // 3, _LONGEST_BEND) if is_extreme else _LONGEST_BEND
        homes += [start] * from_corner
        for i in range(length):
            is_bending = (i < bend and not from_corner) or (i >= length - bend and not to_corner)
            if is_bending or not (is_line or (from_corner and to_corner)):
                free.append((len(homes), step * -1j, least, most))
            homes.append(start + step * (i + 0.5))
    relaxed = _relaxed(homes, free)
    # Round a speck or a pinhole every point bends the same way, and evening out would shrink it.
    return relaxed if _area(relaxed) >= _LEAST_KEPT * _area([run.start for run in runs]) else homes


def _area(points: list[complex]) -> float:
    pairs = zip(points, [*points[1:], points[0]], strict=True)
    return abs(sum((start.conjugate() * end).imag for start, end in pairs)) / 2


def _relaxed(homes: list[complex], free: list[tuple[int, complex, float, float]]) -> list[complex]:
    """Even out the bending. Each free point keeps within its limits along its outward normal."""
    points, count = homes.copy(), len(homes)
    for _ in range(_ROUNDS if count > 4 else 0):
        for index, normal, least, most in free:
            near = points[index - 1] + points[index + 1 - count]
            far = points[index - 2] + points[index + 2 - count]
            move = (near * 0.64 - far * 0.14 - homes[index]) / normal
            out = most if move.real > most else least if move.real < least else move.real
            points[index] = homes[index] + complex(out, move.imag) * normal
    return points
