"""Solve: play by the numbers on the screen."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from xpygames.apps.xmcheat.outcome import Ending, StopError, already_lost, won
from xpygames.apps.xmcheat.seat import UNOPENED, Seat, is_fresh, is_lost
from xpygames.rules import sweep
from xpygames.rules.grid import Grid
from xpygames.sentences import sentence
from xpygames.solvers.guess import best_guess
from xpygames.solvers.odds import Odds, analyse
from xpygames.solvers.position import HIDDEN, Position
from xpygames.solvers.search import Search
from xpygames.xt.fonts import Fonts

_CELLS_PER_MINE = 5


class Plan(NamedTuple):
    """The cells that the numbers on the screen prove, and the odds for a guess."""

    safe: list[int]
    mined: list[int]
    odds: Odds


def _for_any_total(grid: Grid, cells: bytes) -> Position:
    """A position whose proofs hold whatever the number of mines.

    Below the field, behind a safe row, lie spare cells which can take up any surplus of mines.
    """
    numbers = (cell for cell, value in enumerate(cells) if value != HIDDEN)
    near = {n for cell in numbers for n in grid.neighbours(cell) if cells[n] == HIDDEN}
    spare_rows = _CELLS_PER_MINE * (len(near) + 1) // grid.columns + 1
    covered = cells.count(HIDDEN) + spare_rows * grid.columns
    larger = Grid(grid.rows + 1 + spare_rows, grid.columns)
    return Position(
        larger,
        max(len(near) + 1, covered // _CELLS_PER_MINE),
        cells.ljust(larger.size, bytes([HIDDEN])),
        frozenset(range(grid.size, grid.size + grid.columns)),
    )


def make_plan(grid: Grid, shown: bytes, total: int | None) -> Search[Plan]:
    """The proven cells. Flags count for nothing. Raises ValueError as analyse() does."""
    cells = bytes(min(value, HIDDEN) for value in shown)
    position = _for_any_total(grid, cells) if total is None else Position(grid, total, cells)
    odds = yield from analyse(position)
    safe, mined = ([c for c in proven if c < grid.size] for proven in (odds.safe, odds.mined))
    return Plan(safe, mined, odds)


def solve(
    seat: Seat, may_guess: bool, font_names: Iterable[str], fonts: Fonts | None = None
) -> Search[Ending]:
    """Make proven moves until the game ends, or a guess is needed and not allowed."""
    shown = yield from seat.look()
    if is_lost(shown):
        return already_lost()
    left = yield from seat.read_counter(font_names, fonts)
    total = None if left is None else left + shown.count(sweep.FLAG)
    grid, loss, has_played = seat.game.grid, Ending(sentence("botLost")), False
    while not is_lost(shown):
        seat.rely_on(shown)
        unopened = [cell for cell, value in enumerate(shown) if value in UNOPENED]
        plan = yield from make_plan(grid, shown, total)
        moves = [(cell, False) for cell in plan.mined if shown[cell] != sweep.FLAG]
        moves += [(cell, True) for cell in plan.safe]
        loss = Ending(sentence("lostByButtons"))
        if not moves:
            if len(plan.mined) == len(unopened):
                return won(has_played)
            if total is None:
                guess = min(unopened, key=plan.odds.chance)
            else:
                guess = yield from best_guess(plan.odds)
            if total is None and len(unopened) == shown.count(sweep.FLAG):
                # A won game looks so too, but only one that goes on lets a flag be taken off.
                yield from seat.unflag(guess)
                if (yield from seat.look()) == shown:
                    return won(has_played)
                shown = yield from seat.look()
            place = seat.game.name_of(guess)
            if not may_guess and not is_fresh(shown):
                yield from seat.leave_pointer_at(guess)
                risk = sentence("totalUnknown") if total is None else _risk(plan.odds.chance(guess))
                return Ending(sentence("guessNeeded", place=place, risk=risk))
            moves = [(guess, True)]
            if is_fresh(shown):
                loss = Ending(sentence("lostOnFirstClick", place=place))
            else:
                loss = Ending(sentence("lostOnGuess", place=place))
        for cell, is_safe in moves:
            yield from seat.play(cell, is_safe)
        is_first = is_fresh(shown) and any(is_safe for _, is_safe in moves)
        before, has_played = shown, True
        shown = yield from seat.wait_for_deal() if is_first else seat.look()
        if shown == before:
            raise StopError(sentence("takesNoSolution"))
    return loss


def _risk(chance: float) -> str:
    return sentence("botRisk", percent=f"{chance:.1%}")
