"""Receiving a selection from its owner, whole or in pieces (the INCR protocol of the ICCCM)."""

from __future__ import annotations

from collections.abc import Callable

from Xlib import X

from xpygames.xt.connection import Connection, answer, property_bytes
from xpygames.xt.events import Event
from xpygames.xt.loop import Loop, Timer

_PROPERTY = "_XT_SELECTION_0"


class SelectionReceiver:
    """A window that takes one selection at a time, so that no two transfers get mixed.

    A transfer is read to its end even when it is too long or too late to be of use: an owner such
    as xclip serves nobody else until then.
    """

    def __init__(self, connection: Connection, loop: Loop) -> None:
        self._connection = connection
        self._loop = loop
        self._limit = 0
        self._window = connection.new_mailbox()
        connection.ask_for_atoms((_PROPERTY, "INCR"))
        self.is_idle = True
        self._deliver: Callable[[bytes | None], None] | None = None
        self._patience = 0.0
        self._timeout: Timer | None = None
        self._pieces: bytes | None = None
        """What has come so far, while the owner sends pieces."""

    def ask(
        self,
        selection: int,
        target: str,
        time: int,
        timeout: float,
        limit: int,
        deliver: Callable[[bytes | None], None],
    ) -> None:
        """Ask for a selection. `deliver` gets None on a refusal, or after `timeout` seconds.

        Data that is too long is cut to just over the limit, so that the caller can tell.
        """
        atom = self._connection.atom
        self.is_idle, self._deliver, self._patience = False, deliver, timeout
        self._limit = limit
        self._window.convert_selection(selection, atom(target), atom(_PROPERTY), time)
        self._restart_timeout()

    def notice(self, event: Event) -> None:
        if self.is_idle:
            return
        if self._pieces is None:
            if event.type == X.SelectionNotify and event.requestor == self._window.id:
                self._begin(event.property)
        elif event.type == X.PropertyNotify and (event.window, event.state) == (
            self._window.id,
            X.PropertyNewValue,
        ):
            self._add_piece(self._pieces, event.atom)

    def _begin(self, place: int) -> None:
        kind, data = self._take(place) if place else (X.NONE, None)
        if kind == self._connection.atom("INCR"):
            self._pieces = b""
            self._restart_timeout()
        else:
            self._end(data)

    def _add_piece(self, pieces: bytes, place: int) -> None:
        kind, piece = self._take(place)
        if piece == b"":
            self._end(pieces)
        elif kind != X.NONE:  # an owner that writes a piece in parts causes an event for each
            self._pieces = (pieces + (piece or b""))[: self._limit + 1]
            self._restart_timeout()

    def _take(self, place: int) -> tuple[int, bytes | None]:
        """The property's type and text. Deleting it asks the owner for the next piece."""
        question = self._connection.ask_for_property(self._window.id, place, self._limit)
        found = answer(question)
        if found.property_type != X.NONE:
            self._window.delete_property(place)
        is_empty = found.value and not len(found.value[1])
        return found.property_type, b"" if is_empty else property_bytes(question)

    def _restart_timeout(self) -> None:
        if self._timeout:
            self._timeout.cancel()
        self._timeout = self._loop.call_later(self._patience, lambda: self._hand_over(None))

    def _end(self, data: bytes | None) -> None:
        self.is_idle, self._pieces = True, None
        self._hand_over(data)

    def _hand_over(self, data: bytes | None) -> None:
        if self._timeout:
            self._timeout.cancel()
        deliver, self._deliver = self._deliver, None
        if deliver:
            deliver(data)
