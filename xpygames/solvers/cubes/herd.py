"""Bringing all the bricks of a large box near their homes at once.

While most bricks are far from home, nearly every move can take one of them closer, where carrying
a single brick costs three to five moves a step. A beam search lowers the sum of the squared
distances for as long as that pays.
"""

from __future__ import annotations

from operator import itemgetter

from xpygames.solvers.cubes.board import (
    PLACE_BITS,
    PLACE_MASK,
    SPACE_CODE,
    Board,
    Link,
    distance_table,
    unwind,
)
from xpygames.solvers.search import Search

MOVE_PRICE = 0.3  # what a move has to take off the sum, on average
MOST_IDLE_MOVES = 250  # moves without such a gain


def herd(board: Board, work: int) -> Search[None]:
    """Move the bricks nearer to their homes, looking at about `work` positions."""
    box = board.box
    expected_moves = box.size * sum(box) // 2 + MOST_IDLE_MOVES
    width = work // expected_moves
    if not width:
        return
    squares = yield from distance_table(box, power=2)
    beam: list[tuple[int, int, int, int, Link]] = [(0, board.space, -1, board.packed(), None)]
    best, best_link, best_depth, depth = 0.0, None, 0, 0
    while beam and depth < min(best_depth + MOST_IDLE_MOVES, 2 * expected_moves):
        depth += 1
        steps = []
        for count, (total, space, before, packed, link) in enumerate(beam):
            if count % 300 == 0:
                yield
            for place in board.neighbours[space]:
                if place != before:
                    brick = packed >> PLACE_BITS * place & PLACE_MASK
                    change = squares[brick][space] - squares[brick][place]
                    steps.append((total + change, place, space, brick, packed, link))
        steps.sort(key=itemgetter(0))
        beam, kept = [], set()
        for total, place, space, brick, packed, link in steps:
            swap = brick ^ SPACE_CODE
            after = packed ^ swap << PLACE_BITS * place ^ swap << PLACE_BITS * space
            if after not in kept:
                kept.add(after)
                beam.append((total, place, space, after, (place, link)))
                if len(beam) == width:
                    break
        if (score := beam[0][0] + MOVE_PRICE * depth) < best:
            best, best_link, best_depth = score, beam[0][4], depth
    board.follow(unwind(best_link))
