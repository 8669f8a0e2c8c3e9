"""One puzzle as it is played: its standing, and its copy on disk. There is no display here."""

from __future__ import annotations

import time
from functools import partial
from typing import TYPE_CHECKING

from xpygames.play import doors
from xpygames.play.autosave import Autosave
from xpygames.play.fairness import Fairness, Help
from xpygames.play.filer import new_file
from xpygames.rules.cubes import Puzzle, PuzzleReplay

if TYPE_CHECKING:
    from xpygames.store.unfinished import GameFile


class Attempt:
    """A puzzle, and all that must come back with it when it is resumed."""

    def __init__(
        self,
        puzzle: Puzzle,
        is_set: bool = False,
        fairness: Fairness | None = None,
        file: GameFile | None = None,
    ) -> None:
        self.puzzle = puzzle
        self.is_set = is_set
        """There is a task to solve. The solved box that xcubes starts with is none."""
        self.fairness = fairness or Fairness()
        self.was_solved = False
        """Only its first solution goes into the history."""
        self.saved_moves = b""
        """Its moves when it was last written to the save file, or read from it."""
        self.autosave = Autosave(partial(new_file, "xcubes"), self.fairness, time.monotonic, file)

    @classmethod
    def from_disk(cls, game_id: str = "") -> Attempt:
        """Take over an unfinished puzzle, by default the newest. Raises StoreError."""
        found, file = doors.stored.take_unfinished("xcubes", game_id)
        fairness = Fairness.stored(bool(found.help), found.help, found.is_recovered)
        attempt = cls(found.puzzle, True, fairness, file)
        attempt.was_solved = found.was_solved
        if not file:  # it stays on disk, so it could be tried again and again
            fairness.forfeit(Help.UNCLAIMED)
        return attempt

    @property
    def is_worked_on(self) -> bool:
        """Tell whether the puzzle is unsolved, and has moves to undo or redo."""
        return self.puzzle.has_history and not self.puzzle.is_solved

    @property
    def is_in_progress(self) -> bool:
        """Tell whether a task was set and begun. Only such a puzzle is kept on disk."""
        return self.is_set and self.is_worked_on

    def notice(self, is_brief: bool = False) -> str:
        """Why it sets no record, or nothing."""
        return self.fairness.notice(is_brief, is_timed=False)

    def forfeit(self, help_: Help) -> None:
        """Make it practice, unless it has no record to lose."""
        if self.is_set and not self.was_solved:
            self.fairness.forfeit(help_)

    def replay(self) -> PuzzleReplay:

        standing = (self.fairness.word, self.fairness.is_recovered, self.was_solved)
        return PuzzleReplay(self.puzzle.copy(), *standing)

    def replay_to_keep(self) -> PuzzleReplay | None:
        return self.replay() if self.is_in_progress else None

    def put_aside(self) -> None:
        """Keep it, if it is in progress, for any xcubes to resume. This waits for the disk."""
        self.autosave.put_aside(self.replay_to_keep)
