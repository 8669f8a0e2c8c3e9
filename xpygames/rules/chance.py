"""Random draws that a seed fixes for ever.

Python promises a stable sequence only for `Random(seed).random()`, so every draw comes from that.
"""

from __future__ import annotations

from _random import Random  # the generator of `random`, without the slow import of the rest
from collections.abc import Sequence
from typing import TypeVar

LARGEST_SEED = 2**64 - 1

T = TypeVar("T")


class Chance:
    """Random draws that a seed fixes for every version of Python."""

    def __init__(self, seed: int | None = None) -> None:
        self._random = Random(seed).random

    def below(self, limit: int) -> int:
        return int(self._random() * limit)

    def sample(self, items: Sequence[T], count: int) -> list[T]:
        """`count` different items, in random order."""
        pool = list(items)
        for place in range(count):
            other = place + self.below(len(pool) - place)
            pool[place], pool[other] = pool[other], pool[place]
        return pool[:count]
