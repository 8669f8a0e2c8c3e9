"""Counting the ways to place the remaining mines, over the whole field.

Each independent part of the frontier comes with its own counts. Here they are combined with each
other, and with the spots (cells) that touch no number, so that the mines add up.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from math import lgamma, log, prod
from operator import mul

from xpygames.solvers.budget import Budget
from xpygames.solvers.frontier import Condition
from xpygames.solvers.parts import Part, count_part, split
from xpygames.solvers.search import Search

_BITS_PER_STEP = 400


class Layouts:
    """The ways to place `mines` on `unknown` spots that fit all parts, in exact integers."""

    def __init__(self, parts: list[Part], unknown: int, mines: int) -> None:
        self.parts, self.unknown, self.mines = parts, unknown, mines
        self.outside = unknown - sum([part.size for part in parts])
        """How many of the unknown spots touch no number."""
        self.total = 0
        """The number of layouts, less a factor that all sums here share."""
        self.log_count = 0.0
        """The logarithm of the true number of layouts."""
        self._outside_mines = 0
        self._weights: list[list[int]] = []

    def weigh(self, budget: Budget) -> Search[None]:
        """Combine the counts of the parts. Afterwards `total` is 0 if no layout fits."""
        parts, outside = self.parts, self.outside
        if not all(part.counts for part in parts):
            return
        spare = self.mines - sum([part.fewest for part in parts])
        span = sum([len(part.counts) - 1 for part in parts])
        low, high = max(0, spare - outside), min(span, spare)
        if low > high:
            return
        # Arithmetic on longer integers takes longer, so it counts as more steps.
        size_factor = 1 + (high - low) * outside.bit_length() // _BITS_PER_STEP
        budget.spend((span + len(parts)) * (span + 1) * size_factor * size_factor // 4)
        # comb(outside, spare - extra), less the factors that all of these share.
        weights = [0] * (span + 1)
        weights[low] = scale = prod(range(outside - spare + low + 1, outside - spare + high + 1))
        for extra in range(low, high):
            weights[extra + 1] = weights[extra] * (spare - extra) // (outside - spare + extra + 1)
        # For each part, the layouts of those before it, by their extra mines.
        befores = [[1]]
        for part in parts:
            befores.append(_convolve(befores[-1], part.counts))
            yield
        shares = list(map(mul, befores.pop(), weights))
        self.total = sum(shares)
        if not self.total:
            return
        self._outside_mines = sum(map(mul, shares, range(spare, -1, -1)))
        rest = spare - low
        ways_outside = lgamma(outside + 1) - lgamma(rest + 1) - lgamma(outside - rest + 1)
        self.log_count = log(self.total) - log(scale) + ways_outside
        for part, before in zip(reversed(parts), reversed(befores), strict=True):
            counts = part.counts
            self._weights.append([sum(map(mul, before, weights[i:])) for i in range(len(counts))])
            weights = [
                sum(map(mul, counts, weights[i : i + len(counts)])) for i in range(len(before))
            ]
            yield
        self._weights.reverse()

    def group_odds(self) -> Iterator[tuple[list[int], int, int]]:
        """Each group of spots, and the chance of a mine on one of them as a fraction."""
        for part, weights in zip(self.parts, self._weights, strict=True):
            for group, mines in zip(part.groups, part.mines_in, strict=True):
                yield group, sum(map(mul, mines, weights)), self.total * len(group)

    def outside_odds(self) -> tuple[int, int]:
        """The chance of a mine on a spot that touches no number, as a fraction."""
        return self._outside_mines, self.total * max(1, self.outside)

    def assuming(
        self,
        safe: Collection[int],
        mined: Collection[int],
        budget: Budget,
        condition: Condition | None = None,
    ) -> Search[Layouts]:
        """The layouts that are left if these unknown spots turn out so."""
        settled = {*safe, *mined}
        touched = settled.union(condition[0]) if condition else settled
        kept, conditions = [], [condition] if condition else []
        for part in self.parts:
            if all(map(touched.isdisjoint, part.groups)):
                kept.append(part)
                continue
            for spots, need in part.conditions:
                if not settled.isdisjoint(spots):
                    need -= sum([spot in mined for spot in spots])
                    spots = tuple([spot for spot in spots if spot not in settled])
                conditions.append((spots, need))
        unknown, mines = self.unknown - len(settled), self.mines - len(mined)
        if any(not 0 <= need <= len(spots) for spots, need in conditions):
            return Layouts([], unknown, mines)
        conditions = [each for each in conditions if each[0]]
        return (yield from count_layouts(conditions, unknown, mines, budget, kept))


def count_layouts(
    conditions: list[Condition], unknown: int, mines: int, budget: Budget, kept: Sequence[Part] = ()
) -> Search[Layouts]:
    """Count for these conditions, together with the `kept` parts that are counted already."""
    parts = list(kept)
    for linked in (yield from split(conditions)):
        parts.append((yield from count_part(linked, budget)))
        yield
    layouts = Layouts(parts, unknown, mines)
    yield from layouts.weigh(budget)
    return layouts


def _convolve(first: list[int], second: list[int]) -> list[int]:
    product = [0] * (len(first) + len(second) - 1)
    for shift, factor in enumerate(second):
        for index, count in enumerate(first, shift):
            product[index] += factor * count
    return product
