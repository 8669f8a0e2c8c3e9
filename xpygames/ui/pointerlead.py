"""Whether a key means the cell under the pointer, or the cell of the keyboard's cursor."""

from __future__ import annotations

from xpygames.xaw.cellgrid import Cell, CellGrid
from xpygames.xt.events import KEY_EVENTS, Event, screen_position
from xpygames.xt.input.lastinput import LastInput

# In pixels. A hand that types brushes the touchpad, and must not open some other cell by that.
_JITTER = 3


class PointerLead:
    """Knows which moved last, the pointer or the cursor."""

    def __init__(self, last_input: LastInput, magnify: float) -> None:
        self._last_input = last_input
        self._jitter = _JITTER * magnify
        self._leads = False
        self._rest: tuple[int, int] | None = None
        """Where the pointer was when the cursor last moved."""

    def cursor_moved(self) -> None:
        self._leads, self._rest = False, self._last_input.place

    def pointer_used(self) -> None:
        self._leads = True

    def leads(self, event: Event) -> bool:
        """Whether the pointer has moved since the cursor did, as far as this event tells."""
        if not self._leads and (place := screen_position(event)):
            x, y = self._rest or self._last_input.first_place
            self._leads = max(abs(place[0] - x), abs(place[1] - y)) > self._jitter
        return self._leads


def cell_under_key(grid: CellGrid, event: Event) -> int | None:
    """The cell that the pointer was over when this key was pressed. It asks the server nothing."""
    if event.type not in KEY_EVENTS:
        return None
    receiver, x, y = grid.app.widget_of(event.window), event.event_x, event.event_y
    if isinstance(receiver, Cell):
        return receiver.index
    if not event.child or receiver not in grid.lineage:
        return None  # the pointer is on a margin, a button, or a window that covers ours
    for widget in grid.lineage[: grid.lineage.index(receiver)]:
        border = widget.border_width
        left, top = (
            grid.viewport.origin if widget is grid else (widget.x + border, widget.y + border)
        )
        x, y = x - left, y - top
    return grid.index_of_point(x, y)
