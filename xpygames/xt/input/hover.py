"""Noticing that the pointer rests, and showing a window for as long as it stays."""

from __future__ import annotations

from collections.abc import Callable

from Xlib import X, Xatom

from xpygames.xt.application import Application
from xpygames.xt.core import Core
from xpygames.xt.desktop.compositor import nudge_compositor
from xpygames.xt.events import BUTTON_EVENTS, KEY_EVENTS, Event

WINDOW_TYPE, TOOLTIP = "_NET_WM_WINDOW_TYPE", "_NET_WM_WINDOW_TYPE_TOOLTIP"

_ENDING_EVENTS = (*KEY_EVENTS, *BUTTON_EVENTS, X.LeaveNotify, X.MapNotify)


class Hover:
    """Waits for the pointer to rest in a window, and then for the time to take a tip away.

    It ends when the pointer leaves, a key or button is used, or a window of ours appears.
    """

    def __init__(
        self,
        app: Application,
        seconds: float,
        on_rest: Callable[[int, int], None],
        on_end: Callable[[], None],
    ) -> None:
        """`on_rest` gets the pointer's place on the screen, once it has been still that long."""
        self._app = app
        self._seconds = seconds
        self._on_rest = on_rest
        self._on_end = on_end
        self._has_rested = False
        self._timer = app.loop.call_later(seconds, self._rest)
        app.event_watchers.append(self._watch)

    def end(self) -> None:
        if self._watch in self._app.event_watchers:
            self._app.event_watchers.remove(self._watch)
            self._timer.cancel()
            self._on_end()

    def _watch(self, event: Event) -> None:
        if event.type in _ENDING_EVENTS:
            self.end()
        elif event.type == X.MotionNotify and not self._has_rested:
            self._timer.cancel()
            self._timer = self._app.loop.call_later(self._seconds, self._rest)

    def _rest(self) -> None:
        self._has_rested = True
        pointer = self._app.connection.root.query_pointer()
        self._on_rest(pointer.root_x, pointer.root_y)


def show_as_tooltip(widget: Core) -> None:
    """Map the widget on the root window, typed as a tooltip so that other clients can tell."""
    connection = widget.app.connection
    if not widget.window_id:
        widget.realize(connection.root)
        kind = [connection.atom(TOOLTIP)]
        widget.window.change_property(connection.atom(WINDOW_TYPE), Xatom.ATOM, 32, kind)
    widget.window.configure(stack_mode=X.Above)
    widget.window.map()
    nudge_compositor(widget)
