"""The reference player of xmines, whose number of moves is the par."""

from __future__ import annotations

from contextlib import suppress
from heapq import heappop, heappush

from xpygames.rules.board import MINE, Board
from xpygames.rules.crossing import START
from xpygames.solvers.budget import Budget, TooHardError
from xpygames.solvers.crossing.distances import distances_to_goal
from xpygames.solvers.crossing.guess import LOOKAHEAD_STEPS, ranked_guesses
from xpygames.solvers.crossing.knowledge import Knowledge
from xpygames.solvers.crossing.steps import Steps
from xpygames.solvers.odds import analyse
from xpygames.solvers.search import Search

_EARLY_STEPS = 12_000
"""For counting while a proven step is at hand. It finds a better one mostly on small fields."""


def reference_route(board: Board) -> Search[tuple[int, ...] | None]:
    """List the cells that the reference player steps on, or None if there is no way across.

    It sees only what a player sees. Where a guess is forced it is lucky: it takes its best guess
    among the cells that are in truth safe. If a huge field uses up its budget, it goes on with the
    proofs of one or two numbers, and guesses the safe cell nearest the house.
    """
    grid = board.grid
    if not (yield from distances_to_goal(*board, [START])):
        return None
    numbers, known = board.numbers(), Knowledge(grid, len(board.mines))
    steps, counting, lookahead = Steps(known), Budget(), Budget(LOOKAHEAD_STEPS)
    early = Budget(_EARLY_STEPS)
    nearest_first: list[tuple[int, int]] = []

    def next_cell() -> Search[int]:
        with suppress(TooHardError):
            yield from known.count(early)
        if (cell := steps.best()) is not None:
            return cell
        with suppress(TooHardError):
            yield from known.count(counting)
            if (cell := steps.best()) is not None:
                return cell
            counting.spend(grid.size // 4 + 50 * len(known.reach))
            guesses = yield from ranked_guesses((yield from analyse(known.position())), lookahead)
            return next(cell for cell in guesses if numbers[cell] != MINE)
        while True:
            _, nearest = heappop(nearest_first)
            if nearest not in known.visited and numbers[nearest] != MINE:
                return nearest

    route = [START]
    while known.goal not in known.around[cell := route[-1]]:
        for other in known.visit(cell, numbers[cell]):
            heappush(nearest_first, (-sum(grid.place_of(other)), other))
        route.append((yield from next_cell()))
        yield
    return (*route[1:], known.goal)
