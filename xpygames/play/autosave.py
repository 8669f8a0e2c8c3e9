"""The file of a game in progress, which outlives a program that is killed."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from xpygames.play.background import SAVING
from xpygames.play.fairness import Fairness, Help
from xpygames.store import StoreError

if TYPE_CHECKING:
    from xpygames.store.unfinished import GameFile

DELAY_SECONDS = 1.0
"""From a move to its write. All moves within it share one. The first is written at once."""

_BUSY_SECONDS = 0.1

Snapshot = Callable[[], Any]
"""Returns a replay that no later move changes, or None if there is nothing to keep."""


class Autosave:
    """Call changed() after a move, and save_if_due() once seconds_to_save have passed.

    It ends with drop(), put_aside() or hand_over(). A change after those starts a new file.
    """

    def __init__(
        self,
        new_file: Callable[[], GameFile],
        fairness: Fairness,
        now: Callable[[], float],
        file: GameFile | None = None,
    ) -> None:
        """`file` is that of a resumed game, and is locked."""
        self._new_file, self._fairness, self._now, self.file = new_file, fairness, now, file
        self._due = now() if file else None
        self.aside_id = ""
        """The id by which the game can be resumed, once it is put aside."""
        self.read_note()
        fairness.on_forfeit = self._write_note

    def changed(self) -> None:
        if self._due is None:
            self._due = self._now() + DELAY_SECONDS * bool(self.file)

    @property
    def seconds_to_save(self) -> float | None:
        """None if all is saved."""
        if self._due is None:
            return None
        return max(self._due - self._now(), _BUSY_SECONDS if SAVING.is_busy and self.file else 0)

    def save_if_due(self, snapshot: Snapshot) -> None:
        if self.seconds_to_save != 0:
            return
        if (replay := snapshot()) is None:
            self.drop()
        else:  # whoever reads this copy finds it because we were killed
            file = self.file = self.hand_over()
            SAVING.start(lambda: file.write(replay._replace(is_recovered=True)))

    def _write_note(self, help_: Help) -> None:
        """Write it at once, so that a kill right after the help cannot clear the game of it."""
        if self.file:
            with suppress(StoreError):  # the next save says the same, or reports the trouble
                self.file.add_note(help_.value)

    def read_note(self) -> None:
        """Make the game practice if another program has shown its field."""
        if self.file and (word := self.file.read_note()):
            self._fairness.forfeit(Help(word))

    def hand_over(self) -> GameFile:
        """Stop saving, and return the game's file."""
        file, self.file, self._due = self.file or self._new_file(), None, None
        return file

    def drop(self) -> None:
        """Remove the file of a game that has nothing to keep."""
        self._due = None
        if self.file:
            SAVING.start(self.hand_over().remove)

    def put_aside(self, snapshot: Snapshot) -> None:
        """Keep the game for any program to resume. This waits for the disk."""
        if (replay := snapshot()) is None:
            self.drop()
        else:
            file = self.hand_over()
            self.aside_id = file.id
            SAVING.start(lambda: file.write(replay))
            SAVING.start(file.unlock)
        SAVING.wait()
