"""Solve: play by the numbers on the screen."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from xpygames.apps.xmcheat.outcome import Ending, GameEndedError, StopError, already_lost, won
from xpygames.apps.xmcheat.target import UNOPENED, Target, is_fresh, is_lost, name_of
from xpygames.rules import sweep
from xpygames.rules.grid import Grid
from xpygames.sentences import sentence
from xpygames.solvers.anytotal import for_any_total
from xpygames.solvers.guessing.guess import best_guess
from xpygames.solvers.odds import Odds, analyse
from xpygames.solvers.position import HIDDEN, Position
from xpygames.solvers.search import Search
from xpygames.xt.text.fontloader import Fonts


class Plan(NamedTuple):
    """The cells that the numbers on the screen prove, and the odds for a guess."""

    safe: list[int]
    mined: list[int]
    odds: Odds


def make_plan(grid: Grid, shown: bytes, total: int | None) -> Search[Plan]:
    """The proven cells. Flags count for nothing. Raises ValueError as analyse() does."""
    cells = bytes(min(value, HIDDEN) for value in shown)
    position = for_any_total(grid, cells) if total is None else Position(grid, total, cells)
    odds = yield from analyse(position)
    safe, mined = ([c for c in proven if c < grid.size] for proven in (odds.safe, odds.mined))
    return Plan(safe, mined, odds)


def solve(
    target: Target, may_guess: bool, font_names: Iterable[str], fonts: Fonts, total: int | None
) -> Search[Ending]:
    """Make proven moves until the game ends, or a guess is needed and not allowed.

    Without a `total` of mines, the game is asked for it when nothing else is proven.
    A game that may have ended gets no more input, so flags are set before cells are opened.
    """
    shown = yield from target.look()
    if is_lost(shown):
        return already_lost()
    grid, loss = target.grid, Ending(sentence("botLost"))
    has_played = is_going_on = False
    is_total_given = has_total_been_sought = total is not None
    while not is_lost(shown):
        unopened = [cell for cell, value in enumerate(shown) if value in UNOPENED]
        plan = yield from make_plan(grid, shown, total)
        is_solved = len(plan.safe) + len(plan.mined) == len(unopened)
        if not (plan.safe or is_solved or has_total_been_sought):
            total, has_total_been_sought = (yield from target.read_total(font_names, fonts)), True
            continue
        is_all_flagged = len(unopened) == shown.count(sweep.FLAG)
        if is_solved and not plan.safe:
            if is_all_flagged:
                return won(has_played)
            if target.flags_when_won or is_fresh(shown):
                raise StopError(sentence("noSafeCellLeft"))
            return Ending(sentence("wonUnflagged"), is_won=True)
        is_going_on |= target.flags_when_won and not is_all_flagged
        if total is None and not is_going_on and _may_be_cleared(grid, shown):
            guess = min(unopened, key=plan.odds.chance)
            return Ending(sentence("wonOrGuess", place=name_of(grid, guess)))
        will_guess = not plan.safe and (may_guess or is_fresh(shown))
        flags = [(cell, False) for cell in plan.mined if shown[cell] != sweep.FLAG]
        moves = flags if target.flags_at_once or not (plan.safe or will_guess) else []
        moves += [(cell, True) for cell in plan.safe]
        loss = Ending(sentence("lostByTotal") if is_total_given else sentence("lostByButtons"))
        if not moves:
            if total is None:
                guess = min(unopened, key=plan.odds.chance)
            else:
                guess = yield from best_guess(plan.odds)
            place = name_of(grid, guess)
            if not will_guess:
                yield from target.leave_pointer_at(guess)
                risk = sentence("totalUnknown") if total is None else _risk(plan.odds.chance(guess))
                return Ending(sentence("guessNeeded", place=place, risk=risk))
            moves = [(guess, True)]
            if is_fresh(shown):
                loss = Ending(sentence("lostOnFirstClick", place=place))
            else:
                loss = Ending(sentence("lostOnGuess", place=place))
        before, has_played = shown, True
        try:
            for cell, is_safe in moves:
                yield from target.play(cell, is_safe)
            shown = yield from target.look()
        except GameEndedError as end:
            if (yield from _is_cleared(grid, end.shown, end.opened, total)):
                return won(has_played)
            raise
        if shown == before:
            raise StopError(sentence("takesNoSolution"))
        if any(is_safe for _, is_safe in moves):
            is_going_on = False
            if _has_flagged_itself(before, shown, moves) and _may_be_cleared(grid, shown):
                return won(has_played)
    return loss


def _may_be_cleared(grid: Grid, shown: bytes) -> bool:
    """Say whether the numbers allow that every cell which is not open holds a mine."""
    unopened = {cell for cell, value in enumerate(shown) if value in UNOPENED}
    numbers = [(cell, value) for cell, value in enumerate(shown) if cell not in unopened]
    return bool(numbers) and all(grid.count_around(cell, unopened) == n for cell, n in numbers)


def _has_flagged_itself(before: bytes, shown: bytes, moves: list[tuple[int, bool]]) -> bool:
    """Say whether the game has put flags on all the cells that were left, as many do at a win."""
    left = {cell for cell, value in enumerate(shown) if value in UNOPENED}
    is_new = any(before[cell] != sweep.FLAG for cell in left.difference(dict(moves)))
    return is_new and len(left) == shown.count(sweep.FLAG)


def _is_cleared(grid: Grid, shown: bytes, opened: set[int], total: int | None) -> Search[bool]:
    """Whether it is proven that opening these cells leaves nothing but mines."""
    plan = yield from make_plan(grid, shown, total)
    mines, safe = set(plan.mined), set(plan.safe)
    if is_lost(shown) or len(mines) + len(safe) < sum(value >= HIDDEN for value in shown):
        return False
    flood = list(safe & opened)
    for cell in flood:
        if not grid.count_around(cell, mines):
            flood += safe.intersection(grid.neighbours(cell)).difference(flood)
    return len(flood) == len(safe)


def _risk(chance: float) -> str:
    return sentence("botRisk", percent=f"{chance:.1%}")
