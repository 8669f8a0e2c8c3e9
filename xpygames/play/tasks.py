"""Searches that a game has under way, for a window or a terminal to run a slice at a time."""

from __future__ import annotations

import time

from xpygames.solvers.search import Search

_SLICE_SECONDS = 0.01


class Tasks:
    """A new task replaces the one of its name. They run in the order in which they came."""

    def __init__(self) -> None:
        self._searches: dict[str, Search[None]] = {}

    def __bool__(self) -> bool:
        return bool(self._searches)

    def __contains__(self, name: str) -> bool:
        return name in self._searches

    def start(self, name: str, search: Search[None]) -> None:
        self.cancel(name)
        self._searches[name] = search

    def cancel(self, *names: str) -> None:
        for name in names:
            self._searches.pop(name, None)

    def work(self) -> None:
        deadline = time.monotonic() + _SLICE_SECONDS
        while self._searches and time.monotonic() < deadline:
            name, search = next(iter(self._searches.items()))
            try:
                next(search)
            except StopIteration:
                if self._searches.get(name) is search:
                    self.cancel(name)
