"""Keys and mouse presses, from the bytes that a terminal sends.

curses reads the mouse only in the one form that terminfo names. For tmux and screen that is
the old one, which ends at column 223, so both forms are read here.
"""

from __future__ import annotations

import codecs
import re
from typing import NamedTuple

from xpygames.apps.ttysweeper.layouts import LatinKeys


class Event(NamedTuple):
    """A key, or the press of a mouse button."""

    name: str
    """A character, or the name of a key or button."""
    place: tuple[int, int] | None = None
    """The screen's row and column under the mouse."""
    is_pasted: bool = False


CURSOR_REPORT = "CursorReport"
"""The name of the terminal's answer to the question where its cursor is."""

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
    "\x1b[2~": "0",  # Insert, as the keypad's 0 is with Num Lock off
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
_PASTE_START, _PASTE_END = "\x1b[200~", "\x1b[201~"
_ESCAPE_SECONDS = 0.05
_PASTE_SECONDS = 2.0

_TOKEN = re.compile(
    r"""\x1b\[<(?P<mouse>\d{1,5};\d{1,5};\d{1,5})M
      | \x1b\[M(?P<old_mouse>...)
      | \x1b\[(?P<cursor>\d{1,5};\d{1,5})R
      | (?P<unfinished>\x1b(?:\[M.{0,2}|\[\[|[\[O][0-?]*)?\Z)
      | \x1b(?:\[\[|[\[O])[0-?]*[ -~]
      | \x1b[ -~\x80-\xff]  # a key with Alt
      | \r\n
      | .""",
    re.VERBOSE | re.DOTALL,
)
# Inside a paste, no sequence counts but the one that ends it.
_PASTED = re.compile(r"\x1b\[201~|(?P<unfinished>\x1b(?:\[[012]{0,3})?\Z)|.", re.DOTALL)


class Decoder:
    """Turns bytes into events, however the reads split them."""

    def __init__(self, encoding: str = "utf-8") -> None:
        self._unfinished = ""
        """The start of a sequence whose rest may be on its way."""
        self._is_pasting = False
        self._letters = codecs.getincrementaldecoder(encoding)("ignore")
        self._latin = LatinKeys()

    def feed(self, data: bytes) -> list[Event]:
        text, self._unfinished = self._unfinished + data.decode("latin-1"), ""
        events, at = [], 0
        while token := (_PASTED if self._is_pasting else _TOKEN).match(text, at):
            at = token.end()
            if token["unfinished"]:
                self._unfinished = token[0]
            elif token[0] in (_PASTE_START, _PASTE_END):
                self._is_pasting = token[0] == _PASTE_START
            elif not self._is_pasting:
                events += self._typed(token)
            elif " " <= token[0] <= "~":
                events.append(Event(token[0], is_pasted=True))
        return events

    def _typed(self, token: re.Match[str]) -> list[Event]:
        if token["mouse"]:
            return _press(*map(int, token["mouse"].split(";")))
        if token["old_mouse"]:
            return _press(*(ord(c) - _OLD_MOUSE_OFFSET for c in token["old_mouse"]))
        if token["cursor"]:
            row, column = map(int, token["cursor"].split(";"))
            return [Event(CURSOR_REPORT, (row - 1, column - 1))]
        if token[0] in _KEYS:
            return [Event(_KEYS[token[0]])]
        if len(token[0]) > 1:
            return []
        letters = self._letters.decode(token[0].encode("latin-1"))
        return [Event(key) for key in map(self._latin.key_of, letters) if "!" <= key <= "~"]

    @property
    def patience(self) -> float | None:
        """The seconds of silence after which to call time_out(), if something is left open."""
        if self._is_pasting:
            return _PASTE_SECONDS
        return _ESCAPE_SECONDS if self._unfinished == "\x1b" else None

    def time_out(self) -> list[Event]:
        """A lone escape was the key, and a paste has lost its end. A longer start waits on."""
        if self._is_pasting:
            self._is_pasting, self._unfinished = False, ""
        elif self._unfinished == "\x1b":
            self._unfinished = ""
            return [Event("Escape")]
        return []


def _press(button: int, column: int, row: int) -> list[Event]:
    name = _BUTTONS.get(button & ~_MODIFIER_BITS)
    return [Event(name, (row - 1, column - 1))] if name else []
