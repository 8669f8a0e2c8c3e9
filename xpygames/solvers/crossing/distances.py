"""How far cells are from the house, by the shortest way round some mines."""

from __future__ import annotations

from collections.abc import Iterable

from xpygames.rules.grid import Grid
from xpygames.solvers.search import Search

_STEPS_PER_PAUSE = 50


def distances_to_goal(
    grid: Grid, mines: Iterable[int], cells: Iterable[int]
) -> Search[dict[int, int]]:
    """Count the steps from each of `cells` to the house. Those with no way there are left out."""
    # A set of cells is an integer with a bit for each, and a spare bit after each row.
    width = grid.columns + 1

    def bits_of(members: Iterable[int]) -> int:
        digits = bytearray(b"0") * (grid.rows * width)
        for cell in members:
            digits[cell + cell // grid.columns] = ord("1")
        return int(digits[::-1], 2)

    free = int(("0" + "1" * grid.columns) * grid.rows, 2) ^ bits_of(mines)
    wanted, ring = bits_of(cells), bits_of([grid.size - 1])
    distances, steps = {}, 0
    while ring and wanted:
        free ^= ring
        found = ring & wanted
        wanted ^= found
        while found:
            bit = found.bit_length() - 1
            found ^= 1 << bit
            distances[bit - bit // width] = steps
        in_row = ring | ring << 1 | ring >> 1
        ring = (in_row | in_row << width | in_row >> width) & free
        steps += 1
        if not steps % _STEPS_PER_PAUSE:
            yield
    return distances
