"""The values that FreeType makes, the cache keeps, and the server is sent."""

import re
from functools import lru_cache
from typing import NamedTuple

# From a third of full coverage on: a thin stroke may be shared between two pixels.
_INK = re.compile(rb"[\x55-\xff]+")


class UnavailableError(Exception):
    """Outline fonts cannot be used at all, as without RENDER or FreeType. The message says why."""


class Glyph(NamedTuple):
    """One character's picture: a byte of coverage for each pixel, in rows padded to four bytes."""

    width: int
    height: int
    left: int
    top: int
    """These two place it right of the pen and above the baseline."""
    advance: int
    is_known: bool
    """False for the stand-in that is drawn when no font has the character."""
    pixels: bytes


def row_bytes(width: int) -> int:
    return (width + 3) & ~3


@lru_cache(maxsize=512)
def ink_runs(glyph: Glyph) -> list[tuple[int, int, int]]:
    """List the left, top and width of each run of ink, from the pen on the baseline."""
    stride = row_bytes(glyph.width)
    return [
        (glyph.left + run.start(), row - glyph.top, len(run[0]))
        for row in range(glyph.height)
        for run in _INK.finditer(glyph.pixels[row * stride : row * stride + glyph.width])
    ]


class Strike:
    """One font at one size: its measures, and the glyphs that have been made so far."""

    def __init__(self, title: str, pixel_size: float, ascent: int, descent: int) -> None:
        self.title = title
        self.pixel_size = pixel_size
        self.ascent, self.descent = ascent, descent
        self.files: list[str] = []
        """The font files that the glyphs came from: the font's own, and then its fallbacks."""
        self.stamp = 0
        """A checksum of those files' state, to tell a stale cache. Zero until it is first saved."""
        self.glyphs: dict[int, Glyph] = {}
