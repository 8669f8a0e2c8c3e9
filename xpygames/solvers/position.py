"""A minefield as its player sees it."""

from __future__ import annotations

from typing import NamedTuple

from xpygames.rules.grid import LARGEST_SIDE, Grid
from xpygames.rules.gridtext import read_rows
from xpygames.rules.sweep import Sweep

HIDDEN = 9
"""In a Position, any cell that is not open, whether it is blank, flagged or marked."""
COVERED = HIDDEN
"""Its name in 0.1.0, for programs that import it."""
IS_HIDDEN = bytes(value == HIDDEN for value in range(256))
"""A table for bytes.translate: 1 for HIDDEN, and 0 for all else."""

_SIGNS = "012345678.Ff"
_FROM_SIGNS = bytes.maketrans(_SIGNS.encode(), bytes([*range(9), *[HIDDEN] * 3]))
_FROM_SHOWN = bytes(min(value, HIDDEN) for value in range(256))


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
    def parse(cls, text: str, mines: int) -> Position:
        """A line a row: 0 to 8 for an open cell, and . or F for a covered one."""
        rows = read_rows(text.replace("\r\n", "\n").replace("\r", "\n"), _fault_in_row)
        if not rows:
            raise ValueError("there is no row of cells")
        cells = "".join(rows).encode().translate(_FROM_SIGNS)
        return cls(Grid(len(rows), len(rows[0])), mines, cells)

    @classmethod
    def seen(cls, game: Sweep) -> Position:
        """What the player of this game sees now."""
        return cls(game.grid, game.mine_count, bytes(game.shown.translate(_FROM_SHOWN)))


def _fault_in_row(row: str, earlier: list[str]) -> str:
    if stray := row.strip(_SIGNS):
        return f"{stray[0]!a} is none of 0 to 8, . and F"
    if max(len(row), len(earlier) + 1) > LARGEST_SIDE:
        return f"a field has at most {LARGEST_SIDE} cells a side"
    if earlier and len(row) != len(earlier[0]):
        return f"{len(row)} cells, but the first row has {len(earlier[0])}"
    return ""
