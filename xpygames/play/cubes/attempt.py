"""One puzzle as it is played: its clock, its standing, and its copy on disk."""

from __future__ import annotations

import time
from functools import partial
from typing import TYPE_CHECKING

from xpygames.play import doors
from xpygames.play.autosave import Autosave
from xpygames.play.clock import Clock
from xpygames.play.cubes.inputtime import InputTime
from xpygames.play.cubes.routes import Route
from xpygames.play.fairness import Fairness, Help
from xpygames.play.filer import new_file
from xpygames.rules.cubes import Puzzle, PuzzleReplay, Timing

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
        self.input_time = InputTime()
        self.clock = Clock(self.input_time.seconds)
        self.times: list[int] | None = [] if is_set and not puzzle.has_history else None
        """The clock at each move. None if the clock missed some, or has nothing more to time."""
        self._is_averaged = False
        self.solution: PuzzleReplay | None = None
        """How it was first solved, if that was in this run."""
        self.best_route: Route | None = None
        """The solver's answer to the same start, once it is solved."""
        self.filed_as = ""
        """Its id in the history, once it has ended."""
        self.autosave = Autosave(partial(new_file, "xcubes"), self.fairness, time.monotonic, file)

    @classmethod
    def from_disk(cls, game_id: str = "") -> Attempt:
        """Take over an unfinished puzzle, by default the newest. Raises StoreError."""
        found, file = doors.stored.take_unfinished("xcubes", game_id)
        fairness = Fairness.stored(bool(found.help), found.help, found.is_recovered)
        attempt = cls(found.puzzle, True, fairness, file)
        attempt.was_solved = found.was_solved
        attempt.times = list(found.timing.times) if found.timing else None
        attempt.clock.stop_at(found.milliseconds)
        attempt._is_averaged = bool(found.timing and found.timing.is_averaged)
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

    # The clock

    @property
    def milliseconds(self) -> int:
        """Read the clock as it stands now, which is later than the last input."""
        return self.clock.milliseconds + self.input_time.milliseconds_since * self.clock.is_running

    def time_moves(self, stamp: int | None) -> None:
        """Give their time to the moves just made, and forget that of one just undone."""
        if self.times is None:
            return
        self.input_time.notice(stamp)
        if not self.clock.is_running:
            self.clock.run_from(0)
            self._is_averaged = self.fairness.help is None
        count = len(self.puzzle.moves)
        self.times[count:] = []
        self.times += [self.clock.milliseconds] * (count - len(self.times))
        if self.puzzle.is_solved:
            self.clock.stop()

    def stop_clock(self) -> None:
        self.input_time.notice()
        self.clock.stop()

    def run_clock_on(self) -> None:
        """End a pause, if the clock had started."""
        if self.times is not None and self.is_in_progress:
            self.input_time.notice()
            self.clock.run_on()

    # Its standing

    def notice(self, is_brief: bool = False) -> str:
        """Why it sets no record, or nothing."""
        return self.fairness.notice(is_brief, is_timed=False)

    def forfeit(self, help_: Help) -> None:
        """Make it practice, unless it has no record to lose."""
        if self.is_set and not self.was_solved:
            self.fairness.forfeit(help_)

    def replay(self) -> PuzzleReplay:
        standing = (self.fairness.word, self.fairness.is_recovered, self.was_solved)
        clock = (self.milliseconds, self.clock.was_paused, self._is_averaged)
        timing = None if self.times is None else Timing(tuple(self.times), *clock)
        return PuzzleReplay(self.puzzle.copy(), *standing, timing)

    def replay_to_keep(self) -> PuzzleReplay | None:
        return self.replay() if self.is_in_progress else None

    def put_aside(self) -> None:
        """Keep it, if it is in progress, for any xcubes to resume. This waits for the disk."""
        self.autosave.put_aside(self.replay_to_keep)
