"""Sets of cells as the bits of one integer, so that a step treats the whole field at once."""

from collections.abc import Iterable, Iterator

from xpygames.rules.grid import Grid


def places_in(bits: int) -> Iterator[int]:
    """List the places of the set bits, from the highest."""
    while bits:
        place = bits.bit_length() - 1
        bits ^= 1 << place
        yield place


class BitField:
    """The cells of a grid as bits. A spare column keeps a shift from wrapping into the next row."""

    def __init__(self, grid: Grid) -> None:
        self._columns = grid.columns
        self._width = grid.columns + 1
        self.everything = self.bits_of(range(grid.size))

    def bits_of(self, cells: Iterable[int]) -> int:
        return sum(1 << cell + cell // self._columns for cell in cells)

    def cells_of(self, bits: int) -> frozenset[int]:
        return frozenset(place - place // self._width for place in places_in(bits))

    def around(self, bits: int) -> int:
        """Find these cells and all their neighbours."""
        row = bits | bits << 1 | bits >> 1
        return (row | row << self._width | row >> self._width) & self.everything
