"""Additive pattern tables: the moves that a group of bricks must make, if all others move free.

An index holds the place of each brick of the group in four bits, the first brick's lowest. A set
of places is a mask of 16 bits, so one entry of the search stands for every place of the space.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from math import perm

import numpy as np
from numpy.typing import NDArray

from xpygames.rules.cubes import Box
from xpygames.solvers.cubes.board import neighbours

Table = NDArray[np.uint8]
_Masks = NDArray[np.integer]

_BLOCK = 1 << 15  # so that the arrays of one step stay in the processor's cache


def build_table(box: Box, group: Sequence[int], progress: Callable[[float], None]) -> Table:
    """Search breadth-first from the solved box. `group` holds the homes of the bricks."""
    steps = _steps(box)
    table = np.zeros(16 ** len(group), np.uint8)
    seen, reached = np.zeros(len(table), np.uint16), np.zeros(len(table), np.uint16)
    edge = np.array([sum(home << 4 * field for field, home in enumerate(group))])
    reached[edge] = 1 << box.size - 1
    moves = filled = 0
    while len(edge):
        entries = reached[edge]
        reached[edge] = 0
        for start in range(0, len(edge), _BLOCK):
            indexes, spaces = edge[start : start + _BLOCK], entries[start : start + _BLOCK]
            before = seen[indexes]
            fresh = np.flatnonzero(spaces & ~before)
            indexes, before, spaces = indexes[fresh], before[fresh], spaces[fresh]
            bricks = [1 << (indexes >> 4 * n & 15).astype(np.uint16) for n in range(len(group))]
            spaces = _flood(spaces & ~before, ~np.bitwise_or.reduce(bricks), steps)
            seen[indexes] = before | spaces
            first = indexes[before == 0]
            table[first] = moves
            filled += len(first)
            for field, brick in enumerate(bricks):
                for step, sources in steps:
                    movers = np.flatnonzero(_shifted(brick & sources, step) & spaces != 0)
                    reached[indexes[movers] + (step << 4 * field)] |= brick[movers]
        progress(filled / perm(box.size, len(group)))
        edge = np.flatnonzero(reached != 0)
        moves += 1
    progress(1)  # in the thinnest boxes, some arrangements are never reached
    return table


def _steps(box: Box) -> list[tuple[int, int]]:
    """List what each direction adds to a place, with the mask of the places that allow it."""
    sources: dict[int, int] = {}
    for place, others in enumerate(neighbours(box)):
        for other in others:
            sources[other - place] = sources.get(other - place, 0) | 1 << place
    return list(sources.items())


def _shifted(masks: _Masks, step: int) -> _Masks:
    return masks << step if step > 0 else masks >> -step


def _flood(spaces: _Masks, free: _Masks, steps: list[tuple[int, int]]) -> _Masks:
    """Add the places that the space can reach without moving a brick of the group."""
    while True:
        before = spaces
        for step, sources in steps:
            spaces = spaces | _shifted(spaces & sources, step) & free
        if np.array_equal(before, spaces):
            return spaces
