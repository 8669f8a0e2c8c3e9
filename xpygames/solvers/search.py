"""Searches that a window can run a slice at a time."""

from __future__ import annotations

from collections.abc import Generator
from typing import TypeAlias, TypeVar, cast

T = TypeVar("T")

Search: TypeAlias = Generator[None, None, T]
"""Yields every few milliseconds, and returns its result. To stop it, drop it."""


def finish(search: Search[T]) -> T:
    while True:
        try:
            next(search)
        except StopIteration as end:
            return cast(T, end.value)
