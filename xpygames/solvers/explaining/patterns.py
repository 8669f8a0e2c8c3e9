"""The patterns that players know by name. A number counts less the known mines around it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from xpygames.solvers.explaining.proofs import Claim, Prover
from xpygames.solvers.position import HIDDEN

_PAIRS = ([1, 1], [1, 2])
_ROWS = ([1, 2, 2, 1], [1, 2, 1])


def name_of(prover: Prover, numbers: Sequence[int]) -> str:
    """Such as "1-2-1", for the numbers of a proof without the total. Empty if there is none."""
    needs = [prover.need_of(number) for number in numbers]
    if len(needs) == 2:
        needs.sort()
    if needs in _PAIRS or (needs in _ROWS and tuple(numbers) in dict(rows_at(prover, numbers[0]))):
        return "-".join(map(str, needs))
    return ""


def rows_at(prover: Prover, number: int) -> Iterator[tuple[tuple[int, ...], list[Claim]]]:
    """Each 1-2-1 and 1-2-2-1 along a wall of covered cells with this number, and what it proves."""
    grid, cells = prover.position.grid, prover.position.cells
    need, (row, column) = prover.need_of(number), grid.place_of(number)
    for needs in _ROWS:
        for index in (index for index, each in enumerate(needs) if each == need):
            for step, across, place, room in (
                (1, grid.columns, column, grid.columns),
                (grid.columns, 1, row, grid.rows),
            ):
                if not 0 <= place - index <= room - len(needs):
                    continue
                line = tuple(number + (at - index) * step for at in range(len(needs)))
                if all(
                    cells[each] != HIDDEN and prover.need_of(each) == wanted
                    for each, wanted in zip(line, needs, strict=True)
                ):
                    for side in (across, -across):
                        if claims := _along_wall(prover, line, [each + side for each in line]):
                            yield line, claims


def _along_wall(prover: Prover, line: Sequence[int], wall: list[int]) -> list[Claim]:
    """Nothing, unless each 2 has just the three cells of the wall that it touches."""
    if any(prover.cells_of(two) != set(wall[at : at + 3]) for at, two in enumerate(line[1:-1])):
        return []
    mines = wall[::2] if len(line) == 3 else wall[1:3]
    cells = {cell for number in line for cell in prover.cells_of(number)}
    return [(cell, cell in mines) for cell in sorted(cells)]
