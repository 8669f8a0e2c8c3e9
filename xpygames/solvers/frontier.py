"""What single numbers prove, worked out for all cells at once, and the conditions that remain.

Here a cell is a *spot*: its index in the field with a rim around it, so that its neighbours are at
fixed offsets. A set of spots is one huge integer with a byte for each.
"""

from __future__ import annotations

from collections.abc import Iterator

from xpygames.sentences import sentence
from xpygames.solvers.budget import Budget
from xpygames.solvers.position import HIDDEN, IS_HIDDEN, Position
from xpygames.solvers.search import Search

Condition = tuple[tuple[int, ...], int]
"""Some spots, and how many of them are mines."""

_RIM = bytes([HIDDEN + 1])
_NUMBERS = bytes(value if value < HIDDEN else 0 for value in range(256))
_IS_OPEN = bytes(value < HIDDEN for value in range(256))
_CELLS_PER_STEP = 400
_CONDITIONS_PER_PAUSE = 2000


def places_of_ones(flags: bytes) -> Iterator[int]:
    """The index of each byte that is 1."""
    place = -1
    while (place := flags.find(1, place + 1)) >= 0:
        yield place


class Frontier:
    """A position's covered spots, sorted by `settle` into safe, mined and still unknown."""

    def __init__(self, position: Position) -> None:
        self.position = position
        rows, columns = position.grid
        self.width = width = columns + 1
        self.offsets = (-width - 1, -width, -width + 1, -1, 1, width - 1, width, width + 1)
        lines = (position.cells[row * columns : (row + 1) * columns] for row in range(rows))
        self.shown = _RIM * (width + 1) + _RIM.join(lines) + _RIM * (width + 1)
        """For each spot, its number, HIDDEN or the rim."""
        self.conditions: list[Condition] = []
        self.unknown = self.mined = self.safe = b""
        """A byte for each spot, 1 if it is of that kind."""

    def spot_of(self, cell: int) -> int:
        return cell + cell // (self.width - 1) + self.width + 1

    def cell_of(self, spot: int) -> int:
        row, column = divmod(spot - self.width - 1, self.width)
        return row * (self.width - 1) + column

    def unknown_around(self, spot: int) -> tuple[int, ...]:
        unknown = self.unknown
        return tuple([spot + offset for offset in self.offsets if unknown[spot + offset]])

    def spots_near_numbers(self) -> Iterator[int]:
        covered = self._set(IS_HIDDEN)
        return places_of_ones(self._bytes(_nonzero(self._around(self._set(_IS_OPEN)), covered)))

    def with_mines(self, spots: list[int]) -> Frontier:
        """A copy in which these unknown spots count as mined. It has no conditions."""
        twin = Frontier(self.position)
        unknown, mined = bytearray(self.unknown), bytearray(self.mined)
        for spot in spots:
            unknown[spot], mined[spot] = 0, 1
        twin.unknown, twin.mined, twin.safe = bytes(unknown), bytes(mined), self.safe
        return twin

    def _set(self, table: bytes) -> int:
        """The spots whose value the translation table turns into 1."""
        return int.from_bytes(self.shown.translate(table), "little")

    def _bytes(self, spots: int) -> bytes:
        return spots.to_bytes(len(self.shown), "little")

    def _around(self, spots: int) -> int:
        """Count for each spot how many of the nine at and around it are in the set."""
        in_row = spots + (spots << 8) + (spots >> 8)
        return in_row + (in_row << 8 * self.width) + (in_row >> 8 * self.width)

    def settle(self, budget: Budget) -> Search[None]:
        """Apply single numbers until they prove no more. Raises ValueError if one cannot be met."""
        numbers, opened, covered = map(self._set, (_NUMBERS, _IS_OPEN, IS_HIDDEN))
        unknown = covered & ~sum(1 << 8 * self.spot_of(cell) for cell in self.position.safe)
        mined = mines_around = 0
        while True:
            budget.spend(10 + len(self.shown) // _CELLS_PER_STEP * 16)
            yield
            possible = self._around(mined + unknown)
            all_mined = opened ^ _nonzero(numbers ^ possible, opened)
            new_mines = _nonzero(self._around(all_mined), unknown)
            mined, unknown = mined + new_mines, unknown - new_mines
            yield
            mines_around = self._around(mined)
            satisfied = opened ^ _nonzero(numbers ^ mines_around, opened)
            new_safe = _nonzero(self._around(satisfied), unknown)
            unknown -= new_safe
            if not new_safe:
                break
        yield
        # Each number's byte gets a guard bit, which a subtraction clears if it goes below zero.
        lanes, guards = opened * 15, opened << 4
        needs = numbers + guards - (mines_around & lanes)
        slack = (possible & lanes) + guards - numbers
        if unmet := guards ^ (needs & slack & guards):
            row, column = self.position.grid.place_of(self.cell_of((unmet.bit_length() - 1) // 8))
            raise ValueError(sentence("impossibleNumber", row=row, column=column))
        self.unknown, self.mined = self._bytes(unknown), self._bytes(mined)
        self.safe = self._bytes(covered - unknown - mined)
        active = self._bytes(_nonzero(self._around(unknown), opened))
        budget.spend(10 * active.count(1))
        need_of = self._bytes(needs - guards)
        for count, spot in enumerate(places_of_ones(active), 1):
            self.conditions.append((self.unknown_around(spot), need_of[spot]))
            if not count % _CONDITIONS_PER_PAUSE:
                yield


def _nonzero(counts: int, spots: int) -> int:
    """Keep those of `spots` whose count, which is under 16, is not zero."""
    return (counts + spots * 15) >> 4 & spots
