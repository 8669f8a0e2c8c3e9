"""A search that a window runs between its events."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeVar

from xpygames.play.tasks import Tasks
from xpygames.solvers.search import Search
from xpygames.xt.loop import Loop

T = TypeVar("T")


class Job:
    """Runs `search` in slices from the event loop, and then calls `done` with its result."""

    def __init__(self, loop: Loop, search: Search[T], done: Callable[[T], None]) -> None:
        def whole() -> Search[None]:
            done((yield from search))

        self._loop = loop
        self._tasks = Tasks()
        self._tasks.start("job", whole())
        self._timer = loop.call_later(0, self.work)

    def cancel(self) -> None:
        self._timer.cancel()
        self._tasks.cancel("job")  # which closes the search, and so ends any process of its own

    def work(self) -> None:
        """Do one slice now."""
        self._timer.cancel()
        self._tasks.work()
        if self._tasks:
            self._timer = self._loop.call_later(0, self.work)
