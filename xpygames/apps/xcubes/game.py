"""xcubes without its window: the present puzzle, the one that was left for it, and the record."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable

from xpygames import store
from xpygames.apps.xcubes.attempt import Attempt
from xpygames.apps.xcubes.best import holder_name, record_text
from xpygames.play.fairness import Help
from xpygames.rules import cubes
from xpygames.rules.chance import Chance
from xpygames.rules.cubes import LARGEST_SIDE, Box, Puzzle
from xpygames.sentences import sentence
from xpygames.store.cuberecords import offer_cube_record

_GROWTH = {cubes.RIGHT: 1, cubes.LEFT: -1, cubes.DOWN: 1, cubes.UP: -1, cubes.OUT: 1, cubes.IN: -1}


class Game:
    """All that changes in play.

    Call save_if_due() once seconds_to_save have passed, and close() at the end.
    """

    def __init__(self, box: Box, seed: int | None = None) -> None:
        self._chance = Chance(seed)
        self._is_seeded = seed is not None
        self._left: Attempt | None = None
        """What resume() brings back, until the first move of the present puzzle."""
        self._take_up(Attempt(Puzzle(box)))

    @property
    def puzzle(self) -> Puzzle:
        return self.attempt.puzzle

    @property
    def score(self) -> str:
        return sentence(
            "cubesScore", box=self.puzzle.box, moves=len(self.puzzle.moves), record=self._record
        )

    # From one puzzle to another

    def randomize(self) -> None:
        box = self.puzzle.box
        puzzle = Puzzle(box, cubes.randomize(box, self._chance))
        self._leave_for(Attempt(puzzle, True, Help.SEED if self._is_seeded else None))

    def resize(self, direction: int) -> bool:
        """False if the box cannot grow or shrink that way."""
        sides = list(self.puzzle.box)
        sides[cubes.AXIS_AND_SIGN[direction][0]] += _GROWTH[direction]
        if min(sides) < 1 or max(sides) > LARGEST_SIDE:
            return False
        self._leave_for(Attempt(Puzzle(Box(*sides))))
        return True

    def load(self, puzzle: Puzzle) -> None:
        self._leave_for(Attempt(puzzle, True, Help.LOADED))
        self.attempt.saved_moves = bytes(puzzle.moves)

    def resume(self) -> None:
        """Bring back the puzzle that was left, or else the newest on disk.

        Raises StoreError if there is neither.
        """
        if left := self._left:
            if self.attempt.has_claim:  # it came from the disk, so it goes back there
                self.attempt.put_aside()
            self._left = None
            self._take_up(left)
            return
        found = Attempt.newest_on_disk()
        # What the disk does not take, or cannot, stays in memory.
        if self.attempt.is_in_progress and found.has_claim:
            self.attempt.put_aside()
            self._take_up(found)
        else:
            self._leave_for(found)

    def _leave_for(self, attempt: Attempt) -> None:
        present, left = self.attempt, self._left
        is_blank = not (present.is_set or present.puzzle.has_history)
        # While one is left the present puzzle has had no move, so this may be a second slip.
        # One that was resumed from the disk is no slip, and has a claim.
        is_second_slip = left and left.is_worked_on and not present.has_claim
        if not (is_blank or is_second_slip):
            self._give_up_left()
            self._left = present
        self._take_up(attempt)

    def _give_up_left(self) -> None:
        if self._left:
            self._left.drop()
            self._left = None

    def _take_up(self, attempt: Attempt) -> None:
        self.attempt = attempt
        self.route: deque[int] = deque()
        """The rest of the solver's solution, for as long as the moves follow it."""
        self._record = record_text(attempt.puzzle.box)
        attempt.fairness.is_news = not attempt.fairness.may_set_best

    # Moves. Each returns its trail: the places that the space went along, or none if it stayed.

    def play(self, directions: Iterable[int]) -> list[int]:
        puzzle = self.puzzle
        trail = [puzzle.space]
        for direction in directions:
            if puzzle.move(direction):
                trail.append(puzzle.space)
                if self.route and self.route.popleft() != direction:
                    self.route.clear()
        return self._after_move(trail) if len(trail) > 1 else []

    def play_route(self, count: int) -> list[int]:
        """Make the solver's next moves."""
        trail = self.play([self.route[i] for i in range(min(count, len(self.route)))])
        self.attempt.fairness.is_news = True  # they come too fast for the player to have read it
        return trail

    def undo(self) -> list[int]:
        """It costs no record: the count goes down, and the moves that remain are a solution."""
        space = self.puzzle.space
        return self._after_retracing(space) if self.puzzle.undo() else []

    def redo(self) -> list[int]:
        space = self.puzzle.space
        return self._after_retracing(space) if self.puzzle.redo() else []

    def _after_retracing(self, space: int) -> list[int]:
        self.route.clear()
        return self._after_move([space, self.puzzle.space])

    def _after_move(self, trail: list[int]) -> list[int]:
        self._give_up_left()
        self.attempt.fairness.is_news = self.is_won
        self.attempt.changed()
        return trail

    # Records

    @property
    def is_won(self) -> bool:
        return self.attempt.is_set and self.puzzle.is_solved

    def offer_record(self, user_name: str) -> str | None:
        """On a win: the holder, if it is a new record. Raises StoreError."""
        attempt, box = self.attempt, self.puzzle.box
        was_solved, attempt.was_solved = attempt.was_solved, True
        if was_solved or not attempt.fairness.may_set_best:
            return None
        holder = holder_name(user_name)
        is_record = offer_cube_record(box, len(self.puzzle.moves), holder)
        self._record = record_text(box)
        return holder if is_record else None

    def accept_route(self, route: Iterable[int], help_: Help) -> None:
        """The solver has found a solution, for a hint or to play it."""
        self.route = deque(route)
        if not self.attempt.is_set:
            self.attempt.is_set = True
            self.attempt.changed()
        self.attempt.forfeit(help_)

    def write(self, path: str) -> str | None:
        """Save the puzzle, and return the new name of a file that was in the way.

        Any solver can read the file, so it costs the record. Raises StoreError.
        """
        kept = store.cubefiles.write_puzzle(path, self.puzzle, self.attempt.saved_moves)
        self.attempt.saved_moves = bytes(self.puzzle.moves)
        self.attempt.forfeit(Help.SAVED)
        return kept

    # The copies on disk

    def _attempts(self) -> list[Attempt]:
        """The present one is last, so that its file is the newest."""
        return [self._left, self.attempt] if self._left else [self.attempt]

    @property
    def seconds_to_save(self) -> float | None:
        """None if all is saved."""
        waits = (attempt.seconds_to_save for attempt in self._attempts())
        return min((wait for wait in waits if wait is not None), default=None)

    def save_if_due(self) -> None:
        for attempt in self._attempts():
            attempt.save_if_due()

    def close(self) -> None:
        """Keep what is in progress, for the next xcubes."""
        from xpygames.play import background

        for attempt in self._attempts():
            attempt.put_aside()
        background.wait()  # a puzzle that was given up may still be on disk
