"""Searches that a window can run a slice at a time."""

from __future__ import annotations

from collections.abc import Generator
from typing import TypeAlias, TypeVar, cast

T = TypeVar("T")

Search: TypeAlias = Generator[None, None, T]
"""Long work as a generator: it yields every few milliseconds, and returns its result."""


def finish(search: Search[T]) -> T:
    """Run a search to its end without pausing, and return its result."""
    while True:
        try:
            next(search)
        except StopIteration as end:
            return cast(T, end.value)
