"""A position from a picture file. Pillow is loaded only when one is read."""

from __future__ import annotations

from typing import NamedTuple

from xpygames.rules.grid import Grid
from xpygames.rules.sweep import FLAG
from xpygames.solvers.position import HIDDEN

_SIGNATURES = (b"\x89PNG\r\n\x1a\n", b"\xff\xd8\xff")


class Screenshot(NamedTuple):
    """What a picture of a minefield shows."""

    grid: Grid
    cells: bytes
    """For each cell its number, or HIDDEN, as in a Position."""
    flags: frozenset[int]
    doubts: frozenset[int]
    """Cells that could not be read. They are HIDDEN, so that no proof rests on one."""


def is_picture(data: bytes) -> bool:
    """Say whether a file begins as a PNG or a JPEG does."""
    return data.startswith(_SIGNATURES)


def read_screenshot(data: bytes) -> Screenshot:
    """Find the minefield in a PNG or JPEG file and read it, or raise ValueError with the cause."""
    if not is_picture(data):
        raise ValueError("it is neither a PNG nor a JPEG picture")
    try:
        from xpygames.sight.stills.reading import read_picture
    except ImportError as problem:
        raise ValueError(f"reading a picture needs Pillow: {problem}") from None
    grid, shown, doubts = read_picture(data)
    cells = bytes(HIDDEN if cell in doubts else min(v, HIDDEN) for cell, v in enumerate(shown))
    flags = frozenset(cell for cell, value in enumerate(shown) if value == FLAG)
    return Screenshot(grid, cells, flags - doubts, doubts)
