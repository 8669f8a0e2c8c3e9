"""Playing minesweeper with pointer and keys, as xsweeper and xsupermine both do."""

from __future__ import annotations

from collections.abc import Iterable
from typing import ClassVar

from xpygames.rules import sweep
from xpygames.rules.board import MINE
from xpygames.rules.sweep import Sweep
from xpygames.ui.field import BLANK, Face
from xpygames.ui.fieldprogram import direction_named
from xpygames.ui.palette import Ground
from xpygames.ui.pointerlead import cell_under_key
from xpygames.ui.sessionprogram import SessionProgram
from xpygames.xaw.cellgrid import Cell
from xpygames.xt.actions import action
from xpygames.xt.application import Application
from xpygames.xt.core import Core
from xpygames.xt.events import (
    POINTER_EVENTS,
    Event,
    held_buttons,
    pressed_button,
    released_button,
)

_FACES = {
    0: Face(Ground.OPEN),
    **{number: Face(Ground.OPEN, (f"digit{number}",)) for number in range(1, 9)},
    MINE: Face(Ground.OPEN, ("mine",)),
    sweep.COVERED: BLANK,
    sweep.FLAG: Face(Ground.COVERED, ("flag",)),
    sweep.QUESTION: Face(Ground.COVERED, ("question",)),
    sweep.FATAL: Face(Ground.FATAL, ("explosion",)),
    sweep.WRONG_FLAG: Face(Ground.COVERED, ("wrong",)),
}
_SUNKEN = Face(Ground.SUNKEN)


class SweepProgram(SessionProgram):
    """Sunken cells, chords and the cursor."""

    click_chords: ClassVar[bool] = True
    """Whether OpenCell() on a number chords."""
    faces: ClassVar[dict[int, Face]] = _FACES
    """The face for each value in a game's `shown`."""

    def __init__(self, app: Application) -> None:
        super().__init__(app)
        self.pointed: int | None = None
        """The cell under the pointer."""
        self._cursor = 0
        self._shows_cursor = False
        self._reach = ""
        """What a held button presses: "cell", "around" for its neighbours too, or nothing."""
        self._sunk: set[int] = set()
        self._spent_buttons: set[int] = set()
        """The buttons whose press has had its effect, so that their release has none."""

    @property
    def sweep(self) -> Sweep:
        game: Sweep = self.session.game
        return game

    def button_chords(self) -> bool:
        """Tell whether OpenCell() on a number chords when a button runs it."""
        return self.click_chords

    def pointer_moved(self) -> None:
        """React when the pointer has come to another cell, or has left the field."""

    def current_cell(self) -> int:
        return self._cursor

    def face_of(self, cell: int) -> Face:
        if self._is_field_hidden:
            return _SUNKEN
        face = _SUNKEN if cell in self._sunk else self.plain_face(cell)
        return (
            face._replace(has_cursor=True) if cell == self._cursor and self._shows_cursor else face
        )

    def plain_face(self, cell: int) -> Face:
        return self.faces[self.sweep.shown[cell]]

    def game_replaced(self, is_new_shape: bool) -> None:
        if self._reach:  # the button that is down was pressed for the old game
            self._spent_buttons = {1, 2, 3}
        self._reach = ""
        if is_new_shape:
            self._cursor, self._sunk, self.pointed = self.sweep.grid.centre, set(), None

    def stale_cells(self) -> Iterable[int]:
        """List the cells that were pressed or released."""
        return self._sink_at(self.pointed)

    def put_cursor(self, cell: int, is_shown: bool) -> None:
        """Make the keys act on this cell, until the pointer moves."""
        self.pointer_lead.cursor_moved()
        self._place_cursor(cell, is_shown)

    def _place_cursor(self, cell: int, is_shown: bool) -> None:
        before = (self._cursor, self._shows_cursor)
        self._cursor, self._shows_cursor = cell, is_shown
        if is_shown or before[1]:
            self.field.refresh({before[0], cell})
        if is_shown:
            self.field.reveal(cell)

    def _target(self, widget: Core, event: Event) -> int | None:
        """Find the cell under the pointer, or for a key the cursor's if that moved last."""
        if not isinstance(widget, Cell):
            pointed = cell_under_key(self.field, event) if self.pointer_lead.leads(event) else None
            if pointed is not None:
                self._place_cursor(pointed, False)
                return pointed
            self.put_cursor(self._cursor, True)
            return self._cursor
        if event.type not in POINTER_EVENTS:
            return widget.index
        # While a button is down, all events come to the cell on which it was pressed.
        pointed = self.field.index_at(widget, event.event_x, event.event_y)
        if pointed != self.pointed:
            self.pointed = pointed
            self.pointer_moved()
        return pointed

    def _sink_at(self, cell: int | None) -> set[int]:
        """Press the cells that a held button reaches from `cell`. Return those that changed."""
        game, cells = self.sweep, []
        if not game.outcome and self._reach and cell is not None:
            is_chord = self._reach == "around" or (self.button_chords() and game.is_open(cell))
            around = [cell, *game.grid.neighbours(cell)] if is_chord else [cell]
            cells = [each for each in around if game.shown[each] in (sweep.COVERED, sweep.QUESTION)]
        before, self._sunk = self._sunk, set(cells)
        return before ^ self._sunk

    def _move(self, kind: str, widget: Core, event: Event) -> None:
        cell, game = self._target(widget, event), self.sweep
        released = released_button(event)
        is_spent = released in self._spent_buttons
        if released or pressed_button(event):
            self._spent_buttons = held_buttons(event)
            self._reach = ""
        changed: Iterable[int] = ()
        if cell is not None and not is_spent:
            if isinstance(widget, Cell):
                self._place_cursor(cell, False)
                self.pointer_lead.pointer_used()
            chords = self.button_chords() if event.type in POINTER_EVENTS else self.click_chords
            if kind == "open" and game.is_open(cell) and chords:
                kind = "chord"
            if kind != "open" or game.shown[cell] != sweep.FLAG:
                changed = self.session.play(kind, cell)
        self.show(changed)

    @action("Sink")
    def sink(self, widget: Core, event: Event, reach: str = "") -> None:
        self._reach = "around" if reach.lower() == "around" else "cell"
        self._spent_buttons.clear()
        self.field.refresh(self._sink_at(self._target(widget, event)))

    @action("Drag")
    def drag(self, widget: Core, event: Event) -> None:
        held, before = held_buttons(event), self.pointed
        cell = self._target(widget, event)
        if self.pointer_lead.leads(event) and cell is not None and not self.session.is_watching:
            self._place_cursor(self._cursor, False)  # the keys no longer act there
        if not held:
            self._reach = ""
            self._spent_buttons.clear()
        elif cell != before and not self._reach:
            self._spent_buttons = held  # they were pressed elsewhere
        self.field.refresh(self._sink_at(cell))

    @action("OpenCell")
    def open_cell(self, widget: Core, event: Event) -> None:
        self._move("open", widget, event)

    @action("MarkMined")
    def mark_mined(self, widget: Core, event: Event) -> None:
        self._move("mark", widget, event)

    @action("Chord")
    def chord(self, widget: Core, event: Event) -> None:
        self._move("chord", widget, event)

    @action("MoveCursor")
    def move_cursor(self, widget: Core, event: Event, direction: str) -> None:
        cell = self.sweep.grid.step(self._cursor, direction_named(direction))
        self.put_cursor(self._cursor if cell is None else cell, True)
