"""The best few guesses of a position, with the figures that tell them apart."""

from __future__ import annotations

from contextlib import suppress
from math import exp, log
from typing import NamedTuple

from xpygames.solvers.budget import Budget, TooHardError
from xpygames.solvers.frontier import places_of_ones
from xpygames.solvers.guessing.endgame import win_chances
from xpygames.solvers.guessing.guess import ENDGAME_LAYOUTS, best_guess, outside_contenders
from xpygames.solvers.layouts import Layouts
from xpygames.solvers.odds import Odds
from xpygames.solvers.position import HIDDEN
from xpygames.solvers.search import Search

MOST_GUESSES = 6

_MOST_TRIED, _MOST_HALVES_TRIED = 12, 40
_DIGITS = 9
"""Chances that agree to this many decimals differ only by rounding."""


class Guess(NamedTuple):
    """A cell that might be opened. A figure is None if it would take too long to work out."""

    cell: int
    risk: float
    progress: float | None = None
    """The chance that it is safe, and then wins the game or proves another cell safe."""
    win: float | None = None
    """The chance to win the game with it, and with perfect play after it."""
    is_fifty_fifty: bool = False
    """It is part of a 50/50 that no number elsewhere can ever decide."""
    tells_nothing: bool = False
    """If it is safe, its number is known already."""


def compare_guesses(odds: Odds) -> Search[list[Guess]]:
    """List the best guess and its rivals, among them the safest cell and a forced 50/50, if any.

    The list is empty if a cell is proven safe, or if only mines are left.
    """
    if odds.safe or len(odds.mined) == odds.field.position.mines:
        return []
    odds = yield from odds.without_mines()
    field, budget = odds.field, Budget()
    best = field.spot_of((yield from best_guess(odds)))
    spots = sorted({*odds.linked, *outside_contenders(odds), best})
    if odds.layouts.outside and odds.linked.keys() >= set(spots):
        spots += _outside(odds)[:1]
    spots.sort(key=lambda spot: round(odds.chance_at(spot), _DIGITS))
    forced: dict[int, None] = {}
    halves = [spot for spot in spots if round(odds.chance_at(spot), _DIGITS) == 0.5]
    with suppress(TooHardError):
        for spot in sorted(halves, key=lambda spot: spot != best)[:_MOST_HALVES_TRIED]:
            if spot not in forced:
                forced |= dict.fromkeys((yield from _fifty_fifty_at(odds, spot, budget)))
    tried = list(dict.fromkeys([best, *spots[:_MOST_TRIED], *list(forced)[:1]]))
    wins = yield from _win_chances(odds, tried)
    guesses, budget = [], Budget()
    for spot in tried:
        guess = Guess(
            field.cell_of(spot), odds.chance_at(spot), None, wins.get(spot), spot in forced
        )
        with suppress(TooHardError):
            progress, numbers = yield from _progress_at(odds, spot, budget)
            guess = guess._replace(progress=progress, tells_nothing=numbers == 1)
        guesses.append(guess)
    return _best_few(guesses[0], guesses[1:])


def safest_of(guesses: list[Guess]) -> Guess:
    """Find the guess with the least risk. Of equal ones it is the first."""
    return min(guesses, key=lambda guess: round(guess.risk, _DIGITS))


def _best_few(best: Guess, others: list[Guess]) -> list[Guess]:
    def rank(guess: Guess) -> list[float]:
        figures = (-(guess.win or 0), guess.risk, -(guess.progress or 0))
        return [round(each, _DIGITS) for each in figures]

    ranked = [best, *sorted(others, key=rank)]
    needed = [best, safest_of(ranked), *[each for each in ranked if each.is_fifty_fifty][:1]]
    kept = list(dict.fromkeys([*needed, *ranked]))[:MOST_GUESSES]
    return [guess for guess in ranked if guess in kept]


def _outside(odds: Odds) -> list[int]:
    return [spot for spot in places_of_ones(odds.field.unknown) if spot not in odds.linked]


def _win_chances(odds: Odds, spots: list[int]) -> Search[dict[int, float]]:
    layouts = odds.layouts
    if layouts.log_count <= log(ENDGAME_LAYOUTS):
        with suppress(TooHardError):
            rest = (layouts.parts, _outside(odds), layouts.mines)
            return (yield from win_chances(odds.field, *rest, spots, Budget()))
    return {}


def _progress_at(odds: Odds, spot: int, budget: Budget) -> Search[tuple[float, int]]:
    """Give the chance of progress, and how many different numbers the spot can show."""
    around, before = odds.field.unknown_around(spot), odds.layouts
    progress, numbers = 0.0, 0
    for number in range(len(around) + 1):
        after = yield from before.assuming([spot], (), budget, (around, number))
        if after.total:
            numbers += 1
            is_rest_safe = after.outside and not after.outside_odds()[0]
            has_safe = is_rest_safe or any(not mines for _, mines, _ in after.group_odds())
            if has_safe or after.unknown == after.mines:
                progress += exp(after.log_count - before.log_count)
    return progress, numbers


def _fifty_fifty_at(odds: Odds, spot: int, budget: Budget) -> Search[list[int]]:
    """Find the spots that trade mines with this one, if nothing else can ever see that."""
    field = odds.field
    if_safe = {spot: 0} | _proven(
        odds, (yield from odds.layouts.assuming([spot], (), budget)), spot
    )
    if_mine = {spot: 1} | _proven(
        odds, (yield from odds.layouts.assuming((), [spot], budget)), spot
    )
    gains = {each: if_mine[each] - if_safe[each] for each in if_safe if each in if_mine}
    gains = {each: gain for each, gain in gains.items() if gain}
    for witness in {each + offset for each in gains for offset in field.offsets} - gains.keys():
        can_see = field.unknown[witness] or field.shown[witness] < HIDDEN
        if can_see and sum(gains.get(witness + offset, 0) for offset in field.offsets):
            return []
    return [] if sum(gains.values()) else list(gains)


def _proven(odds: Odds, after: Layouts, assumed: int) -> dict[int, int]:
    """Give the mines, 0 or 1, of the spots that are certain once one has been assumed."""
    groups = list(after.group_odds())
    if after.outside == 1:  # of more, which are all alike, none can trade with the assumed one
        groups.append(([each for each in _outside(odds) if each != assumed], *after.outside_odds()))
    certain = ((group, mines // whole) for group, mines, whole in groups if mines in (0, whole))
    return {spot: mines for group, mines in certain for spot in group}
