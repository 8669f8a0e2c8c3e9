"""xcubes without its window: the present puzzle, the one that was left for it, and the record."""

from __future__ import annotations

import getpass
from collections import deque
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from xpygames.play import doors
from xpygames.play.cubes.attempt import Attempt
from xpygames.play.cubes.routes import Routes
from xpygames.play.fairness import Fairness, Help
from xpygames.play.filer import Filer
from xpygames.play.tasks import Tasks
from xpygames.rules import cubes
from xpygames.rules.chance import Chance
from xpygames.rules.cubes import LARGEST_SIDE, Box, Puzzle
from xpygames.sentences import sentence
from xpygames.solvers.search import Search
from xpygames.store import averages, records, warning_only
from xpygames.store.averages import Average
from xpygames.store.history import Category, Entry

if TYPE_CHECKING:
    from xpygames.play.cubes.playback import PuzzlePlayback
    from xpygames.play.filing import EndedGame

TICK_MILLISECONDS = 100
"""How often a running clock is shown."""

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
        self.routes, self._tasks = Routes(), Tasks()
        self._take_up(Attempt(Puzzle(box)))

    @property
    def puzzle(self) -> Puzzle:
        """The puzzle that is shown."""
        return (self.playback or self.attempt).puzzle

    @property
    def is_timed_solve(self) -> bool:
        """Tell whether a solve is under way that a hint, the solver or a write would spoil."""
        attempt = self.attempt
        is_under_way = attempt.times is not None and attempt.is_in_progress
        return is_under_way and attempt.fairness.help is None and not self.playback

    @property
    def score(self) -> str:
        """The words of the original's title."""
        record = sentence("neverSolved")
        if best := self._record:
            record = sentence("cubesRecord", moves=best.moves, holder=best.player)
        return sentence(
            "cubesScore", box=self.puzzle.box, moves=len(self.puzzle.moves), record=record
        )

    @property
    def plain_score(self) -> str:
        record = sentence("noCubesRecord")
        if best := self._record:
            record = sentence("plainCubesRecord", moves=best.moves, holder=best.player)
        return sentence(
            "cubesLine", box=self.puzzle.box, moves=len(self.puzzle.moves), record=record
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
        self.change_box(Box(*sides))
        return True

    def change_box(self, box: Box) -> None:
        self._leave_for(Attempt(Puzzle(box)))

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
        self.playback: PuzzlePlayback | None = None
        """The replay that is shown. The present puzzle waits behind it, paused."""
        self.is_paused = self._is_paused_while_hidden = False
        self.route: deque[int] = deque()
        """The rest of the solver's solution, for as long as the moves follow it."""
        self.solve: EndedGame | None = None
        """Its first solution, on its way into the history, until the next move."""
        self._read_records()
        self._look_back()
        attempt.fairness.is_news = not attempt.fairness.may_set_best

    # Moves. Each returns its trail: the places that the space went along, or none if it stayed.
    # `stamp` is the time of the event that asked for it, in the X server's milliseconds.

    def play(self, directions: Iterable[int], stamp: int | None = None) -> list[int]:
        if self.is_held:
            return []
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
        return (
            self._after_retracing(space, stamp) if not self.is_held and self.puzzle.undo() else []
        )

    def redo(self, stamp: int | None = None) -> list[int]:
        space = self.puzzle.space
        return (
            self._after_retracing(space, stamp) if not self.is_held and self.puzzle.redo() else []
        )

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
            attempt.solution = attempt.replay()
            attempt.was_solved, attempt.times = True, None
            self._look_back()
        elif attempt.is_in_progress:
            attempt.autosave.changed()
        else:
            attempt.autosave.drop()
        return trail

    # Pauses

    @property
    def is_held(self) -> bool:
        """Tell whether a pause or a replay keeps the player from moving."""
        return self.is_paused or self.playback is not None

    def switch_pause(self) -> Iterable[int]:
        """Only a running clock can pause. A replay stays in sight."""
        if self.playback:
            return self.playback.switch_pause()
        if self.is_paused:
            self.is_paused = False
            self.attempt.run_clock_on()
        elif self.attempt.clock.is_running:
            self.is_paused = True
            self.attempt.stop_clock()
        self._is_paused_while_hidden = False
        return ()

    def pause_while_hidden(self, is_hidden: bool) -> None:
        """A pause that the player asked for outlasts this one."""
        if self.playback:
            if is_hidden:
                self.playback.pause()
        elif not self.is_paused if is_hidden else self._is_paused_while_hidden:
            self.switch_pause()
            self._is_paused_while_hidden = self.is_paused

    # Replays

    def watch(self, source: str) -> None:
        """Show a file, "history:N", "last", or the box's "best" time. Raises StoreError."""
        replay, ended, player = doors.stored.puzzle_to_watch(source, self.puzzle.box)
        self.attempt.stop_clock()
        self.playback = doors.puzzleplayback.PuzzlePlayback(replay, ended, player)
        self.is_paused = self._is_paused_while_hidden = False
        self._read_records()
        self._look_back()

    def advance(self) -> Iterable[int]:
        """Make the moves of the replay whose time has come."""
        return self.playback.advance() if self.playback else ()

    def replay_figures(self) -> list[str]:
        return [self.playback.describe_place()] if self.playback else []

    def jump(self, is_forward: bool) -> Iterable[int]:
        return self.playback.jump(is_forward) if self.playback else ()

    def leave_replay(self) -> None:
        self._take_up(self.attempt)

    def play_on(self) -> None:
        """Take over from the replay where it is, as practice. Redo makes its further moves."""
        if self.playback:
            attempt = Attempt(self.puzzle, True, Fairness(Help.REPLAY))
            attempt.was_solved = True  # so that it is not filed again
            self._leave_for(attempt)

    def _look_back(self) -> None:
        """Set the solver on the replay that is shown, or on the puzzle that was solved."""
        attempt = self.attempt

        def find_route(puzzle: Puzzle) -> Search[None]:
            attempt.best_route = yield from self.routes.find(puzzle.box, puzzle.start)

        self._tasks.cancel("review")
        if self.playback:
            self._tasks.start("review", self.playback.find_waste(self.routes.lengths_along))
        elif attempt.solution and not attempt.best_route:
            self._tasks.start("review", find_route(attempt.puzzle))

    # Records

    def _read_records(self, marks_bests: bool = False) -> None:
        box = Category.of_box(self.puzzle.box)
        self._record: Entry | None = None
        self._best_time: Entry | None = None
        self.averages: list[Average] = []
        with warning_only():
            self._record = records.best(box, "moves")
            self._best_time = records.best(box, "single") if marks_bests else None
            self.averages = averages.present(box, marks_bests)

    @property
    def time_remark(self) -> str:
        """Say that the solve has set a best time, or that a pause kept it from that."""
        attempt, best = self.attempt, self._best_time
        if attempt.clock.was_paused and attempt.fairness.may_set_best:
            return sentence("noBestTime", cause=sentence("pausedCauseBrief"))
        return sentence("newBestTime") if best and best.id == attempt.filed_as else ""

    @property
    def is_won(self) -> bool:
        return self.attempt.is_set and self.puzzle.is_solved

    @property
    def _has_fair_solve(self) -> bool:
        attempt = self.attempt
        return bool(attempt.solution) and attempt.fairness.may_set_best and not self.playback

    def _file(self, attempt: Attempt, result: str) -> EndedGame:
        self.filer.player = self._user_name.strip() or _login_name()
        file = attempt.autosave.hand_over()
        attempt.filed_as = file.id
        return self.filer.file(file, attempt.replay(), result)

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
        """None if all is stored, and nothing changes by itself."""
        saves = (attempt.autosave.seconds_to_save for attempt in self._attempts())
        waits = (self.filer.seconds_to_wake, self._seconds_to_change(), *saves)
        return min((wait for wait in waits if wait is not None), default=None)

    def _seconds_to_change(self) -> float | None:
        if self._tasks:
            return 0
        if (playback := self.playback) and playback.is_running:
            return max(0, playback.next_due - playback.milliseconds) / 1000 / playback.speed
        if self.attempt.clock.is_running:
            return (TICK_MILLISECONDS - self.attempt.milliseconds % TICK_MILLISECONDS) / 1000
        return TICK_MILLISECONDS / 1000 if self.routes.is_building else None

    def settle(self) -> None:
        """Store what is due, in the background, and do a slice of the solver's work."""
        self.routes.poll()
        self._tasks.work()
        for attempt in self._attempts():
            attempt.autosave.save_if_due(attempt.replay_to_keep)
        was_filing = self.filer.seconds_to_wake is not None
        self.filer.work()
        if was_filing and self.filer.seconds_to_wake is None:
            self._read_records(marks_bests=self._has_fair_solve)

    def close(self) -> None:
        """Keep what is in progress, for the next xcubes."""
        for attempt in self._attempts():
            attempt.put_aside()
        self.filer.close()
        self._tasks.cancel("review")
        self.routes.close()


def _login_name() -> str:

    try:
        return getpass.getuser()
    except (KeyError, OSError):
        return "nobody"
