"""The grade of a field, from the definition in xpygames(7). It shares no code with the dealer."""

from functools import cache
from itertools import combinations, product


def grade_of(rows, columns, mines, start, is_crossing=False):
    """Return "easy", "medium" or "hard", or else why the field has no grade."""
    cells = set(range(rows * columns))
    near = _neighbours(rows, columns)
    goal = rows * columns - 1
    opened, safe, flagged = set(), {start, goal} if is_crossing else {start}, set()

    def open_safe_cells():
        while fresh := {
            cell
            for cell in safe - opened
            if not is_crossing or cell == start or near[cell] & opened
        }:
            assert not fresh & mines
            opened.update(fresh)
            safe.update(*(near[cell] for cell in fresh if not near[cell] & mines))
        return goal in opened if is_crossing else opened == cells - mines

    if open_safe_cells():
        return "trivial"
    halts, hardest, live, spent = 0, 0, set(), set()
    while not open_safe_cells():
        unknown = cells - safe - flagged
        live = {cell for cell in opened - spent if near[cell] & unknown}
        spent = opened - live
        clues = {(near[c] & unknown, len(near[c] & mines) - len(near[c] & flagged)) for c in live}
        kind, proofs = 0, _by_one(clues)
        if not proofs:
            kind, proofs = 1, _by_two(clues)
        if not proofs:
            kind, proofs = 2, _by_all(clues, unknown, len(mines) - len(flagged))
        if not proofs:
            return "needs a guess"
        halts, hardest = halts + (kind > 0), max(hardest, kind)
        for cell, is_mine in proofs.items():
            assert is_mine == (cell in mines)
            (flagged if is_mine else safe).add(cell)
    if hardest and halts < (2 if len(cells) <= 81 else 3):
        return "too few halts"
    return ("easy", "medium", "hard")[hardest]


@cache
def _neighbours(rows, columns):
    return [
        frozenset(
            r * columns + c
            for r, c in product(range(row - 1, row + 2), range(column - 1, column + 2))
            if 0 <= r < rows and 0 <= c < columns and (r, c) != (row, column)
        )
        for row, column in product(range(rows), range(columns))
    ]


def _forced(cells, counts):
    """Say what follows for cells that hold one of these counts of mines."""
    return dict.fromkeys(cells, counts != {0}) if counts in ({0}, {len(cells)}) else {}


def _by_one(clues):
    return {c: is_mine for cells, need in clues for c, is_mine in _forced(cells, {need}).items()}


def _by_two(clues):
    proofs = {}
    for (a, need_a), (b, need_b) in combinations(clues, 2):
        if both := a & b:
            shares = {
                n
                for n in range(len(both) + 1)
                if 0 <= need_a - n <= len(a - b) and 0 <= need_b - n <= len(b - a)
            }
            proofs |= _forced(both, shares)
            proofs |= _forced(a - b, {need_a - n for n in shares})
            proofs |= _forced(b - a, {need_b - n for n in shares})
    return proofs


def _by_all(clues, unknown, left):
    far = unknown.difference(*(cells for cells, _ in clues))
    ways = _ways(frozenset(clues))
    ways = {count: each for count, each in ways.items() if 0 <= left - count <= len(far)}
    seen = set().union(*ways.values())
    proofs = {cell: is_mine for cell, is_mine in seen if (cell, not is_mine) not in seen}
    return proofs | _forced(far, {left - count for count in ways})


def _ways(all_clues):
    """Map each count of mines that fits the clues to the (cell, is_mine) that occur with it."""

    @cache
    def solve(clues):
        if not clues:
            return {0: set()}
        part, rest = _split(clues)
        ways = {}
        if rest:
            for (m, one), (n, other) in product(solve(part).items(), solve(rest).items()):
                ways.setdefault(m + n, set()).update(one, other)
            return ways
        cell = min(min(clues, key=lambda clue: (len(clue[0]), min(clue[0])))[0])
        for is_mine in (False, True):
            after = {(cells - {cell}, need - (is_mine and cell in cells)) for cells, need in clues}
            if all(0 <= need <= len(cells) for cells, need in after):
                for count, seen in solve(frozenset(clue for clue in after if clue[0])).items():
                    ways.setdefault(count + is_mine, set()).update(seen, [(cell, is_mine)])
        return ways

    return solve(all_clues)


def _split(clues):
    """Separate the clues that hang together with one of them from the rest."""
    part, reach = set(), set(next(iter(clues))[0])
    while more := {clue for clue in clues - part if clue[0] & reach}:
        part |= more
        reach.update(*(cells for cells, _ in more))
    return frozenset(part), clues - part
