"""Toss-ups: two layouts that no number can ever tell apart.

A mine that is part of one costs a guess sooner or later. So opening its spot now is no real risk
in those layouts, and what the spot shows may help elsewhere.
"""

from __future__ import annotations

from collections.abc import Iterator
from math import exp

from xpygames.solvers.budget import Budget
from xpygames.solvers.odds import Odds
from xpygames.solvers.position import HIDDEN
from xpygames.solvers.search import Search

# How many of the spots that could tell the two layouts apart may still be unknown.
_MOST_UNKNOWN_WITNESSES = 2

_Shape = tuple[tuple[int, ...], tuple[int, ...], tuple[int, ...]]
"""The mines of one layout, those of the other, and the spots that could tell them apart."""


def tossup_shares(odds: Odds, budget: Budget) -> Search[tuple[dict[int, float], dict[int, float]]]:
    """Give spots their chances of being a mine of a toss-up, and of being a mined witness.

    A witness is a spot whose number would tell the two layouts apart, if it were safe.
    """
    field, layouts = odds.field, odds.layouts
    chances: dict[int, float] = {}
    of_witnesses: dict[int, float] = {}
    for one, other, witnesses in _shapes(odds):
        if any(field.shown[spot] < HIDDEN for spot in witnesses):
            continue
        unknown = [spot for spot in witnesses if field.unknown[spot]]
        if len(unknown) <= _MOST_UNKNOWN_WITNESSES:
            left = yield from layouts.assuming(other, [*one, *unknown], budget)
            if left.total:
                chance = exp(left.log_count - layouts.log_count)
                for shares, spots in ((chances, (*one, *other)), (of_witnesses, unknown)):
                    for spot in spots:
                        shares[spot] = shares.get(spot, 0) + chance
    return chances, of_witnesses


def _shapes(odds: Odds) -> Iterator[_Shape]:
    """Pairs side by side, pairs above each other, and squares, that touch the frontier."""
    unknown, down = odds.field.unknown, odds.field.width
    corners = {spot - back for spot in odds.linked for back in (0, 1, down, down + 1)}

    def on_field(*spots: int) -> tuple[int, ...]:
        return tuple(spot for spot in spots if 0 <= spot < len(unknown))

    for spot in sorted(corners):
        if not unknown[spot]:
            continue
        for along, across in ((1, down), (down, 1)):
            if unknown[spot + along]:
                ends = (spot - along, spot + 2 * along)
                sides = (end + side for end in ends for side in (-across, 0, across))
                yield (spot,), (spot + along,), on_field(*sides)
        if unknown[spot + 1] and unknown[spot + down] and unknown[spot + down + 1]:
            outer = (spot + row * down + column for row in (-1, 2) for column in (-1, 2))
            yield (spot, spot + down + 1), (spot + 1, spot + down), on_field(*outer)
