"""The field of cells that the mine games share: from what a cell shows to its pixels."""

from collections.abc import Callable, Hashable
from typing import NamedTuple, cast

from xpygames.messages import FatalError
from xpygames.ui.cellshape import SMALL_SET, CellShape
from xpygames.ui.palette import Ground, MineCell, Palette
from xpygames.xaw.cellgrid import Cell, CellGrid
from xpygames.xt.bitmap import Bitmap, Rectangle
from xpygames.xt.core import Core
from xpygames.xt.events import MOTION_MASK

_Placed = tuple[Bitmap, int, int]
"""A picture, and its corner in the cell."""

USUAL_CELL = 24
_ROOM_FOR_THE_REST = 220  # the controls, the window's frame and the desktop's panel


class Face(NamedTuple):
    """What a cell shows."""

    ground: Ground
    pictures: tuple[str, ...] = ()
    has_cursor: bool = False
    is_lit: bool = False
    percent: int | None = None
    """The chance of a mine: a bar, and digits too if there is no picture."""


BLANK = Face(Ground.COVERED)
"""A covered cell without a mark."""


class Field(CellGrid):
    """The cells of a mine game. `face_of` says what each shows."""

    cell_class = MineCell
    hears_motion = False
    """Whether its window asks for the pointer's moves, which the cells pass up to it."""

    def __init__(
        self,
        parent: Core,
        rows: int,
        columns: int,
        cell_size: int,
        is_exact: bool,
        face_of: Callable[[int], Face],
    ) -> None:
        super().__init__(parent, "cell", rows, columns, cell_size, is_exact)
        self._face_of = face_of
        self._tiles: dict[tuple[Face, Hashable], int] = {}
        # A cell size in real pixels keeps the plain pictures, unless the user magnifies them too.
        app = self.app
        self._magnify = app.magnify if not is_exact or "magnify" in app.chosen else 1

    def opening_size(self, rows: int, columns: int) -> int:
        """A look's large cells give way to the usual ones, where they would crowd the screen."""
        size, app = super().opening_size(rows, columns), self.app
        width, height = self._size_of(rows, columns, size)
        screen = app.connection.screen
        spare = min(screen.width_in_pixels - width, screen.height_in_pixels - height)
        has_room = spare >= app.scaled(_ROOM_FOR_THE_REST)
        return size if has_room or self._is_exact else min(size, app.scaled(USUAL_CELL))

    def event_mask(self) -> int:
        return super().event_mask() | (MOTION_MASK if self.hears_motion else 0)

    def tile(self, index: int, cell: Cell) -> int:
        face = self._face_of(index)
        palette = cast(MineCell, cell).palette
        key = (face, None if cell is self.plain else palette.key)
        return self._tiles.get(key) or self._tiles.setdefault(key, self._paint(face, palette))

    def forget_tiles(self) -> None:
        for pixmap in self._tiles.values():
            self.app.canvas.free_pixmap(pixmap)
        self._tiles.clear()

    def _bitmap(self, path: str) -> Bitmap:
        try:
            return self.app.bitmap(path)
        except ValueError:
            raise FatalError(f"{path} is no XBM file: check bitmapFilePath") from None

    def _paint(self, face: Face, palette: Palette) -> int:
        canvas, size = self.app.canvas, self.cell_size
        pixmap = canvas.new_pixmap(size, size)
        whole = (0, 0, size, size)
        # A look's large cells count as grown ones, whose pictures are smooth and have a margin.
        usual = self.nominal_size if self._is_exact else self.app.scaled(USUAL_CELL)
        shape = CellShape.fitting(size, min(usual, self.nominal_size), self._magnify)
        edge, ground = shape.bevel, palette.grounds[face.ground]
        canvas.fill(pixmap, ground, [whole])
        backdrop = palette.pixmap if face.ground in palette.tiled else None
        if backdrop:
            backdrop.fill(pixmap, whole)
        if face.ground in (Ground.COVERED, Ground.SAFE, Ground.MINED):
            canvas.frame(pixmap, palette.shadow, whole, edge)
            canvas.fill(pixmap, palette.light, shape.top_and_left)
        elif face.ground is Ground.SUNKEN:
            canvas.fill(pixmap, palette.shadow, shape.top_and_left)
        elif face.ground is Ground.PLAYER and palette.marks_player_by_frame:
            canvas.frame(pixmap, palette.frame, whole, edge)
        elif face.ground in (Ground.POINTED, Ground.ALERT):
            canvas.frame(pixmap, palette.ink("frame", face.ground), whole, max(1, edge))
        if face.is_lit:
            canvas.fill(pixmap, palette.ink("frame", face.ground), _corners(size))
        if face.has_cursor:
            canvas.frame(pixmap, palette.ink("cursor", face.ground), whole, shape.cursor)
        pictures = self._pictures(face, shape)
        # The halos come first, so that none covers another picture.
        for _, (bitmap, x, y) in pictures if backdrop else ():
            canvas.fill(pixmap, ground, _widened(bitmap.rectangles(x, y), shape.halo))
        for name, (bitmap, x, y) in pictures:
            canvas.picture(pixmap, bitmap, palette.ink(name, face.ground), ground, x, y)
        return pixmap

    def _pictures(self, face: Face, shape: CellShape) -> list[tuple[str, _Placed]]:
        """Each with the name of its ink."""
        size, edge, pictures = shape.size, shape.bevel, []
        for name in face.pictures:
            bitmap = shape.picture(name, self._bitmap)
            x, y = ((size - length) // 2 for length in (bitmap.width, bitmap.height))
            pictures.append((name, (bitmap, x, y)))
        if face.percent is not None:
            margin = max(edge, edge + (size - shape.picture_size) // 4)
            length = max(0, -(-face.percent * (size - 2 * margin) // 100))
            bar = Bitmap("bar", length, edge, ((1 << length) - 1,) * edge)
            pictures.append(("odds", (bar, margin, size - margin - edge)))
            if not face.pictures:
                pictures += [("odds", digit) for digit in self._digits(face.percent, shape)]
        return pictures

    def _digits(self, percent: int, shape: CellShape) -> list[_Placed]:
        """Side by side and centred, with a percent sign if there is room."""
        names = ["hundred"] if percent == 100 else [f"small{digit}" for digit in str(percent)]
        glyphs: list[tuple[Bitmap, int]] = []
        gap, end = max(1, shape.picture_size // SMALL_SET), 0
        for name in [*names, "percent"]:
            glyph = shape.picture(name, self._bitmap)
            runs = glyph.rectangles()
            shift = end - min((x for x, *_ in runs), default=0)
            right = shift + max((x + width for x, _, width, _ in runs), default=0)
            if name != "percent" or right <= shape.size - 4 * max(gap, shape.bevel):
                glyphs.append((glyph, shift))
                end = right + gap
        left, top = (shape.size - end + gap) // 2, (shape.size - shape.picture_size) // 2 - gap
        return [(glyph, left + shift, top) for glyph, shift in glyphs]


def _widened(runs: list[Rectangle], by: int) -> list[Rectangle]:
    """A halo: in the plain ground's colour, it keeps a picture readable on any pixmap."""
    return [(x - by, y - by, w + 2 * by, h + 2 * by) for x, y, w, h in runs if w and h]


def _corners(size: int) -> list[Rectangle]:
    """Four brackets, so that a lit number differs by more than its colour."""
    arm, thickness = max(1, size // 4), max(1, size // 12)
    return [
        (x, y, width, height)
        for width, height in ((arm, thickness), (thickness, arm))
        for x in (0, size - width)
        for y in (0, size - height)
    ]
