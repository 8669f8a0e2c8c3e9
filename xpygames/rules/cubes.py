"""The rules of xcubes: numbered bricks and one space in a box.

A place is an index: x runs fastest, then y, then z. A direction is the way that a brick goes.
"""

from collections.abc import Iterable, Sequence
from copy import copy
from typing import NamedTuple

from xpygames.rules.chance import Chance

SPACE = 0
LARGEST_SIDE = 8

UP, RIGHT, DOWN, LEFT, IN, OUT = range(6)
DIRECTION_NAMES = ("up", "right", "down", "left", "in", "out")
OPPOSITE = (DOWN, LEFT, UP, RIGHT, OUT, IN)
AXIS_AND_SIGN = ((1, -1), (0, 1), (1, 1), (0, -1), (2, 1), (2, -1))


class Box(NamedTuple):
    """The number of places along each axis."""

    x: int
    y: int
    z: int

    def __str__(self) -> str:
        return f"{self.x}x{self.y}x{self.z}"

    @property
    def size(self) -> int:
        return self.x * self.y * self.z

    @property
    def is_line(self) -> bool:
        """Whether it is so thin that bricks cannot pass each other."""
        return max(self) == self.size

    @property
    def solved(self) -> list[int]:
        return [*range(1, self.size), SPACE]

    def coordinates(self, place: int) -> tuple[int, int, int]:
        return place % self.x, place // self.x % self.y, place // (self.x * self.y)

    def distance(self, place: int, other: int) -> int:
        pairs = zip(self.coordinates(place), self.coordinates(other), strict=True)
        return sum(abs(a - b) for a, b in pairs)

    def mover(self, space: int, direction: int) -> int | None:
        """The place of the brick that would go this way into the space."""
        axis, sign = AXIS_AND_SIGN[direction]
        if not 0 <= self.coordinates(space)[axis] - sign < self[axis]:
            return None
        return space - sign * (1, self.x, self.x * self.y)[axis]

    def slide(self, space: int, place: int) -> list[int]:
        """The moves that push the brick at `place` toward the space, if they are in line."""
        pairs = zip(self.coordinates(space), self.coordinates(place), strict=True)
        gaps = [(axis, to - start) for axis, (to, start) in enumerate(pairs) if to != start]
        if len(gaps) != 1:
            return []
        axis, gap = gaps[0]
        return [AXIS_AND_SIGN.index((axis, 1 if gap > 0 else -1))] * abs(gap)


def is_solvable(box: Box, tiles: Sequence[int]) -> bool:
    if box.is_line:
        return [tile for tile in tiles if tile != SPACE] == list(range(1, box.size))
    # Each move swaps two places and takes the space one step, so the two parities stay in step.
    homes = [(tile - 1) % box.size for tile in tiles]
    swaps = 0
    for place in range(box.size):
        while (home := homes[place]) != place:
            homes[place], homes[home] = homes[home], home
            swaps += 1
    return (swaps + box.distance(tiles.index(SPACE), box.size - 1)) % 2 == 0


def randomize(box: Box, chance: Chance) -> list[int]:
    """Any solvable position with equal chance, but the solved one only if there is no other."""
    solved = box.solved
    if box.is_line:
        tiles = solved[:-1]
        tiles.insert(chance.below(box.size - 1), SPACE)
        return tiles
    while True:
        tiles = chance.sample(solved, box.size)
        if tiles != solved and is_solvable(box, tiles):
            return tiles


class Puzzle:
    """A starting position and the moves since, which can be undone and redone."""

    def __init__(self, box: Box, start: Sequence[int] | None = None) -> None:
        self.box = box
        self.start = tuple(box.solved if start is None else start)
        self.tiles = list(self.start)
        self.space = self.tiles.index(SPACE)
        self.moves = bytearray()
        self.undone = bytearray()
        """The moves that redo makes again, the next one last."""
        self._movers = [[box.mover(place, way) for way in range(6)] for place in range(box.size)]

    @property
    def is_solved(self) -> bool:
        return self.tiles == self.box.solved

    @property
    def is_solvable(self) -> bool:
        return is_solvable(self.box, self.tiles)

    @property
    def has_history(self) -> bool:
        return bool(self.moves or self.undone)

    def copy(self) -> "Puzzle":
        """One that later moves leave as it is."""

        twin = copy(self)
        twin.tiles, twin.moves, twin.undone = self.tiles[:], self.moves[:], self.undone[:]
        return twin

    def _shift(self, direction: int) -> bool:
        mover = self._movers[self.space][direction]
        if mover is None:
            return False
        self.tiles[self.space], self.tiles[mover] = self.tiles[mover], SPACE
        self.space = mover
        return True

    def move(self, direction: int) -> bool:
        """False if the wall is in the way."""
        return self.play([direction]) == 1

    def play(self, directions: Iterable[int]) -> int:
        """Make moves until one meets the wall. Returns how many were made."""
        before = len(self.moves)
        for direction in directions:
            if not self._shift(direction):
                break
            self.moves.append(direction)
        if len(self.moves) > before:
            self.undone.clear()
        return len(self.moves) - before

    def undo(self) -> bool:
        if not self.moves:
            return False
        self.undone.append(self.moves.pop())
        return self._shift(OPPOSITE[self.undone[-1]])

    def redo(self) -> bool:
        if not self.undone:
            return False
        self.moves.append(self.undone.pop())
        return self._shift(self.moves[-1])


class Timing(NamedTuple):
    """What the clock saw of a puzzle. It starts with the first move."""

    times: Sequence[int]
    """The milliseconds at each move that is not undone."""
    milliseconds: int
    was_paused: bool = False
    is_averaged: bool = False
    """It was no practice when the clock started, so it is in the averages however it ends."""


class PuzzleReplay(NamedTuple):
    """A puzzle with its moves made, and what decides whether it can set a record."""

    puzzle: Puzzle
    help: str
    """The word for what made it practice, or nothing."""
    is_recovered: bool
    was_solved: bool
    timing: Timing | None = None

    @property
    def milliseconds(self) -> int:
        """Tell how long it took, or 0 if it is untimed."""
        return self.timing.milliseconds if self.timing else 0
