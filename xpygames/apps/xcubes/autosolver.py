"""The work that xcubes does between events: finding a route, playing it, and reading a file."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from xpygames.play import doors
from xpygames.play.cubes.routes import Route
from xpygames.play.cubes.session import CubeSession
from xpygames.play.fairness import Help
from xpygames.rules.cubes import Puzzle
from xpygames.solvers.search import Search
from xpygames.store.files import StoreError
from xpygames.ui.jobs import Job
from xpygames.xt.loop import Loop, Timer

T = TypeVar("T")

_PAUSE_SECONDS = 0.04
# A longer solution is shown in this many steps, of several moves each.
_MOST_STEPS = 600


class AutoSolver:
    """Finds and plays a solution, or reads a file: one job at a time, which the player can stop."""

    def __init__(self, loop: Loop, game: CubeSession) -> None:
        self._loop, self._game = loop, game
        self._work: Job | Timer | None = None

    @property
    def is_busy(self) -> bool:
        return self._work is not None

    def stop(self) -> bool:
        """False if it was idle."""
        work, self._work = self._work, None
        if work:
            work.cancel()
        return work is not None

    def _start(self, search: Search[T], done: Callable[[T], None]) -> Job:
        def end(result: T) -> None:
            self._work = None
            done(result)

        self._work = Job(self._loop, search, end)
        return self._work

    def find_route(self, help_: Help, done: Callable[[], None]) -> None:
        """Give the game a route. `help_` is what the player wants it for."""

        def accept(route: Route) -> None:
            self._game.accept_route(route.directions, help_)
            done()

        puzzle = self._game.puzzle
        self._start(self._game.routes.find(puzzle.box, list(puzzle.tiles), is_urgent=True), accept)

    def play_route(
        self, show: Callable[[list[int]], None], slide_seconds: float, stride: int = 0
    ) -> None:
        """Play the game's route, `stride` moves at a time. `show` gets the trail of each step."""
        game = self._game
        stride = stride or -(-len(game.route) // _MOST_STEPS)
        show(game.play_route(stride))
        pause = _PAUSE_SECONDS + (slide_seconds if stride == 1 else 0)
        go_on = partial(self.play_route, show, slide_seconds, stride)
        self._work = self._loop.call_later(pause, go_on) if game.route else None

    def read_file(self, path: str, done: Callable[[Puzzle | StoreError], None]) -> None:
        def reading() -> Search[Puzzle | StoreError]:
            try:
                return (yield from doors.cubefiles.reading(path))
            except StoreError as problem:
                return problem

        self._start(reading(), done).work()  # an ordinary file is in by the next key
