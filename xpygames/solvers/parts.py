"""Splitting the conditions into independent parts, and counting the layouts of each.

A condition says how many mines lie on some spots (cells), and a layout is a way to place mines that
meets all the conditions.
"""

from __future__ import annotations

from collections.abc import Iterable
from math import comb

from xpygames.solvers.budget import Budget
from xpygames.solvers.frontier import Condition
from xpygames.solvers.search import Search

_LANE, _GUARD = 5, 16
"""The bits that a condition takes in a state of _count, and the value of the top one."""
_WAYS = [[comb(size, mines) for mines in range(size + 1)] for size in range(9)]
_BITS_PER_STEP = 600
_STEPS_PER_PAUSE, _CONDITIONS_PER_PAUSE = 3000, 1000
_SHORT_PART = 12
_COSTLIEST_KEPT, _MOST_KEPT = 20_000, 2000

_Transition = tuple[int, int, int]
"""A state of _count, the mines put in the next group, and the state that follows."""


class Part:
    """Conditions that are linked by shared spots, and the counts of their layouts."""

    __slots__ = ("conditions", "cost", "counts", "fewest", "groups", "mines_in", "size")

    def __init__(self, conditions: tuple[Condition, ...]) -> None:
        self.conditions = conditions
        self.groups: list[list[int]] = []
        """Spots that are in the same conditions, and so alike."""
        self.fewest = 0
        self.counts: list[int] = []
        """The number of layouts with `fewest` mines, with one more, and so on."""
        self.mines_in: list[list[int]] = []
        """For each group, its mines summed over those layouts."""
        self.size = 0
        self.cost = 0

    @property
    def most(self) -> int:
        return self.fewest + len(self.counts) - 1


# Most parts stay as they are from one move to the next.
_known: dict[tuple[Condition, ...], Part] = {}


def split(conditions: Iterable[Condition]) -> Search[list[tuple[Condition, ...]]]:
    """Sort conditions into parts that share no spot, each in order from one end to the other."""
    distinct = list(dict.fromkeys(conditions))
    sharers: dict[int, list[int]] = {}
    for index, (spots, _) in enumerate(distinct):
        for spot in spots:
            sharers.setdefault(spot, []).append(index)
        if index % _CONDITIONS_PER_PAUSE == _CONDITIONS_PER_PAUSE - 1:
            yield

    def spread(start: int) -> Search[list[int]]:
        order, seen = [start], {start}
        for count, index in enumerate(order, 1):
            for spot in distinct[index][0]:
                for other in sharers[spot]:
                    if other not in seen:
                        seen.add(other)
                        order.append(other)
            if not count % _CONDITIONS_PER_PAUSE:
                yield
        return order

    parts, done = [], set[int]()
    for index in range(len(distinct)):
        if index not in done:
            order = yield from spread(index)
            done.update(order)
            if len(order) > _SHORT_PART:
                order = yield from spread(order[-1])
            parts.append(tuple([distinct[each] for each in order]))
            yield
    return parts


def count_part(conditions: tuple[Condition, ...], budget: Budget) -> Search[Part]:
    """Count the layouts of linked conditions. If none fits, the part's `counts` is empty."""
    part = _known.get(conditions)
    if part is not None:
        budget.spend(part.cost)  # so that no answer depends on what was asked before
        return part
    part, before = Part(conditions), budget.left
    yield from _count(part, budget)
    part.cost = before - budget.left
    if part.cost <= _COSTLIEST_KEPT:
        if len(_known) >= _MOST_KEPT:
            _known.clear()
        _known[conditions] = part
    return part


def _count(part: Part, budget: Budget) -> Search[None]:
    """Go through the groups, merging all layouts so far that leave the same needs.

    A state is one integer with a lane for what each condition still needs. The guard bit on top of
    a lane shows when it goes below zero. A state's layouts are counted by their number of mines in
    another integer, with a slot for each number: shifting it adds mines, and multiplying two
    combines their layouts.
    """
    budget.spend(len(part.conditions) ** 2 // 50)
    lanes_of: dict[int, int] = {}
    guards = start = room = 0
    for index, (spots, need) in enumerate(part.conditions):
        lane = 1 << _LANE * index
        guards, start, room = guards + _GUARD * lane, start + need * lane, room + len(spots) * lane
        for spot in spots:
            lanes_of[spot] = lanes_of.get(spot, 0) + lane
    groups: dict[int, list[int]] = {}
    for spot, lanes in lanes_of.items():
        groups.setdefault(lanes, []).append(spot)
    part.groups, part.size = list(groups.values()), len(lanes_of)
    slot = part.size + 4
    room += 2 * guards

    layers: list[tuple[dict[int, int], list[_Transition], list[int]]] = []
    states = {start + guards: 1}
    steps_since_pause = 0
    for lanes, group in groups.items():
        ways = _WAYS[len(group)]
        room -= len(group) * lanes
        # Arithmetic on longer integers takes longer, so it counts as more steps.
        size_factor = 1 + next(iter(states.values())).bit_length() // _BITS_PER_STEP
        budget.spend(len(states) * len(ways) * size_factor)
        following: dict[int, int] = {}
        transitions = []
        for state, layouts in states.items():
            after = state
            for mines, count in enumerate(ways):
                if after & guards != guards:
                    break
                if (room - after) & guards == guards:
                    following[after] = following.get(after, 0) + (layouts * count << mines * slot)
                    transitions.append((state, mines, after))
                after -= lanes
            if (steps_since_pause := steps_since_pause + size_factor) > _STEPS_PER_PAUSE:
                steps_since_pause = 0
                yield
        if not following:
            return
        layers.append((states, transitions, ways))
        states = following

    (total,) = states.values()
    size_factor = 1 + (total.bit_length() // _BITS_PER_STEP) ** 2 // 8
    budget.spend(sum(len(transitions) for _, transitions, _ in layers) * size_factor)
    part.fewest = ((total & -total).bit_length() - 1) // slot
    shifts, mask = range(part.fewest * slot, total.bit_length(), slot), (1 << slot) - 1
    part.counts = [total >> shift & mask for shift in shifts]
    endings = dict.fromkeys(states, 1)
    for states, transitions, ways in reversed(layers):
        earlier: dict[int, int] = {}
        summed = 0
        for state, mines, after in transitions:
            if after in endings:
                layouts = endings[after] * ways[mines] << mines * slot
                earlier[state] = earlier.get(state, 0) + layouts
                if mines:
                    summed += states[state] * mines * layouts
                if (steps_since_pause := steps_since_pause + size_factor) > _STEPS_PER_PAUSE:
                    steps_since_pause = 0
                    yield
        endings = earlier
        part.mines_in.append([summed >> shift & mask for shift in shifts])
    part.mines_in.reverse()
