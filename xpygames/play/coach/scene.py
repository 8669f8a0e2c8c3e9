"""What the coach is shown, and what it answers."""

from collections.abc import Collection
from typing import NamedTuple, Self

from xpygames.rules.crossing import Crossing, Mark
from xpygames.rules.grid import Grid

_UNVISITED = 9


class Scene(NamedTuple):
    """All that the player knows."""

    grid: Grid
    mines: int
    shown: bytes
    """For each cell its number, or anything above 8 if it is covered."""
    near: int = 0
    flags: Collection[int] = ()
    goal: int | None = None
    """In a crossing. It is safe, and only cells next to a number can be reached."""
    given: Collection[int] = ()
    """Covered cells that a hint or the board marked as safe. Only a judgement is told of them."""
    tried: Collection[int] = ()
    """The cells that a move is about to open, for a judgement. By default `near`."""
    defused: Collection[int] = ()
    """Mines that the game has shown, as xsupermine's super mine does."""


def crossing_scene(game: Crossing) -> Scene:
    """Describe what the player of xmines sees."""
    shown = bytearray([_UNVISITED]) * game.grid.size
    for cell in game.visited:
        shown[cell] = game.mines_near(cell)
    flags = {cell for cell, mark in game.marks.items() if mark is Mark.MINED}
    return Scene(*game.level, bytes(shown), game.man, flags, game.goal)


class Advice(NamedTuple):
    """A hint or a verdict, and the cells that it points at."""

    text: str
    brief: str
    """For a status that has no room for the text."""
    cell: int | None = None
    kind: str = ""
    """What the cell is: "safe", "mine" or "guess"."""
    lit: frozenset[int] = frozenset()
    tried: frozenset[int] = frozenset()
    """The cells that a replay's next move opens without a proof."""

    @classmethod
    def saying(cls, text: str) -> Self:
        return cls(text, text)
