"""When the user last acted, and where the pointer was."""

from __future__ import annotations

from Xlib import X
from Xlib.protocol import request

from xpygames.xt.connection import Connection, answer
from xpygames.xt.events import EVENTS_WITH_STATE, Event


class LastInput:
    """The time and place of the latest key or pointer event, for code that has no event at hand."""

    event: Event
    """The latest key or pointer event itself, once there has been one."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._at_start = connection.ask(request.QueryPointer, window=connection.root.id)
        self._time = X.CurrentTime
        self.place: tuple[int, int] | None = None
        """Where the pointer was on the screen. None before the first input."""

    def notice(self, event: Event) -> None:
        if event.type in EVENTS_WITH_STATE:
            self.event = event
            self._time, self.place = event.time, (event.root_x, event.root_y)
        elif event.type == X.ClientMessage and event.data[0] == 32:
            atom, (protocol, time) = self._connection.atom, event.data[1][:2]
            if (event.client_type, protocol) == (atom("WM_PROTOCOLS"), atom("WM_DELETE_WINDOW")):
                self._time = time

    @property
    def time(self) -> int:
        """The server's time of the latest input. Before any input, its present time."""
        return self._time or self._connection.server_time()

    @property
    def first_place(self) -> tuple[int, int]:
        """Where the pointer was before the program had a window."""
        found = answer(self._at_start)
        return found.root_x, found.root_y
