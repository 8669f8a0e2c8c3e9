"""Perfect play where few layouts are left: the guess that wins in most of them."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from itertools import combinations
from operator import itemgetter

from xpygames.solvers.budget import Budget
from xpygames.solvers.frontier import Frontier
from xpygames.solvers.parts import Part
from xpygames.solvers.search import Search

_STEPS_PER_PAUSE = 4000

_Candidate = tuple[int, list[int], int]
"""The layouts in which a spot is safe, those for each number that it can show, and the spot."""


def best_of_all(
    field: Frontier, parts: Sequence[Part], outside: list[int], mines: int, budget: Budget
) -> Search[int]:
    """The best spot to open among those of `parts` and `outside`, which hold `mines` in all."""
    layouts, candidates = yield from _candidates(field, parts, outside, mines, budget)
    return (yield from _GameTree(budget).best(layouts, candidates))[1]


def win_chances(
    field: Frontier,
    parts: Sequence[Part],
    outside: list[int],
    mines: int,
    wanted: Collection[int],
    budget: Budget,
) -> Search[dict[int, float]]:
    """Give the chance to win by opening each `wanted` spot, and playing perfectly from there."""
    layouts, candidates = yield from _candidates(field, parts, outside, mines, budget)
    tree, chances = _GameTree(budget), {}
    for _, outcomes, spot in candidates:
        if spot in wanted:
            wins = 0
            for outcome in outcomes:
                wins += (yield from tree.best(outcome, candidates))[0]
            chances[spot] = wins / layouts.bit_count()
    return chances


def _candidates(
    field: Frontier, parts: Sequence[Part], outside: list[int], mines: int, budget: Budget
) -> Search[tuple[int, list[_Candidate]]]:
    """Give the set of all layouts, and what each spot would show in them."""
    spots = [spot for part in parts for group in part.groups for spot in group] + outside
    bit_of = {spot: 1 << index for index, spot in enumerate(spots)}
    layouts = yield from _all_layouts(
        parts, [bit_of[spot] for spot in outside], bit_of, mines, budget
    )
    budget.spend(len(layouts) * len(spots) // 4)
    candidates = []
    for spot, own in bit_of.items():
        around = sum(bit_of.get(other, 0) for other in field.unknown_around(spot))
        showing = [0] * 9
        for index, layout in enumerate(layouts):
            if not layout & own:
                showing[(layout & around).bit_count()] |= 1 << index
        candidates.append((sum(showing), [each for each in showing if each], spot))
        yield
    return (1 << len(layouts)) - 1, candidates


def _all_layouts(
    parts: Sequence[Part], outside: list[int], bit_of: dict[int, int], mines: int, budget: Budget
) -> Search[list[int]]:
    """Each layout as an integer, with the bits of its mined spots."""

    def choices(bits: Iterable[int], count: int) -> Iterable[int]:
        return map(sum, combinations(bits, count)) if count >= 0 else ()

    fewest = sum(part.fewest for part in parts)
    most = sum(part.most for part in parts) + len(outside)
    layouts, decided = [0], 0
    for part in parts:
        for spots, need in part.conditions:
            mask = sum(bit_of[spot] for spot in spots)
            fresh = [bit_of[spot] for spot in spots if not bit_of[spot] & decided]
            decided |= mask
            budget.spend(len(layouts) << len(fresh) // 2)
            layouts = [
                layout | more
                for layout in layouts
                for more in choices(fresh, need - (layout & mask).bit_count())
            ]
            yield
        fewest, most = fewest - part.fewest, most - part.most
        layouts = [layout for layout in layouts if fewest <= mines - layout.bit_count() <= most]
    return [
        layout | more for layout in layouts for more in choices(outside, mines - layout.bit_count())
    ]


class _GameTree:
    """Searches every line of play. A set of layouts is an integer with a bit for each."""

    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self._wins: dict[int, int] = {}
        self._steps_since_pause = 0

    def best(self, layouts: int, candidates: list[_Candidate]) -> Search[tuple[int, int]]:
        """Count the layouts in which perfect play wins, and find the spot that it opens first."""
        steps = 4 + len(candidates)
        self._budget.spend(steps)
        self._steps_since_pause += steps
        if self._steps_since_pause > _STEPS_PER_PAUSE:
            self._steps_since_pause = 0
            yield
        # A spot that can show only one number tells nothing, now or later.
        informative, options = [], []
        safest, fallback_spot = 0, 0
        for candidate in candidates:
            if safe := layouts & candidate[0]:
                count = safe.bit_count()
                outcomes = [some for each in candidate[1] if (some := each & safe)]
                if len(outcomes) > 1:
                    informative.append(candidate)
                    options.append((count, outcomes, candidate[2]))
                elif count > safest and safe != layouts:
                    safest, fallback_spot = count, candidate[2]
        options.sort(key=itemgetter(0), reverse=True)
        everything = layouts.bit_count()
        most, best_spot = 1, fallback_spot
        for wins, outcomes, spot in options:
            if wins <= most:
                break
            is_safe = wins == everything
            for outcome in sorted(outcomes, key=int.bit_count, reverse=True):
                size = outcome.bit_count()
                if size > 1:
                    if outcome not in self._wins:
                        self._wins[outcome] = (yield from self.best(outcome, informative))[0]
                    wins -= size - self._wins[outcome]
                    if wins <= most:
                        break
            if wins > most:
                most, best_spot = wins, spot
            if is_safe:
                break
        return most, best_spot
