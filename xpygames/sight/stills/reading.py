"""From a picture file to what its cells show."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice, product
from math import ceil, dist, sqrt

from PIL import Image

from xpygames.rules.board import MINE
from xpygames.rules.grid import Grid
from xpygames.rules.sweep import COVERED
from xpygames.sight.lines import FEWEST_CELLS, SMALLEST_PITCH
from xpygames.sight.stills.decoding import decode
from xpygames.sight.stills.meanings import Meanings
from xpygames.sight.stills.rulings import fit_rulings, likely_rulings
from xpygames.sight.stills.signs import find_signs
from xpygames.sight.stills.squares import Sheet

_PIXELS_SEARCHED = 2_200_000
"""A larger picture is searched for its field at a fraction of its size."""
_MOST_CELLS = 5_000
_FIELDS_TRIED = 4
_MOST_DOUBTS = 0.15
"""As a share of the cells."""


def read_picture(data: bytes) -> tuple[Grid, bytes, frozenset[int]]:
    """Give the grid, the values of Sweep.shown and the cells in doubt, or raise ValueError."""
    causes: list[str] = []
    for sheet, rows, columns in islice(_fields(decode(data).convert("YCbCr")), _FIELDS_TRIED):
        grid = Grid(len(rows), len(columns))
        squares = [sheet.square(place) for place in product(rows, columns)]
        signs = find_signs(squares, max(sheet.across.rim, sheet.down.rim), sheet.down.pitch)
        field = f"the field of {grid.columns} by {grid.rows} cells"
        if signs is None or (causes and not signs):  # bare squares are no better than a bad field
            causes.append(f"{field} cannot be read")
            continue
        meanings = Meanings(grid, [square.surround for square in squares], signs)
        is_possible, values = meanings.read(), meanings.values
        doubts = frozenset(range(grid.size)).difference(values)
        if MINE in values.values():
            causes.append(f"{field} shows mines, so its game is over")
        elif not is_possible:
            causes.append(f"no layout of mines fits what was read in {field}: is it cut off?")
        elif len(doubts) > _MOST_DOUBTS * grid.size:
            causes.append(f"{len(doubts)} cells cannot be read in {field}")
        elif _has_doubtful_side(grid, doubts):
            causes.append(f"it is unclear where {field} ends")
        else:
            return grid, bytes(values.get(cell, COVERED) for cell in range(grid.size)), doubts
    raise ValueError(causes[0] if causes else "no minefield was found in the picture")


def _has_doubtful_side(grid: Grid, doubts: frozenset[int]) -> bool:
    """Say whether an outermost line is so hard to read that it may be a caption."""
    cells, columns = range(grid.size), grid.columns
    sides = cells[:columns], cells[-columns:], cells[::columns], cells[columns - 1 :: columns]
    return any(len(doubts.intersection(side)) > max(2, len(side) / 4) for side in sides)


def _fields(image: Image.Image) -> Iterator[tuple[Sheet, range, range]]:
    """Suggest where the field is, the likeliest first."""
    grey = image.getchannel(0)
    least = ceil(sqrt(image.width * image.height / _PIXELS_SEARCHED))
    tried: list[tuple[float, ...]] = []
    for factor in least, 2 * least:  # large cells have soft edges
        if min(image.size) < factor * FEWEST_CELLS * SMALLEST_PITCH:
            return
        for across, down, (left, top, right, bottom) in likely_rulings(grey.reduce(factor)):
            box = (
                left * factor,
                top * factor,
                min(right * factor, grey.width),
                min(bottom * factor, grey.height),
            )
            if (right - left) / across.pitch * (bottom - top) / down.pitch > _MOST_CELLS:
                continue
            sheet = Sheet(image, across.scaled(factor), down.scaled(factor))
            x, y = sheet.across.at, sheet.down.at
            cell = x(0), y(0), x(1), y(1)
            if any(dist(cell, other) < 1 for other in tried):
                continue
            tried.append(cell)
            if not (found := sheet.field_near(box)):
                continue
            # Frames and counters have pulled at the first measure.
            rows, columns = found
            box = (
                max(0, round(x(columns.start + 0.4))),
                max(0, round(y(rows.start + 0.4))),
                round(x(columns.stop - 0.4)),
                round(y(rows.stop - 0.4)),
            )
            if rulings := fit_rulings(grey, box, sheet.across.pitch, sheet.down.pitch):
                better = Sheet(image, *rulings)
                if again := better.field_near(box):
                    sheet, found = better, again
            yield sheet, *found
