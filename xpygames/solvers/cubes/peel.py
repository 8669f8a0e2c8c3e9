"""Solving a box a slab at a time and a brick at a time, which never fails."""

from __future__ import annotations

from collections.abc import Container
from heapq import heappop, heappush

from xpygames.solvers.cubes.board import (
    PLACE_BITS,
    PLACE_MASK,
    SPACE_CODE,
    Board,
    Link,
    distance_table,
    strides,
    unwind,
)
from xpygames.solvers.search import Search

# What the search for one brick's way home weighs.
MOVE = 10
BYSTANDER_STEP = 8  # another brick goes one place farther from its home
BRICK_STEP = 25  # the brick is one place farther from its target
SPACE_STEP = 8  # the space is one place farther from the brick


def peel(board: Board, haste: int) -> Search[list[int]]:
    """Solve the first slab across the longest side, of 3 or more. Returns the sides left.

    A haste above 1 looks at fewer ways for each brick.
    """
    box = board.box
    axis = box.index(max(box))
    inward = strides(box)[axis]
    *slab, last = (place for place in range(box.size) if box.coordinates(place)[axis] == 0)
    distances = yield from distance_table(box)
    carrier = _Carrier(board, distances, haste)
    for home in slab:
        yield from carrier.carry(home, home)
        carrier.fixed.add(home)
    if board.bricks[last] != last:
        # The last place is a dead end, so its neighbour has to step aside and come back.
        partner = slab[-1]
        yield from carrier.carry(last, last + inward)
        carrier.fixed.remove(partner)
        room = {place + depth * inward for place in (partner, last) for depth in range(3)}
        yield from carrier.carry(last, last, partner, room)
    return [side - (index == axis) for index, side in enumerate(box)]


class _Carrier:
    """Takes bricks home one by one, and never moves those on the `fixed` places."""

    def __init__(self, board: Board, distances: list[list[int]], haste: int) -> None:
        self.board = board
        self.distances = distances
        self.haste = haste
        self.packed = board.packed()
        self.fixed: set[int] = set()

    def carry(
        self, brick: int, target: int, partner: int = -1, room: Container[int] = ()
    ) -> Search[None]:
        """Take a brick to its target, by a way that also does the other bricks good.

        A partner starts and ends at its home, and the two keep to the room.
        """
        board, distances, fixed = self.board, self.distances, self.fixed
        to_target = distances[target]
        queue: list[tuple[int, int, int, int, int, int, Link]]
        queue = [(0, 0, board.space, board.bricks.index(brick), partner, self.packed, None)]
        seen: set[tuple[int, int, int]] = set()
        while True:
            _, cost, space, at, partner_at, packed, link = heappop(queue)
            if (space, at, partner_at) in seen:
                continue
            if len(seen) % 200 == 0:
                yield
            if at == target and partner_at == partner:
                self.packed = packed
                board.follow(unwind(link))
                return
            seen.add((space, at, partner_at))
            for place in board.neighbours[space]:
                now_at = space if place == at else at
                partner_now_at = space if place == partner_at else partner_at
                if place in fixed or (place, now_at, partner_now_at) in seen:
                    continue
                if room and space not in room and place in (at, partner_at):
                    continue
                moved = packed >> PLACE_BITS * place & PLACE_MASK
                harm = distances[moved][space] - distances[moved][place]
                spent = cost + MOVE + BYSTANDER_STEP * harm
                left = BRICK_STEP * to_target[now_at] + SPACE_STEP * distances[now_at][place]
                swap = moved ^ SPACE_CODE
                after = packed ^ swap << PLACE_BITS * place ^ swap << PLACE_BITS * space
                rank = spent + self.haste * left
                heappush(queue, (rank, spent, place, now_at, partner_now_at, after, (place, link)))
