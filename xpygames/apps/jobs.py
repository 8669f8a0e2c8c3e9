"""Long work that leaves the window answering."""

from __future__ import annotations

import time
from collections.abc import Callable
from typing import Generic, TypeVar

from xpygames.solvers.search import Search
from xpygames.xt.loop import Loop

T = TypeVar("T")

_SLICE_SECONDS = 0.01


class Job(Generic[T]):
    """Runs a search a slice at a time, between events."""

    def __init__(self, loop: Loop, search: Search[T], done: Callable[[T], None]) -> None:
        self._loop = loop
        self._search = search
        self._done = done
        self._timer = loop.call_later(0, self.work)

    def cancel(self) -> None:
        self._timer.cancel()

    def work(self) -> None:
        """Do one slice now."""
        self.cancel()
        deadline = time.monotonic() + _SLICE_SECONDS
        try:
            next(self._search)
            while time.monotonic() < deadline:
                next(self._search)
        except StopIteration as end:
            self._done(end.value)
        else:
            self._timer = self._loop.call_later(0, self.work)
