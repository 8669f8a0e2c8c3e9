"""The best guess where the layouts are too many to try: look one move ahead, and then two."""

from __future__ import annotations

from contextlib import suppress
from functools import cache
from math import exp
from typing import NamedTuple

from xpygames.solvers.budget import Budget, TooHardError
from xpygames.solvers.guessing.outlook import Outlook
from xpygames.solvers.odds import Odds
from xpygames.solvers.search import Search

# A spot is looked at if it is at least this safe, as a share of the safest.
_CONTENDER, _MOST_CONTENDERS = 0.88, 12
# It gets a second look if it scores at least this, as a share of the best.
_FINALIST, _MOST_FINALISTS = 0.985, 4
_FOLLOW_UP, _MOST_FOLLOW_UPS = 0.96, 3
_RAREST_FOLLOWED, _NEGLIGIBLE = 0.03, 0.002
_ROUNDING = 1e-9

# These are fitted together with the weights of an Outlook.
_COST_PER_NEIGHBOUR, _COST_OF_RISK = 0.0044, 0.22
_SECOND_LOOK = ((0.65, 0.025), (0.8, 0.01), (0.8, 0.004))
"""With 0, 1 and 2 safe moves: how far to trust a second look, and by how much it usually falls
short of the first."""


class _Result(NamedTuple):
    """One number that a guess can show."""

    share: float
    outlook: Outlook
    next_move: float
    safe_moves: int


class _Guess(NamedTuple):
    spot: int
    safety: float
    worth: float
    """Of the position after it, if it is safe."""
    results: list[_Result]

    @property
    def score(self) -> float:
        # Rounding keeps equal guesses in their order on every machine.
        return round(self.safety * self.worth, 9)


class Lookahead:
    """Chooses among guesses. When the budget ends, the best so far stands."""

    def __init__(self, odds: Odds, outside: list[int], budget: Budget) -> None:
        """`outside` are the spots off the frontier that may serve as a second move."""
        self._now = Outlook(odds.layouts, cache(odds.field.unknown_around))
        self._outside, self._budget = outside, budget

    def best(self, safety: dict[int, float]) -> Search[int | None]:
        """`safety` rates each spot that may be chosen. None if none would tell anything."""
        guesses: list[_Guess] = []
        with suppress(TooHardError):
            for spot in sorted(safety, key=safety.__getitem__, reverse=True):
                if guesses and safety[spot] < _CONTENDER * guesses[0].safety:
                    break
                if guess := (yield from self._try(self._now, spot, safety[spot])):
                    guesses.append(guess)
                    if len(guesses) == _MOST_CONTENDERS:
                        break
        guesses.sort(key=lambda guess: -guess.score)
        finalists = [each for each in guesses if each.score >= _FINALIST * guesses[0].score]
        reviewed = []
        with suppress(TooHardError):
            for guess in finalists[:_MOST_FINALISTS] if len(finalists) > 1 else ():
                reviewed.append((yield from self._look_further(guess)))
        best = max(reviewed or guesses, key=lambda guess: guess.score, default=None)
        return best.spot if best else None

    def _try(self, before: Outlook, spot: int, safety: float) -> Search[_Guess | None]:
        """None if its number would tell nothing."""
        around, risk = before.unproven_around(spot), before.chance_at(spot)
        if risk == 1:  # by rounding
            return None
        expected = sum(map(before.chance_at, around))
        worth = -_COST_PER_NEIGHBOUR * len(around) - _COST_OF_RISK * risk
        results, unseen = [], 1.0
        for number in sorted(range(len(around) + 1), key=lambda number: abs(number - expected)):
            after = yield from before.after(spot, around, number, self._budget)
            if after is None:
                continue
            share = exp(after.layouts.log_count - before.layouts.log_count) / (1 - risk)
            if share > 1 - _ROUNDING:
                return None
            result = _Result(share, after, *after.next_move(before.lateness))
            results.append(result)
            worth += share * (result.next_move + after.gain_over(before))
            unseen -= share
            if unseen < _NEGLIGIBLE:
                break
        return _Guess(spot, safety, worth + unseen, results)

    def _look_further(self, guess: _Guess) -> Search[_Guess]:
        """Correct the score of each next move by trying it."""
        worth = guess.worth
        for share, outlook, next_move, safe_moves in guess.results:
            if share > _RAREST_FOLLOWED and safe_moves < len(_SECOND_LOOK):
                scores = []
                for spot in self._follow_ups(outlook):
                    if tried := (yield from self._try(outlook, spot, 1 - outlook.chance_at(spot))):
                        scores.append(tried.score)
                if scores:
                    trust, shortfall = _SECOND_LOOK[safe_moves]
                    worth += share * trust * (max(scores) + shortfall - next_move)
        return guess._replace(worth=worth)

    def _follow_ups(self, outlook: Outlook) -> list[int]:
        self._budget.spend(5 * len(outlook.doubtful))
        spots = [*outlook.safe, *outlook.doubtful, *filter(outlook.is_outside, self._outside)]
        by_promise: dict[float, int] = {}  # of spots that promise the same, one will do
        for spot in spots:
            if (clearing := outlook.chance_to_clear(spot)) is not None:
                promise = (1 - outlook.chance_at(spot)) * (1 + 0.08 * clearing)
                by_promise.setdefault(round(promise, 9), spot)
        best = sorted(by_promise, reverse=True)[:_MOST_FOLLOW_UPS]
        return [by_promise[each] for each in best if each >= _FOLLOW_UP * best[0]]
