"""Follows the pointer and its buttons over a field, whatever they are bound to."""

from __future__ import annotations

from collections.abc import Callable

from xpygames.ui.field import Field
from xpygames.xaw.cellgrid import Cell
from xpygames.xt.events import POINTER_EVENTS, Event, addressee, pressed_button, released_button

_PRESSES = {1: "lc", 2: "mc", 3: "rc"}
_RELEASES = {1: "lr", 2: "mr", 3: "rr"}
_FARTHEST = 1000
"""In cells. A held button follows the pointer all over the screen."""


def watch_mouse(field: Field, record: Callable[[str, float, float], None]) -> None:
    """`record` gets the kind of each event, and its column and row with their fractions.

    Call it before the field has a window.
    """
    app = field.app

    def watch(event: Event) -> None:
        if event.type not in POINTER_EVENTS or app.spring_loaded:
            return
        widget = app.widget_of(addressee(event) or 0)
        x, y = event.event_x, event.event_y
        if isinstance(widget, Cell) and widget.grid is field:
            x, y = x + widget.x + widget.border_width, y + widget.y + widget.border_width
        elif widget is not field:
            return
        kind = _PRESSES.get(pressed_button(event) or 0) or _RELEASES.get(
            released_button(event) or 0, "mv"
        )
        column, row = field.place_in_cells(x, y)
        if not field.viewport.shows(x, y) or max(abs(column), abs(row)) > _FARTHEST:
            column = row = -1  # not the cell that is scrolled out of sight there
        record(kind, column, row)

    field.hears_motion = True
    app.event_watchers.append(watch)
