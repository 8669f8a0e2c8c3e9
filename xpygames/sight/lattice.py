"""Finding the field of cells in a picture of a window."""

from __future__ import annotations

from bisect import bisect
from collections.abc import Callable, Iterable
from functools import cache
from typing import NamedTuple

from xpygames.pixels import Area, cut
from xpygames.rules.grid import Grid
from xpygames.sight.lines import FEWEST_CELLS, SMALLEST_PITCH, Lines
from xpygames.sight.looks import NEARLY_ALIKE, Look, look_of, unlikeness
from xpygames.sight.picture import Picture, transposed

_MOST_OBLONG = 1.7
_PITCHES_TRIED = 3
_COST_OF_A_HOLE = 4
"""In the block of framed cells, how many of them a cell without a frame outweighs."""
_CELLS_FOR_A_MISFIT = 2
"""How many frames or signs a line needs for each blank in it that touches a covered cell."""


class Lattice(NamedTuple):
    """Where the cells of a field lie in a picture."""

    lefts: tuple[int, ...]
    tops: tuple[int, ...]
    width: int
    """Of a tile, which is a cell with its share of the lines and gaps around it."""
    height: int
    inside: Area
    """The part of a tile that is free of lines and bevels."""

    @property
    def grid(self) -> Grid:
        return Grid(len(self.tops), len(self.lefts))

    @property
    def box(self) -> Area:
        x, y = self.lefts[0], self.tops[0]
        return Area(x, y, self.lefts[-1] + self.width - x, self.tops[-1] + self.height - y)

    def tile_box(self, cell: int) -> Area:
        row, column = divmod(cell, len(self.lefts))
        return Area(self.lefts[column], self.tops[row], self.width, self.height)

    def centre(self, cell: int) -> tuple[int, int]:
        x, y, width, height = self.tile_box(cell)
        return x + width // 2, y + height // 2

    def cell_at(self, x: int, y: int) -> int | None:
        if not self.box.holds(Area(x, y, 1, 1)):
            return None
        return self.grid.cell_at(bisect(self.tops, y) - 1, bisect(self.lefts, x) - 1)

    def moved(self, right: int, down: int) -> Lattice:
        lefts, tops = (x + right for x in self.lefts), (y + down for y in self.tops)
        return self._replace(lefts=tuple(lefts), tops=tuple(tops))


class _Square(NamedTuple):
    """A place where a cell may be."""

    is_framed: bool
    look: Look


def find_lattice(picture: Picture) -> Lattice | None:
    """The largest block of equal, roughly square cells, if there is one."""
    if min(picture.width, picture.height) < FEWEST_CELLS * SMALLEST_PITCH:
        return None
    grey = picture.grey()
    across = Lines(grey, picture.width)
    down = Lines(transposed(grey, picture.width), picture.height)
    least = 0
    for _ in range(_PITCHES_TRIED):  # where lines are few, the strokes of digits may repeat more
        across.try_pitch(least)
        down.try_pitch(least)
        smaller, larger = sorted((across.pitch, down.pitch))
        if not smaller:
            break
        if larger <= _MOST_OBLONG * smaller and (lattice := _lattice_on(picture, across, down)):
            return _aligned(lattice, picture, grey)
        least = smaller * 4 // 3
    return None


def _lattice_on(picture: Picture, across: Lines, down: Lines) -> Lattice | None:
    if not (across.starts and down.starts):
        return None
    width, height = across.pitch, down.pitch
    is_framed = [
        [
            across.has_both_sides(x, y + height // 2) and down.has_both_sides(y, x + width // 2)
            for x in across.starts
        ]
        for y in down.starts
    ]
    rows, columns = framed_block(is_framed)
    if len(rows) * len(columns) < 2:
        return None
    inside = Area(across.rim, down.rim, width - 2 * across.rim, height - 2 * down.rim)

    look_of_tile = cache(look_of)

    def square(row: int, column: int) -> _Square:
        tile = picture.cut(Area(across.starts[column], down.starts[row], width, height))
        return _Square(is_framed[row][column], look_of_tile(tile, inside))

    # Open cells need not have lines between them.
    before = None
    while before != (rows, columns):
        before = rows, columns
        rows = _widened(rows, len(down.starts), columns, square)
        columns = _widened(columns, len(across.starts), rows, lambda x, y: square(y, x))
    if min(len(rows), len(columns)) < FEWEST_CELLS:
        return None
    lefts, tops = (across.starts[x] for x in columns), (down.starts[y] for y in rows)
    return Lattice(tuple(lefts), tuple(tops), width, height, inside)


def _aligned(lattice: Lattice, picture: Picture, grey: bytes) -> Lattice:
    """Move by a pixel if more tiles are then equal: they had a line of their neighbours."""
    whole = Area(0, 0, picture.width, picture.height)

    def kinds(each: Lattice) -> int:
        return len({cut(grey, whole.width, each.tile_box(cell)) for cell in range(each.grid.size)})

    for right, down in ((1, 0), (0, 1)):
        moved = (lattice.moved(right * step, down * step) for step in (0, -1, 1))
        best = min((each for each in moved if whole.holds(each.box)), key=kinds)
        before = lattice.inside.moved(lattice.box.x - best.box.x, lattice.box.y - best.box.y)
        lattice = best._replace(inside=best.inside.within(before))
    return lattice


def framed_block(is_framed: list[list[bool]]) -> tuple[range, range]:
    """The rows and columns of the best rectangle of framed cells."""
    worth = [[1 if each else -_COST_OF_A_HOLE for each in row] for row in is_framed]
    best, block = 0, (range(0), range(0))
    for top in range(len(worth)):
        if top and is_framed[top] == is_framed[top - 1]:
            continue  # no block is best that begins between two equal rows
        sums = [0] * len(worth[0])
        for bottom in range(top, len(worth)):
            sums = [total + each for total, each in zip(sums, worth[bottom], strict=True)]
            total, columns = _best_stretch(sums)
            if total > best:
                best, block = total, (range(top, bottom + 1), columns)
    return block


def _best_stretch(values: Iterable[int]) -> tuple[int, range]:
    best, stretch, total, start = 0, range(0), 0, 0
    for at, value in enumerate(values):
        if total <= 0:
            total, start = 0, at
        if (total := total + value) > best:
            best, stretch = total, range(start, at + 1)
    return best, stretch


def _widened(
    lines: range, count: int, along: range, square: Callable[[int, int], _Square]
) -> range:
    """Add the rows (or columns) at both ends that hold cells and nothing else."""
    ends = []
    for end, step in ((lines[0], -1), (lines[-1], 1)):
        line = end
        while 0 <= (line := line + step) < count:
            if not _may_be_cells([(square(line - step, n), square(line, n)) for n in along]):
                break
            if any(square(line, n).is_framed or square(line, n).look.shape for n in along):
                end = line
        ends.append(end)
    return range(ends[0], ends[1] + 1)


def _may_be_cells(pairs: list[tuple[_Square, _Square]]) -> bool:
    """Whether a line of squares can belong to the field. Each pair is a cell and the next square.

    A flag holds up an opening, so a few open blanks may touch cells that are not open.
    """
    misfits = [other for cell, other in pairs if not _may_follow(cell, other)]
    framed = sum(other.is_framed for _, other in pairs)
    filled = sum(other.is_framed or bool(other.look.shape) for _, other in pairs)
    return (
        all(other.look.is_tidy for other in misfits)
        and len(misfits) <= framed
        and len(misfits) * _CELLS_FOR_A_MISFIT <= filled
    )


def _may_follow(cell: _Square, other: _Square) -> bool:
    """Whether the square next to a cell can be one too, rather than a margin or a caption."""
    if other.is_framed or other.look.shape:
        return other.is_framed or other.look.is_tidy
    # This would be an open blank cell, which touches only open ones.
    compared = None if cell.is_framed and not cell.look.shape else 3
    unlike = unlikeness(cell.look.surround[:compared], other.look.surround[:compared])
    return other.look.is_tidy and unlike <= NEARLY_ALIKE
