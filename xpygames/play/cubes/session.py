"""xcubes without its window: the present puzzle, the one that was left for it, and the record."""

from __future__ import annotations

import getpass
from collections import deque
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from xpygames.messages import warn
from xpygames.play import doors
from xpygames.play.cubes.attempt import Attempt
from xpygames.play.fairness import Fairness, Help
from xpygames.play.filer import Filer
from xpygames.rules import cubes
from xpygames.rules.chance import Chance
from xpygames.rules.cubes import LARGEST_SIDE, Box, Puzzle
from xpygames.sentences import sentence
from xpygames.store import StoreError, records
from xpygames.store.history import Category

if TYPE_CHECKING:
    from xpygames.play.filing import EndedGame

_GROWTH = {cubes.RIGHT: 1, cubes.LEFT: -1, cubes.DOWN: 1, cubes.UP: -1, cubes.OUT: 1, cubes.IN: -1}


class CubeSession:
    """All that changes in play.

    Call settle() after each change and once seconds_to_wake have passed, and close() at the end.
    """

    def __init__(self, box: Box, seed: int | None = None, user_name: str = "") -> None:
        self.filer = Filer()
        self._user_name = user_name
        self._chance = Chance(seed)
        self._is_seeded = seed is not None
        self._left: Attempt | None = None
        """What resume() brings back, until the first move of the present puzzle."""
        self._take_up(Attempt(Puzzle(box)))

    @property
    def puzzle(self) -> Puzzle:
        return self.attempt.puzzle

    @property
    def is_timed_solve(self) -> bool:
        """Tell whether a solve is under way that a hint, the solver or a write would spoil."""
        attempt = self.attempt
        is_under_way = attempt.times is not None and attempt.is_in_progress
        return is_under_way and attempt.fairness.help is None

    @property
    def score(self) -> str:
        return sentence(
            "cubesScore", box=self.puzzle.box, moves=len(self.puzzle.moves), record=self._record
        )

    # From one puzzle to another

    def randomize(self) -> None:
        box = self.puzzle.box
        puzzle = Puzzle(box, cubes.randomize(box, self._chance))
        self._leave_for(Attempt(puzzle, True, Fairness(Help.SEED if self._is_seeded else None)))

    def start_scramble(self, box: Box, tiles: Sequence[int]) -> None:
        """Set a given position as the task. It is timed, but is practice."""
        self._leave_for(Attempt(Puzzle(box, tiles), True, Fairness(Help.SCRAMBLE)))

    def resize(self, direction: int) -> bool:
        """False if the box cannot grow or shrink that way."""
        sides = list(self.puzzle.box)
        sides[cubes.AXIS_AND_SIGN[direction][0]] += _GROWTH[direction]
        if min(sides) < 1 or max(sides) > LARGEST_SIDE:
            return False
        self._leave_for(Attempt(Puzzle(Box(*sides))))
        return True

    def load(self, puzzle: Puzzle) -> None:
        self._leave_for(Attempt(puzzle, True, Fairness(Help.LOADED)))
        self.attempt.saved_moves = bytes(puzzle.moves)

    def resume(self, game_id: str = "") -> None:
        """Bring back a stored puzzle: by default the one that was left, or else the newest.

        Raises StoreError if there is none.
        """
        if (left := self._left) and not game_id:
            if self.attempt.autosave.file:  # it came from the disk, so it goes back there
                self.attempt.put_aside()
            self._left = None
            self._take_up(left)
            return
        found = Attempt.from_disk(game_id)
        # What the disk does not take, or cannot, stays in memory.
        if self.attempt.is_in_progress and found.autosave.file:
            self.attempt.put_aside()
            self._take_up(found)
        else:
            self._leave_for(found)

    def _leave_for(self, attempt: Attempt) -> None:
        present, left = self.attempt, self._left
        is_blank = not (present.is_set or present.puzzle.has_history)
        # While one is left the present puzzle has had no move, so this may be a second slip.
        # One that was resumed from the disk is no slip, and has a file.
        is_second_slip = left and left.is_worked_on and not present.autosave.file
        if not (is_blank or is_second_slip):
            self._give_up_left()
            present.stop_clock()
            self._left = present
        self._take_up(attempt)

    def _give_up_left(self) -> None:
        left, self._left = self._left, None
        if left and left.is_in_progress and not left.was_solved:
            self._file(left, "abandoned")
        elif left:
            left.autosave.drop()

    def _take_up(self, attempt: Attempt) -> None:
        self.attempt = attempt
        attempt.run_clock_on()
        self.route: deque[int] = deque()
        """The rest of the solver's solution, for as long as the moves follow it."""
        self.solve: EndedGame | None = None
        """Its first solution, on its way into the history, until the next move."""
        self._record = _record_text(attempt.puzzle.box)
        attempt.fairness.is_news = not attempt.fairness.may_set_best

    # Moves. Each returns its trail: the places that the space went along, or none if it stayed.
    # `stamp` is the time of the event that asked for it, in the X server's milliseconds.

    def play(self, directions: Iterable[int], stamp: int | None = None) -> list[int]:
        puzzle = self.puzzle
        trail = [puzzle.space]
        for direction in directions:
            if puzzle.move(direction):
                trail.append(puzzle.space)
                if self.route and self.route.popleft() != direction:
                    self.route.clear()
        return self._after_move(trail, stamp) if len(trail) > 1 else []

    def play_route(self, count: int) -> list[int]:
        """Make the solver's next moves."""
        trail = self.play([self.route[i] for i in range(min(count, len(self.route)))])
        self.attempt.fairness.is_news = True  # they come too fast for the player to have read it
        return trail

    def undo(self, stamp: int | None = None) -> list[int]:
        """Take a move back. That costs no record, since the moves that remain are a solution."""
        space = self.puzzle.space
        return self._after_retracing(space, stamp) if self.puzzle.undo() else []

    def redo(self, stamp: int | None = None) -> list[int]:
        space = self.puzzle.space
        return self._after_retracing(space, stamp) if self.puzzle.redo() else []

    def _after_retracing(self, space: int, stamp: int | None) -> list[int]:
        self.route.clear()
        return self._after_move([space, self.puzzle.space], stamp)

    def _after_move(self, trail: list[int], stamp: int | None) -> list[int]:
        self.attempt.time_moves(stamp)
        self._give_up_left()
        attempt, self.solve = self.attempt, None
        attempt.fairness.is_news = self.is_won
        if self.is_won and not attempt.was_solved:
            self.solve = self._file(attempt, "won")
            attempt.was_solved, attempt.times = True, None
        elif attempt.is_in_progress:
            attempt.autosave.changed()
        else:
            attempt.autosave.drop()
        return trail

    # Records

    @property
    def is_won(self) -> bool:
        return self.attempt.is_set and self.puzzle.is_solved

    def _file(self, attempt: Attempt, result: str) -> EndedGame:
        self.filer.player = self._user_name.strip() or _login_name()
        return self.filer.file(attempt.autosave.hand_over(), attempt.replay(), result)

    def accept_route(self, route: Iterable[int], help_: Help) -> None:
        """The solver has found a solution, for a hint or to play it."""
        self.route = deque(route)
        if not self.attempt.is_set:
            self.attempt.is_set = True
            self.attempt.autosave.changed()
        self.attempt.forfeit(help_)

    def write(self, path: str) -> str | None:
        """Save the puzzle, and return the new name of a file that was in the way.

        Any solver can read the file, so it costs the record. Raises StoreError.
        """
        kept = doors.cubefiles.write_puzzle(path, self.puzzle, self.attempt.saved_moves)
        self.attempt.saved_moves = bytes(self.puzzle.moves)
        self.attempt.forfeit(Help.SAVED)
        return kept

    # The copies on disk

    def _attempts(self) -> list[Attempt]:
        """The present one is last, so that its file is the newest."""
        return [self._left, self.attempt] if self._left else [self.attempt]

    @property
    def seconds_to_wake(self) -> float | None:
        """None if all is stored."""
        saves = (attempt.autosave.seconds_to_save for attempt in self._attempts())
        waits = (self.filer.seconds_to_wake, *saves)
        return min((wait for wait in waits if wait is not None), default=None)

    def settle(self) -> None:
        """Store what is due, in the background."""
        for attempt in self._attempts():
            attempt.autosave.save_if_due(attempt.replay_to_keep)
        was_filing = self.filer.seconds_to_wake is not None
        self.filer.work()
        if was_filing and self.filer.seconds_to_wake is None:
            self._record = _record_text(self.puzzle.box)

    def close(self) -> None:
        """Keep what is in progress, for the next xcubes."""
        for attempt in self._attempts():
            attempt.put_aside()
        self.filer.close()


def _record_text(box: Box) -> str:
    """Word the fewest moves, and who made them."""
    try:
        if best := records.best(Category.of_box(box), "moves"):
            return sentence("cubesRecord", moves=best.moves, holder=best.player)
    except StoreError as problem:
        warn(str(problem))
    return sentence("neverSolved")


def _login_name() -> str:

    try:
        return getpass.getuser()
    except (KeyError, OSError):
        return "nobody"
