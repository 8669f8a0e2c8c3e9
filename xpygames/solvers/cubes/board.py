"""A position as the searches see it.

A brick is named by its home place, so the space is named by the last place. A trail is the list of
places that the space visits.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import pairwise

from xpygames.rules.cubes import Box
from xpygames.solvers.search import Search

PLACE_BITS = 9
PLACE_MASK = (1 << PLACE_BITS) - 1
SPACE_CODE = PLACE_MASK


class Board:
    """The bricks in a box during a search, and the trail of the space so far."""

    def __init__(self, box: Box, bricks: Iterable[int]) -> None:
        self.box = box
        self.bricks = list(bricks)
        self.space = self.bricks.index(box.size - 1)
        self.trail: list[int] = []
        self.neighbours = neighbours(box)

    @property
    def is_solved(self) -> bool:
        return self.bricks == list(range(self.box.size))

    def follow(self, trail: Iterable[int]) -> None:
        """Move the space through these places."""
        bricks = self.bricks
        for place in trail:
            bricks[self.space], bricks[place] = bricks[place], bricks[self.space]
            self.space = place
            self.trail.append(place)

    def packed(self) -> int:
        """The bricks in one number, PLACE_BITS for each place, with SPACE_CODE for the space.

        A move is then an XOR of `brick ^ SPACE_CODE` at both places. The searches spell that out,
        because it is in their innermost loops.
        """
        return sum(
            (SPACE_CODE if place == self.space else brick) << PLACE_BITS * place
            for place, brick in enumerate(self.bricks)
        )

    def corner(self, sides: Sequence[int]) -> tuple[Board, list[int]]:
        """The part around the last place as a board of its own, and where its places are here.

        It is turned so that its short sides come first, and those of one place last.
        """
        axes = sorted(range(3), key=lambda axis: (sides[axis] == 1, sides[axis]))
        places = [self.box.size - 1]
        for axis in axes:
            stride = strides(self.box)[axis]
            places = [p - back * stride for back in reversed(range(sides[axis])) for p in places]
        renamed = {place: index for index, place in enumerate(places)}
        box = Box(*(sides[axis] for axis in axes))
        return Board(box, (renamed[self.bricks[place]] for place in places)), places


def strides(box: Box) -> tuple[int, int, int]:
    """What one step along x, y and z adds to a place."""
    return 1, box.x, box.x * box.y


def neighbours(box: Box) -> list[list[int]]:
    """List for each place those that are one step away."""
    steps = strides(box)
    return [
        [
            place + sign * stride
            for at, side, stride in zip(box.coordinates(place), box, steps, strict=True)
            for sign in (-1, 1)
            if 0 <= at + sign < side
        ]
        for place in range(box.size)
    ]


def directions(box: Box, trail: Sequence[int]) -> list[int]:
    """Name the moves that take the space from the first of these places through the rest."""
    direction_of = {
        mover - space: direction
        for space in (0, box.size - 1)
        for direction in range(6)
        if (mover := box.mover(space, direction)) is not None
    }
    return [direction_of[mover - space] for space, mover in pairwise(trail)]


def distance_table(box: Box, power: int = 1) -> Search[list[list[int]]]:
    """`table[home][place]` is the sum over the axes of their distance, each to that power."""
    table = []
    for home in range(box.size):
        table.append(_gaps(box, home, power))
        if home % 64 == 0:
            yield
    return table


def _gaps(box: Box, home: int, power: int) -> list[int]:
    """Sum for each place, over the axes, its distance from `home` to that power."""
    xs, ys, zs = (
        [abs(at - goal) ** power for at in range(side)]
        for goal, side in zip(box.coordinates(home), box, strict=True)
    )
    return [row + x for row in [z + y for z in zs for y in ys] for x in xs]


Link = tuple[int, "Link"] | None
"""A trail from its end: the last place, and the trail before it."""


def unwind(link: Link) -> list[int]:
    """The places of a linked trail, the first one first."""
    trail = []
    while link:
        place, link = link
        trail.append(place)
    return trail[::-1]
