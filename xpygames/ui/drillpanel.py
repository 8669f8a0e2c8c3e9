"""Drills in a game's own window: what its field shows, what its keys do, and a panel below it."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from xpygames.play.session import Session
from xpygames.sentences import sentence
from xpygames.ui.field import BLANK, Face, Field
from xpygames.ui.fieldprogram import direction_named
from xpygames.ui.palette import Ground
from xpygames.ui.pointerlead import PointerLead, cell_under_key
from xpygames.ui.statusline import StatusLine
from xpygames.xaw.cellgrid import Cell
from xpygames.xaw.command import Command
from xpygames.xaw.form import Form, constraints_of
from xpygames.xt.actions import action
from xpygames.xt.core import Core
from xpygames.xt.events import KEY_EVENTS, POINTER_EVENTS, Event, released_button
from xpygames.xt.input.translations import Call

if TYPE_CHECKING:
    from xpygames.play.training.drillset import DrillSet

_IDLE_ACTIONS = {
    *("Undo", "Redo", "Odds", "Drag", "Chord", "MarkSafe", "Route", "Zeros", "Redraw", "Secret"),
    *("CopyPosition", "SavePosition", "SaveBoard", "Statistics"),
}
"""They would act on the game that waits out of sight."""
_RESULT_COLUMNS, _MOST_STARS = 5, 3


class _Note(StatusLine):
    line_count = 5


class DrillPanel(Form):
    """It shows only while the session has drills, and then paints the field too."""

    def __init__(
        self, field: Field, lead: PointerLead, session: Session[Any], show: Callable[[], None]
    ) -> None:
        """`show` repaints the window, and calls follow() for that."""
        assert isinstance(field.parent, Form)
        super().__init__(field.parent, "drills")
        self._form, self._field, self._lead = field.parent, field, lead
        self._session, self._show = session, show
        self.is_managed = False
        self.faces: list[Face] = []
        self._cursor: int | None = None
        self._shows_cursor = False
        self._pressed: int | None = None
        self._note = _Note(self, "drillnote")
        self._button = Command(self, "drillnext", self._go_on)
        self._button.overrule("label", "the program writes the text, from its sentences")
        labels = (
            sentence("showProofButton"),
            sentence("nextDrillButton"),
            sentence("newSetButton"),
        )
        self._button.set_values(label=max(labels, key=len))
        self._button.resize = False
        Command(self, "drillleave", self._leave)

    # Painting

    def follow(self) -> None:
        """Show, hide or update the panel, and the field while there are drills."""
        drills, field = self._session.drills, self._field
        if drills:
            old, self.faces = self.faces, self._faces_of(drills)
            if drills.grid != (field.rows, field.columns):
                field.reshape(*drills.grid)
            else:
                field.refresh(c for c, face in enumerate(self.faces) if [face] != old[c : c + 1])
            self._note.say(*drills.note())
            self._button.set_values(label=drills.button())
        else:
            self.faces, self._cursor, self._shows_cursor, self._pressed = [], None, False, None
        if self.is_managed != bool(drills):
            if drills and "from_vert" not in constraints_of(self).given:
                constraints_of(self).from_vert = self._form.lowest_child().name
            self._form.manage(self, bool(drills))

    def _faces_of(self, drills: DrillSet) -> list[Face]:
        if drills.is_over:
            return _result_faces(drills)
        faces = [_face_of(drills, cell) for cell in range(drills.grid.size)]
        if self._pressed is not None and faces[self._pressed] == BLANK:
            faces[self._pressed] = Face(Ground.SUNKEN)
        if self._shows_cursor and self._cursor is not None:
            faces[self._cursor] = faces[self._cursor]._replace(has_cursor=True)
        return faces

    # Input

    def take_action(self, widget: Core, event: Event, call: Call) -> bool:
        """Do what one of the game's actions means in a drill. Return False to leave it to the game.

        So the player's own bindings open, flag and move here too.
        """
        drills, name, is_key = self._session.drills, call.action, event.type in KEY_EVENTS
        if not drills:
            return False
        pressed, word = self._pressed, "".join(call.parameters[:1]).lower()
        if name in _IDLE_ACTIONS or (name == "Walk" and not is_key):
            return True
        self._pressed = None
        if name == "Pause":
            if word:
                drills.hold_clock(word == "hidden")
        elif name in ("Step", "MoveCursor"):
            self._move_cursor(drills, direction_named(word))
        elif name in ("Hint", "Reason"):
            drills.give_up()
        elif name == "Sink":
            self._pressed = None if word else self._target(drills, widget, event)
        elif name == "MarkMined":
            cell = self._target(drills, widget, event)
            if word and cell is not None:
                cell = drills.grid.step(cell, direction_named(word))
            drills.mark(cell)
        elif name not in ("OpenCell", "MovePlayer", "Jump", "Walk"):
            return False
        elif released_button(event) and name == "OpenCell" and pressed is None:
            pass  # the press was a flag's or a chord's
        elif drills.miss or (drills.is_over and is_key):
            self._go_on()
        else:
            drills.answer(self._target(drills, widget, event))
        self._show()
        return True

    def _move_cursor(self, drills: DrillSet, direction: tuple[int, int]) -> None:
        start = drills.grid.centre if self._cursor is None else self._cursor
        cell = drills.grid.step(start, direction)
        self._cursor, self._shows_cursor = start if cell is None else cell, True
        self._lead.cursor_moved()
        self._field.reveal(self._cursor)

    def _target(self, drills: DrillSet, widget: Core, event: Event) -> int | None:
        """Find the cell under the pointer, or for a key the cursor's if that moved last."""
        if isinstance(widget, Cell) and event.type in POINTER_EVENTS:
            self._shows_cursor = False
            return self._field.index_at(widget, event.event_x, event.event_y)
        if self._lead.leads(event) and (cell := cell_under_key(self._field, event)) is not None:
            return cell
        if self._shows_cursor:
            return self._cursor
        self._move_cursor(drills, (0, 0))  # a cursor that nobody saw must not answer
        return None

    def _go_on(self) -> None:
        if drills := self._session.drills:
            if drills.is_over:
                self._session.start_drills(drills.kind)
            elif drills.miss:
                drills.go_on()
            else:
                drills.give_up()
            self._show()

    def _leave(self) -> None:
        self._session.leave_drills()
        self._show()

    @action("LeaveDrills")
    def leave_drills(self, event: Event) -> None:
        self._leave()


def _face_of(drills: DrillSet, cell: int) -> Face:
    drill, miss = drills.drill, drills.miss
    if not drill:
        return Face(Ground.SUNKEN)
    if cell in drill.opened:
        number = drill.grid.count_around(cell, drill.mines)
        is_lit = bool(miss and cell in miss.proof.lit)
        pictures = (f"digit{number}",) if number else ()
        return Face(Ground.LIT if is_lit else Ground.OPEN, pictures, is_lit=is_lit)
    if miss and cell == miss.proof.cell:
        return Face(Ground.POINTED, ("ok",))
    if miss and cell == miss.cell:
        return Face(Ground.FATAL, ("explosion" if cell in drill.mines else "question",))
    is_flagged = cell in drill.flags or (cell in drills.marks and not miss)
    return Face(Ground.COVERED, ("flag",)) if is_flagged else BLANK


def _result_faces(drills: DrillSet) -> list[Face]:
    """Lay out the stars of a set, and below them a tile for each answer."""
    columns = drills.grid.columns
    faces = [Face(Ground.OPEN)] * drills.grid.size
    for star in range(_MOST_STARS):
        won = Face(Ground.PLAYER, ("star",))
        face = won if star < drills.stars else Face(Ground.OPEN, ("nostar",))
        faces[(columns - _MOST_STARS) // 2 + star] = face
    for count, answer in enumerate(drills.answers):
        row, column = divmod(count, _RESULT_COLUMNS)
        face = Face(Ground.SAFE, ("ok",)) if answer.is_right else Face(Ground.MINED, ("mine",))
        faces[(row + 2) * columns + (columns - _RESULT_COLUMNS) // 2 + column] = face
    return faces
