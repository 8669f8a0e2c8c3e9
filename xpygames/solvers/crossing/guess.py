"""The best guess in xmines: it weighs a cell's risk against what it does for the crossing.

A score is the logarithm of the chance to cross, up to a constant. The weights were fitted to played
games: see docs/performance.md.
"""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from functools import cache
from math import exp, inf, log, prod

from xpygames.solvers.budget import Budget, TooHardError
from xpygames.solvers.crossing.distances import distances_to_goal
from xpygames.solvers.guessing.outlook import Outlook
from xpygames.solvers.odds import Odds
from xpygames.solvers.search import Search

LOOKAHEAD_STEPS = 300_000
_CONTENDERS, _NEGLIGIBLE = 8, 0.01

# A cell's lag is how many steps further from the house it is than the nearest cell within reach.
_PER_LAG, _LONGEST_LAG = 0.0032, 10
_CLEAR_AROUND, _BESIDE_GOAL = 0.03, 0.126
_ANY_SAFE, _PER_SAFE, _ENOUGH_SAFE = 0.037, 0.0105, 4
_ADVANCE, _ADVANCE_LEFT_PER_LAG = 0.068, 0.8
_NEXT_RISK = 0.132
_BEST_OUTCOME = _ANY_SAFE + _PER_SAFE * _ENOUGH_SAFE + _ADVANCE


def ranked_guesses(odds: Odds, budget: Budget | None = None) -> Search[list[int]]:
    """List the cells within reach that are not proven mines: the best guess, then the others.

    Only the most promising get a look at each number that they can show, while the budget lasts.
    """
    field, budget = odds.field, budget or Budget(LOOKAHEAD_STEPS)
    cells = sorted(odds.frontier.keys() - odds.mined)
    if proven := sorted(odds.frontier.keys() & odds.safe, reverse=True):
        return proven + sorted(set(cells).difference(proven), key=odds.chance)
    grid, spots = field.position.grid, list(map(field.spot_of, cells))
    now = Outlook(odds.layouts, cache(field.unknown_around))
    nearby = {field.cell_of(other) for spot in spots for other in now.unproven_around(spot)}
    yield
    distances = yield from distances_to_goal(grid, odds.mined, nearby.union(cells))
    nearest = min([distances.get(cell, grid.size) for cell in cells], default=0)

    def lag(spot: int) -> int:
        return distances.get(field.cell_of(spot), grid.size) - nearest

    def at_first_sight(spot: int) -> float:
        around, safety = now.unproven_around(spot), 1 - odds.chance_at(spot)
        score = (log(safety) if safety else -inf) - _PER_LAG * min(lag(spot), _LONGEST_LAG)
        if any(map(now.is_outside, around)):
            score += _CLEAR_AROUND * prod([1 - now.chance_at(other) for other in around])
        if nearest + lag(spot) == 1:
            score += _BESIDE_GOAL + _BEST_OUTCOME
        # Rounding keeps equal guesses in their order on every machine.
        return round(score, 9)

    scores = {spot: at_first_sight(spot) for spot in spots}
    spots.sort(key=lambda spot: (-scores[spot], -spot))
    best, best_score = 0, -inf
    with suppress(TooHardError):
        for place, spot in enumerate(spots[:_CONTENDERS]):
            if (score := scores[spot]) + _BEST_OUTCOME <= best_score:
                break
            if nearest + lag(spot) > 1:
                score += yield from _outcome(now, spot, lag, best_score - score, budget)
            if round(score, 9) > best_score:
                best, best_score = place, round(score, 9)
    return [
        field.cell_of(spot) for spot in spots[best : best + 1] + spots[:best] + spots[best + 1 :]
    ]


def _outcome(
    now: Outlook, spot: int, lag: Callable[[int], int], to_beat: float, budget: Budget
) -> Search[float]:
    """Average the worth of the numbers that a safe spot can show, unless it falls short early."""
    around, safety = now.unproven_around(spot), 1 - now.chance_at(spot)
    expected = sum(map(now.chance_at, around))
    worth, unseen = 0.0, 1.0
    for number in sorted(range(len(around) + 1), key=lambda number: abs(number - expected)):
        if unseen < _NEGLIGIBLE or worth + unseen * _BEST_OUTCOME <= to_beat:
            break
        if after := (yield from now.after(spot, around, number, budget)):
            share = exp(after.layouts.log_count - now.layouts.log_count) / safety
            unseen -= share
            if after.safe:
                advance = _ADVANCE_LEFT_PER_LAG ** max(0, 1 + min(map(lag, after.safe)))
                plenty = min(len(after.safe), _ENOUGH_SAFE)
                worth += share * (_ANY_SAFE + _PER_SAFE * plenty + _ADVANCE * advance)
            else:
                worth -= share * _NEXT_RISK * min(after.doubtful.values(), default=1)
    return worth
