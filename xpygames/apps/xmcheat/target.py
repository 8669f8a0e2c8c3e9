"""What Solve needs of a game, be it xsweeper or another program."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Protocol

from xpygames.rules.grid import Grid
from xpygames.rules.sweep import COVERED, FATAL, FLAG, QUESTION
from xpygames.sentences import sentence
from xpygames.solvers.search import Search
from xpygames.xt.text.fontloader import Fonts

UNOPENED = (COVERED, QUESTION, FLAG)


class Target(Protocol):
    """A game on the screen. Each method raises StopError if the run cannot go on."""

    grid: Grid
    flags_at_once: bool
    """Whether a proven mine gets its flag at once, or only when the run stops for a guess."""
    flags_when_won: bool
    """Whether the game is known to put a flag on every mine when it is won."""

    def look(self) -> Search[bytes]:
        """The field once the game has caught up, in the values of Sweep.shown."""

    def read_total(self, font_names: Iterable[str], fonts: Fonts) -> Search[int | None]:
        """The number of mines, if the game shows it beyond doubt. This may take a second."""

    def play(self, cell: int, is_safe: bool) -> Search[None]:
        """Open or flag a cell, unless it is open by now."""

    def leave_pointer_at(self, cell: int) -> Search[None]:
        """Point at a cell, and stay there when the run ends."""


def is_lost(shown: bytes) -> bool:
    """Whether a field, as `Target.look` returns it, shows an exploded mine."""
    return FATAL in shown


def is_fresh(shown: bytes) -> bool:
    """Whether no cell of a field is open yet."""
    return set(shown) <= set(UNOPENED)


def name_of(grid: Grid, cell: int) -> str:
    """Name a cell by its row and column, counted from 0 as `xpygames odds` does."""
    row, column = grid.place_of(cell)
    return sentence("cellPlace", row=row, column=column)
