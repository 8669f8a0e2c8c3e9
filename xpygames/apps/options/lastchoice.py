"""Opening a game with the level and the rule that were last chosen in it."""

from __future__ import annotations

import os
from collections.abc import Callable, Collection

from xpygames.play import background, doors
from xpygames.play.filer import upgrade_store
from xpygames.rules.choice import Choice
from xpygames.rules.grid import Grid
from xpygames.rules.sweep import Level, Rules
from xpygames.store import StoreError, choice_path

GAME_SETTINGS = (
    *("level", "difficulty", "rows", "columns", "mines", "boardFile", "seed"),
    *("firstClick", "noGuess", "grade", "flagsWin", "safeChord", "questionMarks"),
)
"""The resources that name a field, a rule or a seed. Any of them beats the whole choice."""


class LastChoice:
    """What one command remembers between its runs."""

    def __init__(self, command: str, settings: Collection[str]) -> None:
        """`settings` are the resources that the user has set, by a line or by an option."""
        upgrade_store()
        self._path = choice_path(command)
        self._beaten_by = [name for name in GAME_SETTINGS if name in settings]

    def _read(self) -> Choice:
        return doors.choices.read_choice(self._path) if os.path.exists(self._path) else Choice()

    def opening(
        self, level: Level, rules: Rules, check_size: Callable[[Grid], str]
    ) -> tuple[Level, Rules]:
        """The first game, given the one that the settings ask for."""
        try:
            choice = Choice() if self._beaten_by else self._read()
        except StoreError:  # the next choice deals with the file, and says so
            choice = Choice()
        if choice.level and not check_size(choice.level.grid):
            level = choice.level
        if choice.no_guess is not None:
            rules = rules._replace(no_guess=choice.no_guess, grade=choice.grade or "")
        return level, rules

    def remember(self, choice: Choice) -> None:
        background.FILING.start(lambda: doors.choices.add_choice(self._path, choice))

    def explanation(self, check_size: Callable[[Grid], str]) -> list[str]:
        """Describe for -explain what is stored, and what becomes of it."""
        try:
            level, no_guess, grade = self._read()
        except StoreError as problem:
            return ["The last choice in the window is left out.", f"    {problem}"]
        fates = {}
        if level:
            fates[f"The level last chosen in the window is {level}."] = check_size(level.grid)
        if no_guess is not None:
            state = "on" if no_guess else "off"
            fates[f"No-guess fields were last switched {state} in the window."] = ""
        if grade:
            fates[f"The grade last chosen in the window is {grade}."] = ""
        lines = []
        for heading, misfit in fates.items():
            fate = f"is of no use: {misfit}" if misfit else "takes effect"
            if self._beaten_by:
                fate = f"is left out, because you set {', '.join(self._beaten_by)}"
            lines += [heading, f"    from {self._path}", f"    {fate}"]
        return lines
