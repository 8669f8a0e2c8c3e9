"""The character and the colour of everything. Each state has a character of its own."""

from __future__ import annotations

import curses
import os
from typing import NamedTuple

from xpygames.apps.ttysweeper.charset import may_be_console
from xpygames.rules.board import MINE
from xpygames.rules.sweep import COVERED, FATAL, FLAG, QUESTION, WRONG_FLAG

# Of 256 colours and of 8. Each shows on white and on black: of the 8, only red, magenta and
# bold blue do.
_BLUE, _TEAL = (33, curses.COLOR_BLUE), (30, curses.COLOR_BLUE)
_GREEN, _GREY = (28, None), (244, None)
_RED, _ORANGE = (196, curses.COLOR_RED), (166, curses.COLOR_RED)
_VIOLET, _PINK = (135, curses.COLOR_MAGENTA), (163, curses.COLOR_MAGENTA)
_FLAG_COLOR = (166, curses.COLOR_MAGENTA)  # dark letters on the red of 8 colours are hard to read
_SAFE_COLOR = (28, curses.COLOR_BLUE)
_NUMBER_COLORS = (_BLUE, _GREEN, _RED, _VIOLET, _ORANGE, _TEAL, _PINK, None)

BEYOND_ASCII = "┌┐└┘─│■▪"
"""Most are of ambiguous width: a terminal that is set up for East Asia gives them two columns."""


class Frame(NamedTuple):
    """The characters of the box around the field."""

    top_corners: str
    bottom_corners: str
    across: str
    upright: str


class Looks:
    """What suits this terminal. It needs curses to be running."""

    def __init__(self, is_unicode: bool = True) -> None:
        self._has_colors = _start_colors()
        self._pair_count = 0
        self.is_unicode = is_unicode
        self.frame = Frame("┌┐", "└┘", "─", "│") if is_unicode else Frame("++", "++", "-", "|")
        self.quiet = self._color(_GREY)
        # In full ink, large squares drown the numbers. But the console has no small one.
        square = "■" if self.quiet or may_be_console() else "▪"
        red, bold, reverse = self._color(_RED), curses.A_BOLD, curses.A_REVERSE
        self.cells = {
            0: (" ", curses.A_NORMAL),
            **{n: (str(n), self._color(color) | bold) for n, color in enumerate(_NUMBER_COLORS, 1)},
            COVERED: (square if is_unicode else ".", self.quiet),
            FLAG: ("F", self._color(_FLAG_COLOR) | reverse),
            QUESTION: ("?", bold),
            MINE: ("*", bold),
            FATAL: ("@", red | bold | reverse),
            WRONG_FLAG: ("X", red | bold),
        }
        safe = self._color(_SAFE_COLOR) | bold
        self.pointed = {
            "safe": ("o", safe | reverse),
            "mine": ("!", red | bold | reverse),
            "guess": ("~", bold | reverse),
            "wrong": ("X", red | bold | reverse),
        }
        self._proven = {0: ("ok", safe), 100: ("**", red | bold)}

    def lit(self, number: int) -> tuple[str, int]:
        text, attributes = self.cells[number]
        return text, attributes | curses.A_REVERSE | curses.A_UNDERLINE

    def odds(self, percent: int) -> tuple[str, int]:
        """Always two characters, which no open cell has."""
        return self._proven.get(percent, (f"{percent:02}", curses.A_NORMAL))

    def _color(self, choices: tuple[int, int | None] | None) -> int:
        if not (self._has_colors and choices):
            return curses.A_NORMAL
        color = choices[0] if curses.COLORS == 256 else choices[1]
        if color is None:
            return curses.A_NORMAL
        self._pair_count += 1
        curses.init_pair(self._pair_count, color, -1)
        return curses.color_pair(self._pair_count)


def _start_colors() -> bool:
    """Colour is used only on top of the terminal's own background."""
    if os.environ.get("NO_COLOR") or not curses.has_colors():
        return False
    try:
        curses.start_color()
        curses.use_default_colors()
    except curses.error:
        return False
    return curses.COLORS >= 8 and curses.COLOR_PAIRS >= 16
