"""The shortest solution of a small box, by breadth-first search from both ends."""

from __future__ import annotations

from xpygames.solvers.cubes.board import PLACE_BITS, PLACE_MASK, SPACE_CODE, Board, Link, unwind
from xpygames.solvers.search import Search

LARGEST_EXACT = 9


def solve_exactly(board: Board) -> Search[None]:
    """Solve the board in the fewest moves. It must be solvable."""
    last = board.box.size - 1
    start, goal = board.packed(), Board(board.box, range(last + 1)).packed()
    forward: dict[int, Link] = {start: (board.space, None)}
    backward: dict[int, Link] = {goal: (last, None)}
    near, far = forward, backward
    edge, far_edge = [(start, board.space)], [(goal, last)]
    while not (met := [packed for packed, _ in edge if packed in far]):
        near, far, edge, far_edge = far, near, far_edge, edge
        edge = yield from _widen(board, near, edge)
    board.follow(unwind(forward[met[0]])[1:] + unwind(backward[met[0]])[-2::-1])


def _widen(
    board: Board, reached: dict[int, Link], edge: list[tuple[int, int]]
) -> Search[list[tuple[int, int]]]:
    wider = []
    for count, (packed, space) in enumerate(edge):
        if count % 500 == 0:
            yield
        for place in board.neighbours[space]:
            brick = packed >> PLACE_BITS * place & PLACE_MASK
            swap = brick ^ SPACE_CODE
            after = packed ^ swap << PLACE_BITS * place ^ swap << PLACE_BITS * space
            if after not in reached:
                reached[after] = place, reached[packed]
                wider.append((after, place))
    return wider
