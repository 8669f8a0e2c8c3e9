"""How promising the position after an imagined guess is.

The weights are a least-squares fit to the outcomes of played games: see docs/performance.md.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from math import prod

from xpygames.solvers.budget import Budget
from xpygames.solvers.layouts import Layouts
from xpygames.solvers.search import Search

_LATE_LOG_COUNT = 25
"""With this logarithm of the number of layouts, a game counts as half late."""


class Outlook:
    """The chances in a position, real or imagined. A spot is a cell of the padded field."""

    def __init__(
        self,
        layouts: Layouts,
        unknown_around: Callable[[int], tuple[int, ...]],
        opened: tuple[int, ...] = (),
    ) -> None:
        """`unknown_around` is of the real position, and `opened` are the imagined guesses."""
        self.layouts, self._unknown_around, self._opened = layouts, unknown_around, opened
        self.doubtful: dict[int, float] = {}
        """The chance of a mine in each spot that touches a number, and is not proven."""
        self.safe: list[int] = []
        self.mined: list[int] = []
        self.variance = 0.0
        """Summed over the doubtful spots."""
        for group, mines, whole in layouts.group_odds():
            if mines in (0, whole):
                (self.mined if mines else self.safe).extend(group)
                continue
            chance = mines / whole
            self.variance += chance * (1 - chance) * len(group)
            for spot in group:
                self.doubtful[spot] = chance
        mines, whole = layouts.outside_odds()
        self.elsewhere = mines / whole
        """The chance in each unknown spot that touches no number."""
        self._settled = {*opened, *self.safe, *self.mined}
        self.lateness = 1 / (1 + layouts.log_count / _LATE_LOG_COUNT)

    def after(
        self, spot: int, around: tuple[int, ...], mines: int, budget: Budget
    ) -> Search[Outlook | None]:
        """Imagine the spot safe, with so many mines `around` it. Return None if that cannot be."""
        layouts = yield from self.layouts.assuming([spot], (), budget, (around, mines))
        budget.spend(50 + 3 * len(self.doubtful))
        if not layouts.total:
            return None
        return Outlook(layouts, self._unknown_around, (*self._opened, spot))

    def is_outside(self, spot: int) -> bool:
        """Tell whether a spot that is unknown in the real position touches no number."""
        return spot not in self.doubtful and spot not in self._settled

    def chance_at(self, spot: int) -> float:
        """Give the chance of a mine at a spot that is not a proven mine."""
        return 0 if spot in self._settled else self.doubtful.get(spot, self.elsewhere)

    def unproven_around(self, spot: int) -> tuple[int, ...]:
        settled = self._settled
        return tuple([other for other in self._unknown_around(spot) if other not in settled])

    def chance_to_clear(self, spot: int) -> float | None:
        """Roughly, that its number shows all around it safe. None if it plainly tells nothing."""
        around, doubtful = self.unproven_around(spot), self.doubtful
        if all(other in doubtful for other in around):
            spots = frozenset(around)
            if not spots or spots in self._known_sums or spots | {spot} in self._known_sums:
                return None
        return prod([1 - doubtful.get(other, self.elsewhere) for other in around])

    @cached_property
    def _known_sums(self) -> set[frozenset[int]]:
        """Sets of doubtful spots whose mines a number has counted already."""
        conditions = (each for part in self.layouts.parts for each in part.conditions)
        return {frozenset(spots) - self._settled for spots, _ in conditions}

    def next_move(self, lateness: float) -> tuple[float, int]:
        """A score near 1 for the best moves at hand, and how many of them are safe and telling."""
        clearing = [each for each in map(self.chance_to_clear, self.safe) if each is not None]
        count = len(clearing)
        if self.layouts.outside and not self.elsewhere:
            count, clearing = count + self.layouts.outside, [1]
        if count > 1:
            risk = 0.0
        else:
            (risk, own_clearing), (second_risk, _) = self._two_safest()
            if not count:
                return 1 - 1.16 * risk - 0.44 * (second_risk - risk) + 0.025 * own_clearing, 0
        one_clears = 1 - prod([1 - each for each in clearing])
        plenty = 0.04 + 0.01 * min(count - 3, 4) if count >= 3 else 0
        return 1.025 + plenty + (0.064 - 0.134 * lateness) * one_clears - 0.5 * risk, count

    def _two_safest(self) -> list[tuple[float, float]]:
        """The risk and the chance to clear, of spots that would tell something."""
        doubtful, elsewhere = self.doubtful, self.elsewhere
        outside = min(2, self.layouts.outside) if 0 < elsewhere < 1 else 0
        found: list[tuple[float, float]] = []
        for spot in sorted(doubtful, key=doubtful.__getitem__):
            if len(found) == 2 or (outside and doubtful[spot] >= elsewhere):
                break
            if (clearing := self.chance_to_clear(spot)) is not None:
                found.append((doubtful[spot], clearing))
        found += [(elsewhere, (1 - elsewhere) ** 4)] * outside
        found = found or [(min(doubtful.values(), default=0), 0)]
        return (found * 2)[:2]

    def gain_over(self, before: Outlook) -> float:
        """What the guess has done for the moves after the next, as a share of the chance to win."""
        late = before.lateness
        learnt = before.layouts.log_count - self.layouts.log_count
        mines_sent_outside = (self.elsewhere - before.elsewhere) * self.layouts.outside
        return (
            0.026 * learnt
            + (0.051 - 0.117 * late) * mines_sent_outside
            + 0.006 * min(len(self.mined) - len(before.mined), 4)
            + (0.014 - 0.006 * late) * (len(self.doubtful) - len(before.doubtful))
            - 0.054 * (self.variance - before.variance)
        )
