"""Positions as 64-bit keys: their moves, and lower bounds of their lengths, for many at once.

A key holds the place of each brick in four bits, group after group, so that a table's index is a
run of its bits. The place of the space is on top, so sorted keys are in runs that share it.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from math import perm

import numpy as np
from numpy.typing import NDArray

from xpygames.rules.cubes import Box
from xpygames.solvers.cubes.board import neighbours
from xpygames.solvers.cubes.proof.cache import cached_table
from xpygames.solvers.cubes.proof.tables import Table

Keys = NDArray[np.uint64]

SPACE_SHIFT = 60
_FIFTEEN = Box(4, 4, 1)
# The homes of each group. Of the ways to split 6-6-3 that were timed, this was the fastest.
_FIFTEEN_GROUPS = [[0, 1, 2], [4, 5, 8, 9, 12, 13], [3, 6, 7, 10, 11, 14]]


class Coding:
    """The keys of a box whose short sides come first, as `Board.corner` turns it."""

    def __init__(self, box: Box, progress: Callable[[float], None]) -> None:
        bricks = range(box.size - 1)
        half = box.size // 2
        groups = _FIFTEEN_GROUPS if box == _FIFTEEN else [bricks[half:], bricks[:half]]
        self._shifts = {home: 4 * n for n, home in enumerate(h for g in groups for h in g)}
        self._ones = sum(1 << shift for shift in self._shifts.values())
        self._shifts[box.size - 1] = SPACE_SHIFT
        self.goal = self.key(range(box.size))

        self._tables: list[tuple[int, Table]] = []
        work = [perm(box.size, len(group)) for group in groups]
        for n, group in enumerate(groups):

            def report(share: float, n: int = n) -> None:
                progress((sum(work[:n]) + share * work[n]) / sum(work))

            if group:
                self._tables.append((self._shifts[group[0]], cached_table(box, group, report)))

        self._moves = [(space, to) for space, near in enumerate(neighbours(box)) for to in near]
        self._targets = np.array([to * self._ones for _, to in self._moves], np.uint64)
        self._swaps = np.array([space ^ to for space, to in self._moves], np.uint64)
        self._firsts = np.arange(box.size, dtype=np.uint64) << SPACE_SHIFT
        self._mirror = self._mirror_parts(box) if box.x == box.y else []

    def key(self, bricks: Sequence[int]) -> int:
        """Pack the bricks of a `Board`."""
        return sum(place << self._shifts[home] for place, home in enumerate(bricks))

    def children(self, keys: Keys) -> Keys:
        """Make every move in each of these sorted keys."""
        starts = [*keys.searchsorted(self._firsts).tolist(), len(keys)]
        runs = [keys[starts[space] : starts[space + 1]] for space, _ in self._moves]
        counts = np.array([len(run) for run in runs])
        parents = np.concatenate(runs)
        # The brick that moves is the one field that becomes 0.
        fields = self._targets.repeat(counts)
        fields ^= parents
        fields |= fields >> 1
        fields |= fields >> 2
        fields &= self._ones
        fields ^= self._ones | 1 << SPACE_SHIFT
        fields *= self._swaps.repeat(counts)
        fields ^= parents
        return fields

    def within(self, keys: Keys, moves: int) -> Keys:
        """Drop the keys that the tables show to need more moves than this."""
        keys = keys.compress(self._sum(keys) <= moves)
        return keys.compress(self._sum(self._mirrored(keys)) <= moves) if self._mirror else keys

    def promise(self, keys: Keys) -> Table:
        """Rate the keys: the lower, the nearer to the goal they seem."""
        direct = self._sum(keys)
        return direct + self._sum(self._mirrored(keys)) if self._mirror else direct

    def _sum(self, keys: Keys) -> Table:
        signed = keys.view(np.int64)
        total = np.zeros(len(keys), np.uint8)
        for shift, table in self._tables:
            total += table.take(signed >> shift & len(table) - 1)
        return total

    def _mirrored(self, keys: Keys) -> Keys:
        signed = keys.view(np.int64)
        mirrored = np.zeros(len(keys), np.uint64)
        for shift, part in self._mirror:
            mirrored |= part.take(signed >> shift & 0xFFF)
        return mirrored

    def _mirror_parts(self, box: Box) -> list[tuple[int, Keys]]:
        """Tabulate what each 12 bits of a key give to its image with x and y exchanged."""
        image = np.zeros(16, np.uint64)
        for place in range(box.size):
            x, y, z = box.coordinates(place)
            image[place] = y + box.x * (x + box.y * z)
        parts: dict[int, Keys] = {}
        for home in range(box.size - 1):
            part, shift = divmod(self._shifts[home], 12)
            bits = image[np.arange(1 << 12) >> shift & 15] << self._shifts[int(image[home])]
            parts[12 * part] = bits | parts.get(12 * part, 0)
        return list(parts.items())
