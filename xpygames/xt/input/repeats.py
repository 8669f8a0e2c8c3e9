"""Passing over the repeats of a held key that come faster than the program can act on them."""

from __future__ import annotations

from Xlib import X

from xpygames.xt.connection import Connection
from xpygames.xt.events import Event

# The server repeats a key as a release and a press at the same instant, even for a window that
# asks for no releases. A program that types may be as quick, but does not first keep the key down
# for this many milliseconds.
_FIRST_HOLD, _LATER_HOLD = 100, 5


class Repeats:
    """Tells the repeats of held keys from presses. It must see every event, in order."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._presses: dict[int, tuple[int, bool]] = {}
        """By keycode: the time of the last press, and whether that was a repeat."""
        self._release = (0, 0)
        """The keycode and time of the last release."""
        self._spared: set[int] = set()

    def spare(self, event: Event) -> None:
        """Never skip this event's key: a burst of it can look like repeats, and each one counts."""
        if event.type == X.KeyPress:
            self._spared.add(event.detail)

    def skips(self, event: Event) -> bool:
        """Whether it is a repeat whose release has come too, which then leaves the queue."""
        if event.type == X.KeyRelease:
            self._release = (event.detail, event.time)
        if event.type != X.KeyPress or not self._note_press(event.detail, event.time):
            return False
        if event.detail in self._spared:
            return False
        self._connection.pending_events()
        queue = self._connection.event_queue
        for place, later in enumerate(queue):
            if later.type == X.KeyRelease and later.detail == event.detail:
                self._release = (later.detail, later.time)
                del queue[place]
                return True
        return False

    def _note_press(self, keycode: int, time: int) -> bool:
        """Record a key press, and say whether it is a repeat of a held key."""
        before, was_repeat = self._presses.get(keycode, (time, False))
        is_long = (time - before) % 2**32 >= (_LATER_HOLD if was_repeat else _FIRST_HOLD)
        is_repeat = is_long and self._release == (keycode, time)
        self._presses[keycode] = (time, is_repeat)
        return is_repeat
