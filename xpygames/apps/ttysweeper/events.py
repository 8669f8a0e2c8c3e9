"""Keys and mouse presses, from the bytes that a terminal sends.

curses reads the mouse only in the one form that terminfo names. For tmux and screen that is
the old one, which ends at column 223, so both forms are read here.
"""

from __future__ import annotations

import re
from typing import NamedTuple


class Event(NamedTuple):
    """A key, or the press of a mouse button."""

    name: str
    """A character, or the name of a key or button."""
    place: tuple[int, int] | None = None
    """The screen's row and column under the mouse."""


_KEYS = {
    "\x1b": "Escape",
    "\r": "Enter",
    "\r\n": "Enter",
    "\n": "Enter",
    " ": "Space",
    "\b": "Backspace",
    "\x7f": "Backspace",
    "\t": "Tab",
    "\f": "Ctrl-L",
    "\x12": "Ctrl-R",
    "\x1b[P": "Pause",
    "\x15": "Ctrl-U",
    "\x1bOM": "Enter",
    **{
        f"\x1b{lead}{letter}": name
        for lead in "[O"
        for letter, name in zip(
            "ABCDHF", ("Up", "Down", "Right", "Left", "Home", "End"), strict=True
        )
    },
    **{
        f"\x1b[{digit}~": name
        for digit, name in zip(
            "145678", ("Home", "End", "PageUp", "PageDown", "Home", "End"), strict=True
        )
    },
    **{f"\x1bO{letter}": str(digit) for digit, letter in enumerate("pqrstuvwxy")},
}
_BUTTONS = {0: "Button1", 1: "Button2", 2: "Button3", 64: "WheelUp", 65: "WheelDown"}
_MODIFIER_BITS = 4 | 8 | 16
_OLD_MOUSE_OFFSET = 32

_TOKEN = re.compile(
    r"""\x1b\[<(?P<mouse>\d{1,5};\d{1,5};\d{1,5})M
      | \x1b\[M(?P<old_mouse>...)
      | (?P<unfinished>\x1b(?:\[M.{0,2}|\[\[|[\[O][0-?]*)?\Z)
      | \x1b(?:\[\[|[\[O])[0-?]*[ -~]
      | \r\n
      | .""",
    re.VERBOSE | re.DOTALL,
)


class Decoder:
    """Turns bytes into events, however the reads split them."""

    def __init__(self) -> None:
        self.unfinished = ""
        """The start of a sequence whose rest may be on its way."""

    def feed(self, data: bytes) -> list[Event]:
        text, self.unfinished = self.unfinished + data.decode("latin-1"), ""
        events = []
        for token in _TOKEN.finditer(text):
            if token["unfinished"]:
                self.unfinished = token[0]
            elif token["mouse"]:
                events += _press(*map(int, token["mouse"].split(";")))
            elif token["old_mouse"]:
                events += _press(*(ord(c) - _OLD_MOUSE_OFFSET for c in token["old_mouse"]))
            elif token[0] in _KEYS:
                events.append(Event(_KEYS[token[0]]))
            elif "!" <= token[0] <= "~":
                events.append(Event(token[0]))
        return events

    def time_out(self) -> list[Event]:
        """Nothing followed an escape, so it was the key. A longer start waits for its rest."""
        if self.unfinished != "\x1b":
            return []
        self.unfinished = ""
        return [Event("Escape")]


def _press(button: int, column: int, row: int) -> list[Event]:
    name = _BUTTONS.get(button & ~_MODIFIER_BITS)
    return [Event(name, (row - 1, column - 1))] if name else []
