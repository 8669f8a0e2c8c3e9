"""Which proven cell to step on next: the one that is likeliest to open the way to the house."""

from __future__ import annotations

from collections.abc import Iterable
from heapq import heappop, heappush
from math import comb, inf, log, pow, prod

from xpygames.solvers.crossing.knowledge import Knowledge

_PULL = 4.0
"""A cell is worth so many times as much as one that is a step further from the house."""
_SHORTER_SIDE = 0.4
"""What a row or column counts as, if diagonal steps would cover it on the way."""
_ANY_NUMBER = 0.3
"""The worth of a number that proves nothing yet, as a share of a new safe cell."""


class Steps:
    """The proven cells within reach, in the order of their promise."""

    def __init__(self, known: Knowledge) -> None:
        self._known = known
        self._costs: dict[int, float] = {}
        self._queue: list[tuple[float, int]] = []

    def best(self) -> int | None:
        """Choose the next step. Cells that can tell nothing come last."""
        known, costs, queue = self._known, self._costs, self._queue
        changed = {other for cell in known.news for other in known.around[cell]}.union(known.news)
        known.news.clear()
        for cell in changed & known.safe & known.reach:
            costs[cell] = self._cost(cell)
            heappush(queue, (costs[cell], cell))
        while queue:
            cost, cell = queue[0]
            if cell in known.safe and cost == costs[cell]:
                # Numbers further off may have changed its promise since it was queued.
                if (latest := self._cost(cell)) <= cost:
                    return cell
                costs[cell] = latest
                heappush(queue, (latest, cell))
            heappop(queue)
        return None

    def _distance(self, cell: int) -> float:
        grid = self._known.grid
        down, right = divmod(grid.size - 1 - cell, grid.columns)
        return max(down, right) + _SHORTER_SIDE * min(down, right)

    def _cost(self, cell: int) -> float:
        """Give the distance to the house, less the steps that the cell is likely to gain."""
        known, distance = self._known, self._distance(cell)
        around = known.around[cell]
        if known.goal in around:
            return -inf

        def worth(cells: Iterable[int]) -> float:
            return pow(_PULL, distance - min(map(self._distance, cells), default=inf))

        own = {other for other in around if known.unknown[other]}
        if not own:
            # Where the total of mines has proven all around, it may still lead on.
            leads_on = any(c in known.safe and c not in known.reach for c in around)
            return distance if leads_on else inf
        risk = {other: known.rough_chance(other) for other in own}
        gain = prod([1 - each for each in risk.values()]) * worth(own)
        for number in known.numbers_beside(own):
            theirs, need = known.unknown_around[number], known.needs[number]
            if theirs == own:
                return inf
            shared, beyond, fresh = own & theirs, theirs - own, own - theirs
            # Only the lowest and the highest number that the cell can show prove anything.
            fewest = max(0, need - len(beyond))
            low = comb(len(shared), fewest) * comb(len(beyond), need - fewest)
            lowest = low * prod([1 - risk[c] for c in fresh]) * worth(fresh if fewest else own)
            highest = comb(len(shared), need) * prod([risk[c] for c in fresh]) * worth(beyond)
            gain = max(gain, (lowest + highest) / comb(len(theirs), need))
        # Rounding keeps equal steps in their order on every machine.
        return round(distance - log(gain + _ANY_NUMBER * worth(own), _PULL), 6)
