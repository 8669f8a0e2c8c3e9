"""Proofs that survive when mines move.

Each proof adds and subtracts numbers, and settles every cell that does not cancel out. So a mine
may later move between cells that are still unknown: the numbers change, but by amounts that cancel
out too, and all proofs so far still hold. That is why a repaired field is not played again.
"""

from __future__ import annotations

from collections import deque

from xpygames.solvers.noguess.bag import Bag
from xpygames.solvers.noguess.draft import AROUND, OPEN, Draft

_ENDGAME_CELLS = 24
_PAIR_WORK = 6


def _beyond_reach(down: int, right: int) -> int:
    """The mask of the neighbours that do not touch the cell so far away."""
    return sum(
        1 << bit
        for bit, (row, column) in enumerate(AROUND)
        if max(abs(row - down), abs(column - right)) > 1
    )


_PAIRS = [
    (down, right, _beyond_reach(down, right), _beyond_reach(-down, -right))
    for down in range(-2, 3)
    for right in range(-2, 3)
    if down or right
]


class Reasoner:
    """Plays a draft by one number, by two, and near the end by the total of mines."""

    def __init__(self, draft: Draft, uses_total: bool) -> None:
        self._draft = draft
        self._uses_total = uses_total
        self._pairs = [(down * draft.width + right, *masks) for down, right, *masks in _PAIRS]
        self._unpaired: deque[int] = deque()
        self._is_unpaired = bytearray(draft.spots)
        self.stuck = Bag(draft.spots)
        """Every number that has unknown neighbours and proves nothing, and some that once did."""

    def advance(self, allowance: int) -> int:
        """Reason for about so much work, the simplest proofs first. Returns it, or 0 if stuck."""
        draft, unpaired, is_unpaired = self._draft, self._unpaired, self._is_unpaired
        changed, states, masks, needs = draft.changed, draft.states, draft.masks, draft.needs
        work = 0
        while work < allowance:
            if changed:
                work += 1
                spot = changed.popleft()
                if (mask := masks[spot]) and states[spot] == OPEN:
                    if needs[spot] in (0, mask.bit_count()):
                        draft.settle(draft.unknown_around(spot))
                        work += 2 * mask.bit_count()
                    elif not is_unpaired[spot]:
                        is_unpaired[spot] = True
                        unpaired.append(spot)
            elif unpaired:
                work += 1
                spot = unpaired.popleft()
                is_unpaired[spot] = False
                if masks[spot] and states[spot] == OPEN:
                    work += _PAIR_WORK
                    self._compare_with_others(spot)
            elif self._uses_total and (proven := self._proven_by_total()):
                work += len(proven)
                draft.settle(proven)
            else:
                break
        return work

    def _compare_with_others(self, spot: int) -> None:
        """Two numbers prove the cells that they do not share, if their difference is extreme."""
        draft = self._draft
        states, masks, needs = draft.states, draft.masks, draft.needs
        for step, own_side, other_side in self._pairs:
            other = spot + step
            if states[other] == OPEN and masks[other]:
                own, others = masks[spot] & own_side, masks[other] & other_side
                surplus = needs[spot] - needs[other]
                if (own or others) and surplus in (own.bit_count(), -others.bit_count()):
                    draft.settle(
                        [spot + near for near in draft.steps_of_mask[own]]
                        + [other + near for near in draft.steps_of_mask[others]]
                    )
                    draft.changed.append(spot)
                    return
        self.stuck.add(spot)

    def _proven_by_total(self) -> list[int]:
        """The cells left over by numbers that share none, if the total empties or fills them."""
        draft = self._draft
        if len(draft.unknown) > _ENDGAME_CELLS:
            return []
        rest, mines = draft.unknown.cells.tolist(), draft.mines_left
        numbers = [s + step for s in rest for step in draft.steps if draft.states[s + step] == OPEN]
        for number in dict.fromkeys(numbers):
            around = draft.unknown_around(number)
            if all(spot in rest for spot in around):
                rest = [spot for spot in rest if spot not in around]
                mines -= draft.needs[number]
                if mines in (0, len(rest)):
                    return rest
        return []
