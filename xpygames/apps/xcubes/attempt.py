"""One puzzle as it is played: its standing, and its copy on disk. There is no display here."""

from __future__ import annotations

import time
from typing import TYPE_CHECKING

from xpygames.play.fairness import Fairness, Help
from xpygames.rules.cubes import Puzzle

if TYPE_CHECKING:
    from xpygames.play.autosave import Autosave
    from xpygames.store.cubeunfinished import UnfinishedPuzzle
    from xpygames.store.unfinished import Claim, UnfinishedGames


def _unfinished_puzzles() -> UnfinishedGames[UnfinishedPuzzle]:
    from xpygames.store.cubeunfinished import UNFINISHED_PUZZLES  # not for the first picture

    return UNFINISHED_PUZZLES


class Attempt:
    """A puzzle, and all that must come back with it when it is resumed."""

    def __init__(self, puzzle: Puzzle, is_set: bool = False, help_: Help | None = None) -> None:
        self.puzzle = puzzle
        self.is_set = is_set
        """There is a task to solve. The solved box that xcubes starts with is none."""
        self.fairness = Fairness(help_)
        self.was_solved = False
        """Only its first solution is offered as a record."""
        self.saved_moves = b""
        """Its moves when it was last written to the save file, or read from it."""
        self._autosave: Autosave[UnfinishedPuzzle] | None = None

    @classmethod
    def newest_on_disk(cls) -> Attempt:
        """Take over the newest unfinished puzzle. Raises StoreError if there is none."""
        from xpygames.play.autosave import resume_newest

        found, claim = resume_newest(_unfinished_puzzles())
        attempt = cls(found.puzzle, is_set=True)
        attempt.fairness = Fairness.stored(bool(found.help), found.help, found.is_recovered)
        attempt.was_solved = found.was_solved
        if claim:
            attempt._start_autosave(claim)
        else:  # its file stays, so it could be tried again and again
            attempt.fairness.forfeit(Help.UNCLAIMED)
        return attempt

    @property
    def is_worked_on(self) -> bool:
        """It has moves to undo or redo, and is unsolved."""
        return self.puzzle.has_history and not self.puzzle.is_solved

    @property
    def is_in_progress(self) -> bool:
        """Only such a puzzle is kept on disk."""
        return self.is_set and self.is_worked_on

    @property
    def has_claim(self) -> bool:
        """Its file, if it has one, is this program's to replace or remove."""
        return self._autosave is not None

    def notice(self, is_brief: bool = False) -> str:
        """Why it sets no record, or nothing."""
        return self.fairness.notice(is_brief, is_timed=False)

    def forfeit(self, help_: Help) -> None:
        """Make it practice, unless it has no record to lose."""
        if self.is_set and not self.was_solved:
            self.fairness.forfeit(help_)

    # The copy on disk

    def _start_autosave(
        self, claim: Claim[UnfinishedPuzzle] | None = None
    ) -> Autosave[UnfinishedPuzzle]:
        from xpygames.play.autosave import Autosave  # not for the first picture

        if not self._autosave:
            self._autosave = Autosave(_unfinished_puzzles, self.fairness, time.monotonic, claim)
        return self._autosave

    def _snapshot(self) -> UnfinishedPuzzle | None:
        from xpygames.store.cubeunfinished import UnfinishedPuzzle

        if not self.is_in_progress:
            return None
        fairness = self.fairness
        return UnfinishedPuzzle(
            self.puzzle.copy(), fairness.word, fairness.is_recovered, self.was_solved
        )

    def changed(self) -> None:
        """Bring the copy up to date soon. That of a solved puzzle goes at once."""
        if self.is_in_progress:
            self._start_autosave().changed()
        else:
            self.drop()

    @property
    def seconds_to_save(self) -> float | None:
        """None if all is saved."""
        return self._autosave.seconds_to_save if self._autosave else None

    def save_if_due(self) -> None:
        if self._autosave:
            self._autosave.save_if_due(self._snapshot)

    def put_aside(self) -> None:
        """Keep it, if it is in progress, for any xcubes to resume. This waits for the disk."""
        if self._autosave or self.is_in_progress:
            self._start_autosave().put_aside(self._snapshot)

    def drop(self) -> None:
        if self._autosave:
            self._autosave.drop()
