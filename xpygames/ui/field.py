"""The field of cells that the mine games share: from what a cell shows to its pixels."""

from collections.abc import Callable, Hashable
from typing import NamedTuple, cast

from xpygames.messages import FatalError
from xpygames.ui.cellshape import LARGE_SET, SMALL_SET, CellShape
from xpygames.ui.palette import Ground, MineCell, Palette
from xpygames.xaw.grid import Cell, Grid
from xpygames.xt.bitmap import Bitmap, Rectangle
from xpygames.xt.color import Color
from xpygames.xt.core import Core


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


class Field(Grid):
    """The cells of a mine game. `face_of` says what each shows."""

    cell_class = MineCell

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
        self._magnify = app.scaled(1) if not is_exact or "magnify" in app.chosen else 1

    def tile(self, index: int, cell: Cell) -> int:
        face = self._face_of(index)
        palette = cast(MineCell, cell).palette
        key = (face, None if cell is self.plain else palette.key)
        return self._tiles.get(key) or self._tiles.setdefault(key, self._paint(face, palette))

    def forget_tiles(self) -> None:
        for pixmap in self._tiles.values():
            self.app.canvas.free_pixmap(pixmap)
        self._tiles.clear()

    def _picture_size(self) -> int:
        size = self.cell_size
        wanted = (LARGE_SET if size >= LARGE_SET * self._magnify else SMALL_SET) * self._magnify
        if size > self.nominal_size:
            return max(wanted, size // LARGE_SET * LARGE_SET)
        return wanted

    def _bitmap(self, name: str, side: int) -> Bitmap:
        try:
            return self.app.bitmap(f"{side}/{name}.xbm")
        except ValueError:
            raise FatalError(f"{side}/{name}.xbm is no XBM file: check bitmapFilePath") from None

    def _paint(self, face: Face, palette: Palette) -> int:
        canvas, size = self.app.canvas, self.cell_size
        pixmap = canvas.new_pixmap(size, size)
        whole = (0, 0, size, size)
        picture_size = self._picture_size()
        shape = CellShape(size, picture_size)
        edge, side, scale = shape.bevel, shape.picture_set, shape.scale
        canvas.fill(pixmap, palette.grounds[face.ground], [whole])
        backdrop = palette.pixmap if face.ground in palette.tiled else None
        if backdrop:
            backdrop.fill(pixmap, whole)

        def draw(name: str, runs: list[Rectangle]) -> None:
            if backdrop:
                canvas.fill(pixmap, palette.grounds[face.ground], _widened(runs, scale))
            inked.append((palette.ink(name, face.ground), runs))

        inked: list[tuple[Color, list[Rectangle]]] = []
        if face.ground is Ground.COVERED:
            canvas.frame(pixmap, palette.shadow, whole, edge)
            canvas.fill(pixmap, palette.light, shape.top_and_left)
        elif face.ground is Ground.SUNKEN:
            canvas.fill(pixmap, palette.shadow, shape.top_and_left)
        elif face.ground is Ground.PLAYER and palette.marks_player_by_frame:
            canvas.frame(pixmap, palette.frame, whole, edge)
        elif face.ground is Ground.POINTED:
            canvas.frame(pixmap, palette.ink("frame", face.ground), whole, max(1, edge))
        if face.is_lit:
            canvas.fill(pixmap, palette.ink("frame", face.ground), _corners(size))
        if face.has_cursor:
            canvas.frame(pixmap, palette.ink("cursor", face.ground), whole, shape.cursor)
        for picture in face.pictures:
            bitmap = self._bitmap(picture, side)
            x, y = ((size - length * scale) // 2 for length in (bitmap.width, bitmap.height))
            draw(picture, bitmap.rectangles(x, y, scale))
        if face.percent is not None:
            margin = max(edge, edge + (size - picture_size) // 4)
            length = -(-face.percent * (size - 2 * margin) // 100)
            draw("odds", [(margin, size - margin - edge, length, edge)])
            if not face.pictures:
                draw("odds", self._digits(face.percent, side, scale))
        # The inks come last, so that no picture's halo covers another picture.
        for ink, runs in inked:
            canvas.fill(pixmap, ink, runs)
        return pixmap

    def _digits(self, percent: int, side: int, scale: int) -> list[Rectangle]:
        """Side by side and centred, with a percent sign if there is room."""
        names = ["hundred"] if percent == 100 else [f"small{digit}" for digit in str(percent)]
        runs: list[Rectangle] = []
        gap, end = side // SMALL_SET * scale, 0
        for name in [*names, "percent"]:
            glyph = self._bitmap(name, side).rectangles(0, 0, scale)
            shift = end - min((x for x, *_ in glyph), default=0)
            right = shift + max((x + width for x, _, width, _ in glyph), default=0)
            if name != "percent" or right <= self.cell_size - 4 * gap:
                runs += [(x + shift, y, width, height) for x, y, width, height in glyph]
                end = right + gap
        left, top = (self.cell_size - end + gap) // 2, (self.cell_size - side * scale) // 2 - gap
        return [(x + left, y + top, width, height) for x, y, width, height in runs]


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
