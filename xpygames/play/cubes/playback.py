"""A puzzle's replay being watched, with its review."""

from __future__ import annotations

import time
from bisect import bisect_left
from collections.abc import Callable, Iterable

from xpygames.play.clock import Clock
from xpygames.play.cubes.review import can_find_waste, rises, splits
from xpygames.play.replay.timeline import Timeline
from xpygames.rules.cubes import Puzzle, PuzzleReplay
from xpygames.sentences import sentence
from xpygames.solvers.cubes import ProofError
from xpygames.solvers.search import Search

_UNTIMED_MOVE_MILLISECONDS = 250


class PuzzlePlayback(Timeline):
    """Makes and takes back the moves in a puzzle of its own. Methods return the changed places."""

    def __init__(self, replay: PuzzleReplay, ended: str = "", player: str = "") -> None:
        count, step = len(replay.puzzle.moves), _UNTIMED_MOVE_MILLISECONDS
        self._is_timed = replay.milliseconds > 0
        steady = range(step, step * (count + 1), step)
        times = replay.timing.times if replay.timing and self._is_timed else steady
        self.replay, self.puzzle = replay, replay.puzzle.copy()
        while self.puzzle.undo():
            pass
        self._splits = splits(replay)
        self._wasted: list[int] | None = None
        self._note = ""
        super().__init__(Clock(time.monotonic), times, replay.milliseconds, ended, player)

    @property
    def place(self) -> int:
        return len(self.puzzle.moves)

    def _play_to(self, place: int) -> Iterable[int]:
        trail = [self.puzzle.space]
        step = self.puzzle.redo if place > self.place else self.puzzle.undo
        for _ in range(abs(place - self.place)):
            step()
            trail.append(self.puzzle.space)
        return trail if len(trail) > 1 else ()

    def describe_place(self) -> str:
        if self._is_timed:
            return super().describe_place()
        return sentence("untimedPlace", move=self.place, moves=self.length)

    # The review

    def find_waste(self, lengths_along: Callable[[Puzzle], Search[list[int]]]) -> Search[None]:
        if self._wasted is None and can_find_waste(self.replay.puzzle):
            self._note = sentence("seekingWaste")
            try:
                self._wasted = rises((yield from lengths_along(self.replay.puzzle)))
            except ProofError as problem:
                self._note = str(problem)

    def jump(self, is_forward: bool) -> Iterable[int]:
        """Pause before the next or the last wasted move, or without those after a row or layer."""
        stops = self._wasted or [split.last_move for split in self._splits]
        if is_forward:
            return self.seek_move(next((at for at in stops if at > self.place), self.length))
        return self.seek_move(max((at for at in stops if at < self.place), default=0))

    def describe_review(self, most_splits: int, news: str) -> list[str]:
        """List the rows or layers around the one in hand, and then the news or the waste."""
        done = sum(split.last_move < self.place for split in self._splits)
        first = max(0, min(done - 1, len(self._splits) - most_splits))
        return [
            *map(str, self._splits[first : first + most_splits]),
            news or self._describe_waste(),
        ]

    def _describe_waste(self) -> str:
        if (wasted := self._wasted) is None:
            return self._note
        so_far = bisect_left(wasted, self.place)
        if wasted[so_far : so_far + 1] == [self.place] and not self.is_running:
            return sentence("nextIsWasted")
        shortest = self.length - 2 * len(wasted)
        return sentence("wasteSoFar", moves=2 * so_far, shortest=shortest)
