"""Input that must wait, in order, for a search such as a no-guess deal."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable

from xpygames.play.tasks import Tasks
from xpygames.solvers.search import Search

Cells = Iterable[int]
Step = Callable[[], Cells]
"""Does what the player asked for, and returns the cells to paint."""

_TASK = "held input"


def no_step() -> Cells:
    return ()


class InputQueue:
    """While `is_held`, the session adds its steps to `waiting` and does not take them."""

    def __init__(self, tasks: Tasks) -> None:
        self._tasks = tasks
        self.waiting: deque[Step] = deque()
        self.is_held = False

    def hold(self, search: Search[Step]) -> None:
        """Hold input until the search ends. The step that it returns goes first."""

        def run() -> Search[None]:
            self.waiting.appendleft((yield from search))
            self.is_held = False

        self.is_held = True
        self._tasks.start(_TASK, run())

    def take(self) -> Step | None:
        """The next step, if its turn has come."""
        return self.waiting.popleft() if self.waiting and not self.is_held else None

    def clear(self) -> None:
        """Call off the search, and forget the input."""
        self._tasks.cancel(_TASK)
        self.waiting.clear()
        self.is_held = False
