"""A minefield as its player sees it."""

from __future__ import annotations

from typing import NamedTuple

from xpygames.rules.grid import Grid
from xpygames.rules.sweep import Sweep
from xpygames.rules.text.positiontext import read_position

HIDDEN = 9
"""In a Position, any cell that is not open, whether it is blank, flagged or marked."""
IS_HIDDEN = bytes(value == HIDDEN for value in range(256))
"""A table for bytes.translate: 1 for HIDDEN, and 0 for all else."""

_FROM_SIGNS = bytes.maketrans(b"012345678.", bytes([*range(9), HIDDEN]))
_FROM_SHOWN = bytes(min(value, HIDDEN) for value in range(256))


class NoTotalError(ValueError):
    """Neither the text of a position nor the caller gave the total of mines."""


class Position(NamedTuple):
    """What the mine solvers are given: the open numbers, and the total of mines."""

    grid: Grid
    mines: int
    """All of them, flagged or not."""
    cells: bytes
    """For each cell its number, or HIDDEN. Flags are not to be trusted, so there are none."""
    safe: frozenset[int] = frozenset()
    """Covered cells that the rules promise to be safe."""

    @classmethod
    def parse(cls, text: str, mines: int | None) -> Position:
        """Read a line a row: 0 to 8 for an open cell, and . or F for a covered one.

        docs/formats.md has the other forms. `mines` may be None under a size line like 9x9x10.
        """
        rows, _, stated = read_position(text)
        mines = stated if mines is None else mines
        if mines is None:
            raise NoTotalError(f"the position has no first line {len(rows[0])}x{len(rows)}xMINES")
        if stated not in (None, mines):
            raise ValueError(f"its size line gives {stated} mines, not {mines}")
        cells = "".join(rows).encode().translate(_FROM_SIGNS)
        return cls(Grid(len(rows), len(rows[0])), mines, cells)

    @classmethod
    def seen(cls, game: Sweep) -> Position:
        """Take what the player of this game sees now."""
        return cls(game.grid, game.mine_count, bytes(game.shown.translate(_FROM_SHOWN)))
