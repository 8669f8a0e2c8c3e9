"""From the ink of a label to the number that it shows, in a font that we know."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import groupby, product
from math import ceil

from xpygames.xt.connection import Connection
from xpygames.xt.fonts import Font
from xpygames.xt.scale import LARGEST_MAGNIFY
from xpygames.xt.text.glyphs import Glyphs
from xpygames.xt.text.outline.font import OutlineFont
from xpygames.xt.text.outline.glyph import row_bytes

Ink = dict[tuple[int, int], float]
"""How far each pixel's colour is from the ground's, in any unit."""

_SIGNS = "-0123456789"
# As shares of the strongest ink. The tolerance lets a pixel be just faint on one side only.
_FAINT, _TOLERANCE = 0.25, 0.32
_NUDGES = list(product((0, -1, 1), repeat=2))


def _without_faint(ink: Ink) -> Ink:
    strongest = max(ink.values(), default=0)
    return {at: each / strongest for at, each in ink.items() if each > _FAINT * strongest}


class Shape:
    """One character's ink, at the origin and at full strength, whatever its place and colour."""

    def __init__(self, ink: Ink) -> None:
        ink = _without_faint(ink)
        xs, ys = [x for x, _ in ink], [y for _, y in ink]
        left, top = min(xs), min(ys)
        self.width, self.height = max(xs) - left + 1, max(ys) - top + 1
        self._ink = {(x - left, y - top): each for (x, y), each in ink.items()}

    def matches(self, other: Shape) -> bool:
        """Whether every pixel agrees, but for the rounding of colours."""
        if max(abs(self.width - other.width), abs(self.height - other.height)) > 2:
            return False
        return any(self._holds(other, x, y) and other._holds(self, -x, -y) for x, y in _NUDGES)

    def _holds(self, other: Shape, right: int, down: int) -> bool:
        return all(
            abs(self._ink.get((x + right, y + down), 0) - each) <= _TOLERANCE
            for (x, y), each in other._ink.items()
        )


def signs_of(connection: Connection, font: Font) -> list[tuple[str, Shape]]:
    """The digits and the minus sign. Those of a core font come at every magnification."""
    inks = _outline_inks(font) if isinstance(font, OutlineFont) else _core_inks(connection, font)
    return [(sign, Shape(ink)) for sign, ink in inks if any(ink.values())]


def _outline_inks(font: OutlineFont) -> Iterator[tuple[str, Ink]]:
    for sign, glyph in zip(_SIGNS, font.glyph_set.glyphs(_SIGNS), strict=True):
        places, stride = product(range(glyph.width), range(glyph.height)), row_bytes(glyph.width)
        yield sign, {(x, y): glyph.pixels[y * stride + x] for x, y in places}


def _core_inks(connection: Connection, font: Font) -> Iterator[tuple[str, Ink]]:
    glyphs = Glyphs(connection, font.magnified(1))
    for sign, scale in product(_SIGNS, range(1, LARGEST_MAGNIFY + 1)):
        ink: Ink = {}
        for x, y, width, _ in glyphs.rectangles(sign, 0, 0):
            across, down = range(x * scale, (x + width) * scale), range(y * scale, (y + 1) * scale)
            ink |= dict.fromkeys(product(across, down), 1)
        yield sign, ink


def _signs_in(columns: list[Ink], signs: list[tuple[str, Shape]]) -> set[str]:
    shape = Shape({at: each for column in columns for at, each in column.items()})
    return {sign for sign, known in signs if shape.matches(known)}


def _readings(columns: list[Ink], signs: list[tuple[str, Shape]]) -> set[str]:
    """All that a run of inked columns may say. The soft edges of small digits can touch."""
    if whole := _signs_in(columns, signs):
        return whole
    widths = {shape.width for sign, shape in signs if sign != "-" and shape.width < len(columns)}
    return {
        first + rest
        for width in widths
        for first in _signs_in(columns[:width], signs) - {"-"}
        for rest in _readings(columns[width:], signs)
    }


def read_number(ink: Ink, width: int, signs: list[tuple[str, Shape]]) -> int | None:
    """The number in a label of this width, or None if it shows anything else."""
    columns: list[Ink] = [{} for _ in range(width)]
    for at, each in _without_faint(ink).items():
        columns[at[0]][at] = each
    inked_runs = [list(group) for has_ink, group in groupby(columns, bool) if has_ink]
    readings = (_readings(run, signs) for run in inked_runs)
    text = "".join(each.pop() if len(each) == 1 else "?" for each in readings)
    if not re.fullmatch(r"-?\d+", text):
        return None
    # With no room for another digit, the label may have cut one off.
    return None if any(columns[-ceil(sum(map(len, inked_runs)) / len(text)) :]) else int(text)
