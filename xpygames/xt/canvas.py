"""Drawing on windows and pixmaps."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache, partial

from Xlib import X
from Xlib.protocol import request
from Xlib.xobject.drawable import Drawable

from xpygames.xt.bitmap import Bitmap, Rectangle
from xpygames.xt.color import SOLID, Color
from xpygames.xt.connection import Connection
from xpygames.xt.drawing.colormap import Colormap
from xpygames.xt.fonts import Font
from xpygames.xt.server import packed
from xpygames.xt.text.glyphs import Glyphs

_RECTANGLES_PER_REQUEST = 2000
_GLYPHS_PER_ITEM = 254
_COORDINATE_LIMIT = 0x7FFF
_SHADES_IN_A_PALETTE = 3


class Canvas:
    """Draws rectangles and text on any window or pixmap, with one graphics context for all."""

    def __init__(self, connection: Connection, colormap: Colormap) -> None:
        self._connection = connection
        self._colormap = colormap
        self._gc = self._new_gc(connection.root)
        self._state: dict[int, int] = {}
        """The last value sent for each component of the graphics context."""
        self._glyphs_of = cache(partial(Glyphs, connection))
        self.has_blended = False
        """Whether it has drawn smooth text, which gets bolder if it is drawn over itself."""

    def _new_gc(self, drawable: Drawable) -> int:
        return drawable.create_gc(graphics_exposures=False, foreground=0).id

    def _change(self, gc: int, component: int, value: int) -> None:
        self._connection.send_packed(packed.change_gc(gc, component, value))

    def _use(self, component: int, value: int) -> None:
        if self._state.get(component) != value:
            self._state[component] = value
            self._change(self._gc, component, value)

    def new_pixmap(self, width: int, height: int) -> int:
        depth = self._connection.screen.root_depth
        return self._connection.root.create_pixmap(width, height, depth).id

    def free_pixmap(self, pixmap: int) -> None:
        self._connection.send(request.FreePixmap, pixmap=pixmap)
        self._connection.free_resource_id(pixmap)

    def upload(self, bitmap: Bitmap) -> int:
        """Put a bitmap on the server, as a pixmap of depth 1."""
        sheet = self._connection.root.create_pixmap(bitmap.width, bitmap.height, 1)
        pixmap, gc = sheet.id, self._new_gc(sheet)
        self._fill(pixmap, gc, [(0, 0, bitmap.width, bitmap.height)])
        self._change(gc, X.GCForeground, 1)
        self._fill(pixmap, gc, bitmap.rectangles())
        self._connection.send(request.FreeGC, gc=gc)
        return pixmap

    def fill(self, drawable: int, color: Color, rectangles: Sequence[Rectangle]) -> None:
        self._use(X.GCForeground, self._colormap.pixel(color))
        self._fill(drawable, self._gc, rectangles)

    def picture(
        self, drawable: int, bitmap: Bitmap, ink: Color, paper: Color, x: int, y: int
    ) -> None:
        """Paint a bitmap's ink. The soft edges of a smoothed one blend into `paper`."""
        steps = SOLID if self._colormap.is_computed else _SHADES_IN_A_PALETTE
        shades = [
            (paper.mix(ink, share / steps), runs)
            for coverage, runs in bitmap.shades(x, y).items()
            if (share := round(coverage * steps / SOLID))
        ]
        self._colormap.reserve(*(color for color, _ in shades))
        for color, runs in shades:
            self.fill(drawable, color, runs)

    def fill_stippled(
        self, drawable: int, color: Color, box: Rectangle, stipple: int, origin: tuple[int, int]
    ) -> None:
        """Paint `box` through copies of a pixmap of depth 1, one of which begins at `origin`."""
        self._use(X.GCStipple, stipple)
        self._use(X.GCTileStipXOrigin, origin[0] & 0xFFFF)
        self._use(X.GCTileStipYOrigin, origin[1] & 0xFFFF)
        self._use(X.GCFillStyle, X.FillStippled)
        self.fill(drawable, color, [box])
        self._use(X.GCFillStyle, X.FillSolid)

    def _fill(self, drawable: int, gc: int, rectangles: Sequence[Rectangle]) -> None:
        limit = _COORDINATE_LIMIT
        drawn = [
            (x, y, min(width, limit), min(height, limit))
            for x, y, width, height in rectangles
            if width > 0 and height > 0 and -limit <= x <= limit and -limit <= y <= limit
        ]
        for start in range(0, len(drawn), _RECTANGLES_PER_REQUEST):
            batch = drawn[start : start + _RECTANGLES_PER_REQUEST]
            self._connection.send_packed(packed.fill_rectangles(drawable, gc, batch))

    def copy(self, source: int, target: int, box: Rectangle) -> None:
        """Copy `box` from the source to the same place in the target."""
        self._connection.send_packed(packed.copy_area(source, target, self._gc, box))

    def frame(self, drawable: int, color: Color, box: Rectangle, thickness: int) -> None:
        """Draw the edge of `box`, on its inside."""
        x, y, width, height = box
        thickness = min(thickness, width, height)
        sides = [
            (x, y, width, thickness),
            (x, y + height - thickness, width, thickness),
            (x, y, thickness, height),
            (x + width - thickness, y, thickness, height),
        ]
        self.fill(drawable, color, sides)

    def text(self, drawable: int, color: Color, font: Font, x: int, y: int, text: str) -> None:
        """Draw one line, with its baseline at `y`."""
        for start in range(0, len(text), _GLYPHS_PER_ITEM):
            if max(x, abs(y)) > _COORDINATE_LIMIT:
                return
            piece = text[start : start + _GLYPHS_PER_ITEM]
            for run_font, run in font.runs(piece):
                if abs(x) <= _COORDINATE_LIMIT:
                    self._text_piece(drawable, color, run_font, x, y, run)
                x += run_font.width(run)

    def _text_piece(
        self, drawable: int, color: Color, font: Font, x: int, y: int, text: str
    ) -> None:
        if font.is_outline and not self._colormap.is_computed:
            # RENDER blends in a few colours of its own, and spoils any other ground.
            self.fill(drawable, color, font.rectangles(text, x, y))
        elif font.is_outline:
            self.has_blended = True
            font.blend(drawable, color, x, y, text)
        elif font.scale > 1:
            self.fill(drawable, color, self._glyphs_of(font).rectangles(text, x, y))
        else:
            self._use(X.GCForeground, self._colormap.pixel(color))
            self._use(X.GCFont, font.id)
            self._connection.send_packed(font.text_request(drawable, self._gc, x, y, text))
