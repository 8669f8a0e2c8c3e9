"""Breadth-first search under a rising bound, which proves a route the shortest.

A layer holds the sorted keys of the positions that so many moves reach, less those that the tables
show cannot end within the bound. A layer too wide for the memory is searched a part at a time.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from xpygames.rules.cubes import Box, Puzzle
from xpygames.solvers.cubes.board import Board, directions
from xpygames.solvers.cubes.proof.keys import SPACE_SHIFT, Coding, Keys

MOST_KEYS = 12_000_000
"""The layers hold no more than this, but for parts of the least width."""
_LEAST_PART = 2048
_BLOCK = 8192  # so that the arrays of one step stay in the processor's cache
_LEAST_BEAM = 300
_MOST_BEAM = 30_000
_BEAM_SHARE = 100

_codings: dict[Box, Coding] = {}


def prove_route(box: Box, tiles: Sequence[int], progress: Callable[[float], None]) -> list[int]:
    """Find the directions of a shortest solution. The position must be solvable."""
    board, places = _turned(box, tiles)
    prover = Prover(board.box, progress)
    path = prover.shortest(prover.coding.key(board.bricks))
    return directions(box, [places[key >> SPACE_SHIFT] for key in path])


def prove_lengths(
    box: Box, tiles: Sequence[int], moves: Sequence[int], progress: Callable[[float], None]
) -> list[int]:
    """Find the length of the shortest solution before each move, and after the last."""
    board, places = _turned(box, tiles)
    prover = Prover(board.box, progress)
    puzzle, keys = Puzzle(box, tiles), [prover.coding.key(board.bricks)]
    for move in moves:
        puzzle.move(move)
        board.follow([places.index(puzzle.space)])
        keys.append(prover.coding.key(board.bricks))
    known = _lengths_on(prover.shortest(keys[-1]))
    for later, key in pairwise(reversed(keys)):
        if key not in known:  # a move changes the length by exactly 1, so one search decides
            path = prover.path_within(key, known[later] - 1)
            known |= _lengths_on(path) if path else {key: known[later] + 1}
    return [known[key] for key in keys]


def _turned(box: Box, tiles: Sequence[int]) -> tuple[Board, list[int]]:
    return Board(box, ((tile - 1) % box.size for tile in tiles)).corner(box)


def _lengths_on(path: list[int]) -> dict[int, int]:
    return {key: length for length, key in enumerate(reversed(path))}


class Prover:
    """Searches in one box. A path is the keys from a position to the goal, both included."""

    def __init__(self, box: Box, progress: Callable[[float], None]) -> None:
        if box not in _codings:
            _codings[box] = Coding(box, progress)
        self.coding = _codings[box]
        self._box = box
        self._work = 0
        """How many keys the last full search made."""

    def shortest(self, key: int) -> list[int]:
        bound = self._box.distance(key >> SPACE_SHIFT, self._box.size - 1)
        while not (path := self.path_within(key, bound)):
            bound += 2  # all routes of the space to its home are even, or all are odd
        return path

    def path_within(self, key: int, bound: int) -> list[int]:
        """Find a path of `bound` moves, or give [] if there is none. None may be shorter."""
        start = np.array([key], np.uint64)
        # If there is a path, a narrow beam mostly finds it for a small share of the work.
        width = min(self._work // _BEAM_SHARE, _MOST_BEAM)
        if width >= _LEAST_BEAM and (path := self._beam([start], bound, width)):
            return path
        self._work = 0
        return self._exhaust([start], start, bound, MOST_KEYS)

    def _beam(self, layers: list[Keys], bound: int, width: int) -> list[int]:
        for left in reversed(range(bound)):
            layer = self._next_layer(layers, layers[-1], left)
            if not len(layer):
                return []
            if len(layer) > width:
                layer = layer[np.sort(self.coding.promise(layer).argsort(kind="stable")[:width])]
            layers.append(layer)
        return self._path(layers)

    def _exhaust(self, layers: list[Keys], layer: Keys, left: int, room: int) -> list[int]:
        if not left:
            return self._path(layers)
        width = max(room // 16, _LEAST_PART)
        for start in range(0, len(layer), width):
            below = self._next_layer(layers, layer[start : start + width], left - 1)
            self._work += len(below)
            if path := self._exhaust([*layers, below], below, left - 1, room - len(below)):
                return path
            del below
        return []

    def _next_layer(self, layers: list[Keys], part: Keys, left: int) -> Keys:
        """Make the moves from a part of the last layer that may leave only `left` more."""
        coding = self.coding
        blocks = (part[start : start + _BLOCK] for start in range(0, len(part), _BLOCK))
        keys = np.concatenate([coding.within(coding.children(block), left) for block in blocks])
        keys.sort()
        is_new = ~_among(keys, layers[-2]) if len(layers) > 1 else np.ones(len(keys), np.bool_)
        is_new[1:] &= keys[1:] != keys[:-1]
        return keys.compress(is_new)

    def _path(self, layers: list[Keys]) -> list[int]:
        """Walk back from the goal, if the last layer has it."""
        path = [self.coding.goal]
        if path[0] not in layers[-1].tolist():
            return []
        for layer in reversed(layers[:-1]):
            near = self.coding.children(np.array(path[-1:], np.uint64))
            path.append(int(near[_among(near, layer)][0]))
        return path[::-1]


def _among(keys: Keys, layer: Keys) -> NDArray[np.bool_]:
    found: NDArray[np.bool_] = layer.take(layer.searchsorted(keys), mode="clip") == keys
    return found
