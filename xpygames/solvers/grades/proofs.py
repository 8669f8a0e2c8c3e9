"""What several numbers prove together. Sets of cells are bits, as in BitField."""

from itertools import permutations

from xpygames.solvers.grades.bits import places_in

_MOST_STATES = 4000


def proven_by_pairs(groups: list[int], mines: int) -> int:
    """Find the cells that two numbers prove. A group is the unknown cells around a number.

    Where no single number proves anything, two do so in one way only: the first needs so many more
    mines than the second that its own cells are all mines, and the second's own are all safe.
    """
    proven = 0
    for first, second in permutations(groups, 2):
        if first & second and (first ^ second) & mines == first & ~second:
            proven |= first ^ second
    return proven


def proven_by_all(groups: list[int], mines: int, unknown: int) -> tuple[int, int]:
    """Find the cells that all numbers and the mine total prove, and count the states visited.

    A position with too many states proves nothing, so no field that passes through it is dealt.
    """
    cells = _in_chains(groups)
    # A state holds, in four bits for each number, the mines that it still needs. It maps to the
    # counts of mines that lead to it, as bits.
    layer = {sum((group & mines).bit_count() << 4 * n for n, group in enumerate(groups)): 1}
    layers, rest, work = [], unknown, 0
    for cell in cells:
        rest ^= cell
        rooms = [(4 * n, (g & rest).bit_count()) for n, g in enumerate(groups) if g & cell]
        as_mine = sum(1 << shift for shift, _ in rooms)
        layers.append((cell, as_mine, layer))
        if (work := work + len(layer)) > _MOST_STATES:
            return 0, work
        layer = _next_layer(layer, rooms, as_mine)

    left, far_cells = (mines & unknown).bit_count(), rest.bit_count()
    fewest = max(left - far_cells, 0)
    totals = layer[0] & (2 << left) - (1 << fewest)
    proven = rest if totals == 1 << left or totals << far_cells == 1 << left else 0
    viable = {0: totals}
    for cell, as_mine, layer in reversed(layers):
        later, viable, can_be_safe, can_be_mine = viable, {}, 0, 0
        for state, counts in layer.items():
            if_safe = counts & later.get(state, 0)
            if_mine = counts & later.get(state - as_mine, 0) >> 1
            viable[state] = if_safe | if_mine
            can_be_safe |= if_safe
            can_be_mine |= if_mine
        if not (can_be_safe and can_be_mine):
            proven |= cell
    return proven, work


def _next_layer(
    layer: dict[int, int], rooms: list[tuple[int, int]], as_mine: int
) -> dict[int, int]:
    """Decide one cell. `rooms` has, for each number beside it, its shift and its cells to come."""
    following: dict[int, int] = {}
    for state, counts in layer.items():
        can_be_safe = can_be_mine = True
        for shift, room in rooms:
            need = state >> shift & 15
            if need > room:
                can_be_safe = False
            elif not need:
                can_be_mine = False
        if can_be_safe:
            following[state] = following.get(state, 0) | counts
        if can_be_mine:
            following[state - as_mine] = following.get(state - as_mine, 0) | counts << 1
    return following


def _in_chains(groups: list[int]) -> list[int]:
    """List the cells of the groups, each as a bit, so that few groups are half done at a time."""
    cells: list[int] = []
    waiting, listed = list(groups), 0
    while waiting:
        group = next((each for each in waiting if each & listed), waiting[0])
        waiting.remove(group)
        cells += (1 << place for place in places_in(group & ~listed))
        listed |= group
    return cells
