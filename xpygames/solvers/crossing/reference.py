"""The reference player of xmines, whose number of moves is the par."""

from __future__ import annotations

from contextlib import suppress

from xpygames.rules.board import MINE, Board
from xpygames.rules.crossing import START, has_path
from xpygames.solvers.budget import Budget, TooHardError
from xpygames.solvers.crossing.knowledge import Knowledge
from xpygames.solvers.search import Search


def reference_route(board: Board) -> Search[tuple[int, ...] | None]:
    """List the cells that the reference player steps on, or None if there is no way across.

    It sees only what a player sees. Where a guess is forced it is lucky: it takes its best guess
    among the cells that are in truth safe.
    """
    if not has_path(*board):
        return None
    numbers, known, budget = board.numbers(), Knowledge(board.grid, len(board.mines)), Budget()
    known.visit(START, numbers[START])
    route = []

    def distance(cell: int) -> tuple[int, int]:
        return -sum(board.grid.place_of(cell)), cell

    while known.goal not in known.reach:
        yield
        chances: dict[int, float] = {}
        if known.safe.isdisjoint(known.reach):
            with suppress(TooHardError):
                chances = yield from known.count(budget)
        if proven := known.safe & known.reach:
            cell = min(proven, key=distance)
        else:
            lucky = [cell for cell in known.reach if numbers[cell] != MINE]
            cell = min(lucky, key=lambda cell: (chances.get(cell, 1), distance(cell)))
        route.append(cell)
        known.visit(cell, numbers[cell])
    return (*route, known.goal)
