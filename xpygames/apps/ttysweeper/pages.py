"""Pages that cover the field: the list of keys, a line to copy, and a custom game's questions."""

from __future__ import annotations

from collections.abc import Callable
from textwrap import wrap
from typing import Protocol

from xpygames.apps.options.sweeper import level_for
from xpygames.apps.ttysweeper.keys import BINDINGS, Binding
from xpygames.apps.ttysweeper.options import parse_number
from xpygames.messages import FatalError
from xpygames.rules.grid import LARGEST_SIDE, SMALLEST_SIDE
from xpygames.rules.sweep import Level

_LONGEST_ANSWER = 12


class Page(Protocol):
    """Text that covers the field, and takes the keys meanwhile."""

    def lines(self, height: int, width: int) -> list[str]: ...

    def press(self, key: str) -> bool:
        """Returns whether the page stays."""


class KeyList:
    """The help, a screen at a time."""

    def __init__(self, bindings: tuple[Binding, ...] = BINDINGS) -> None:
        self._bindings = bindings
        self._first = 0
        self._next: int | None = None

    def lines(self, height: int, width: int) -> list[str]:
        entries = [f"{each.key_names:<22}{each.help}" for each in self._bindings]
        if max(map(len, entries)) > width:
            entries = [f"{each.key_names}: {each.help}" for each in self._bindings]
        rest = [line for entry in entries for line in wrap(entry, width)][self._first :]
        gap = [""] * (len(rest) != height - 1)  # it must not cost a second page
        room = max(1, height - 1 - len(gap))
        self._next = self._first + room if len(rest) > room else None
        last = "Space: more. Escape: back." if self._next else "Any key goes back to the game."
        return [*rest[:room], *gap, last]

    def press(self, key: str) -> bool:
        if self._next is None or key in ("Escape", "q"):
            return False
        self._first = self._next
        return True


class TextPage:
    """A text by itself, so that it is easy to select."""

    def __init__(self, text: str) -> None:
        self._text = text

    def lines(self, height: int, width: int) -> list[str]:
        return [
            *wrap(self._text, width),
            "",
            "Copy it with Shift and the mouse. Any key goes back.",
        ]

    def press(self, key: str) -> bool:
        return False


class SizePrompt:
    """Asks for columns, rows and mines in turn."""

    def __init__(self, present: Level, start_game: Callable[[Level], None]) -> None:
        self._present = present
        self._start_game = start_game
        self._answers: list[int] = []
        self._answered: list[str] = []
        self._typed = ""
        self._complaint = ""

    def _question(self) -> tuple[str, int, int, int]:
        """Give the name of the number to ask for, its limits, and what an empty answer means."""
        match self._answers:
            case []:
                return "Columns", SMALLEST_SIDE, LARGEST_SIDE, self._present.grid.columns
            case [_]:
                return "Rows", SMALLEST_SIDE, LARGEST_SIDE, self._present.grid.rows
        columns, rows = self._answers
        return "Mines", 0, columns * rows - 1, level_for(self._present, rows, columns, None)[1]

    def _asking(self) -> str:
        name, low, high, default = self._question()
        return f"{name} ({low} to {high}) [{default}]: "

    def lines(self, height: int, width: int) -> list[str]:
        text = [
            "Custom game. Enter alone takes the number in brackets; Escape goes back.",
            "",
            *self._answered,
            *self._complaint.splitlines(),
            f"{self._asking()}{self._typed}_",
        ]
        return [line for each in text for line in wrap(each, width) or [""]][-height:]

    def press(self, key: str) -> bool:
        if key == "Enter":
            return self._answer()
        if key == "Backspace":
            self._typed = self._typed[:-1]
        elif key == "Ctrl-U":
            self._typed = ""
        elif len(key) == 1 or key == "Space":
            self._typed = (self._typed + (key if len(key) == 1 else " "))[:_LONGEST_ANSWER]
        return key != "Escape"

    def _answer(self) -> bool:
        name, low, high, default = self._question()
        typed, self._typed, self._complaint = self._typed.strip(), "", ""
        try:
            number = parse_number(name, typed, low, high) if typed else default
        except FatalError as problem:
            self._complaint = f"{problem}."
            return True
        self._answered.append(f"{self._asking()}{number}")
        if name != "Mines":
            self._answers.append(number)
            return True
        columns, rows = self._answers
        self._start_game(level_for(self._present, rows, columns, number))
        return False
