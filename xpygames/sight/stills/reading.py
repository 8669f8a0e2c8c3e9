"""From a picture file to what its cells show."""

from __future__ import annotations

from xpygames.rules.board import MINE
from xpygames.rules.grid import Grid
from xpygames.rules.sweep import FATAL
from xpygames.sight.fieldreader import FieldReader, UnsureError
from xpygames.sight.lattice import find_lattice
from xpygames.sight.looks import Look, look_of
from xpygames.sight.picture import Picture
from xpygames.sight.stills.decoding import decode
from xpygames.solvers.search import finish


def read_picture(data: bytes) -> tuple[Grid, bytes, frozenset[int]]:
    """Give the grid, the values of Sweep.shown and the cells in doubt, or raise ValueError."""
    image = decode(data)
    red, green, blue = (band.tobytes() for band in image.split())
    picture = Picture((red, green, blue), image.width)
    if not (lattice := find_lattice(picture)):
        raise ValueError("no minefield was found in the picture")
    grid, width, inside = lattice.grid, lattice.width, lattice.inside
    tiles = [b"".join(picture.cut(lattice.tile_box(cell)).planes) for cell in range(grid.size)]
    size = width * lattice.height

    def look(tile: bytes) -> Look:
        return look_of(Picture((tile[:size], tile[size:-size], tile[-size:]), width), inside)

    try:
        shown = finish(FieldReader(grid, look).read(tiles))
    except UnsureError as problem:
        row, column = grid.place_of(problem.cell)
        raise ValueError(f"the cell in row {row}, column {column} cannot be read") from None
    if MINE in shown or FATAL in shown:
        raise ValueError("the picture shows mines, so its game is over")
    return grid, shown, frozenset()
