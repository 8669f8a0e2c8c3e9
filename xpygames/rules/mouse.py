"""What the pointer and its buttons did during a game, in the terms of the minesweeper clubs."""

from typing import NamedTuple

from xpygames.rules.grid import Grid

CELL_SIZE = 16
"""The clubs' usual side of a cell, in pixels. Our own tracks use it, whatever the window's size."""

EVENT_KINDS = ("mv", "lc", "lr", "rc", "rr", "mc", "mr", "pf", "cc", "sc", "mt")
"""Replay files store a kind as its index here.

mv      the pointer moves
lc, lr  the left button goes down, up; rc, rr the right one; mc, mr the middle one
pf      a flag stood here before the track began
cc      the second of the two main buttons goes down
sc      the left button goes down with Shift held
mt      question marks are switched on or off
"""


class MouseEvent(NamedTuple):
    """One entry of a track."""

    milliseconds: int
    """In a `Replay`, on the game's clock: all that came before its start is at 0."""
    kind: str
    x: int
    y: int
    """In pixels from the field's top left corner. The place may be outside the field."""


class Track(NamedTuple):
    """The mouse events of one game, in the order of time."""

    events: tuple[MouseEvent, ...]
    cell_size: int = CELL_SIZE
    left_chords: bool = False
    """Whether the left button alone chords on a number."""

    def cell_under(self, event: MouseEvent, grid: Grid) -> int | None:
        return grid.cell_at(event.y // self.cell_size, event.x // self.cell_size)
