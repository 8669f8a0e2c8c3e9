"""A player of xmines with no luck: it follows the hints, and dies where they do."""

from __future__ import annotations

from collections.abc import Callable

from xpygames.rules.board import MINE, Board
from xpygames.rules.crossing import START
from xpygames.solvers.budget import Budget, TooHardError
from xpygames.solvers.crossing.guess import ranked_guesses
from xpygames.solvers.crossing.knowledge import Knowledge
from xpygames.solvers.odds import Odds, analyse
from xpygames.solvers.search import finish


def best_guess(odds: Odds) -> int:
    return finish(ranked_guesses(odds))[0]


def crosses(board: Board, guess: Callable[[Odds], int] = best_guess) -> bool:
    """Play one round, and guess only where nothing is proven. One that is too hard is lost."""
    numbers, known = board.numbers(), Knowledge(board.grid, len(board.mines))
    known.visit(START, numbers[START])
    try:
        while known.goal not in known.reach:
            if known.safe.isdisjoint(known.reach):
                finish(known.count(Budget()))
            if not known.reach:
                return False
            proven = known.safe & known.reach
            cell = max(proven) if proven else guess(finish(analyse(known.position())))
            if numbers[cell] == MINE:
                return False
            known.visit(cell, numbers[cell])
    except TooHardError:
        return False
    return True
