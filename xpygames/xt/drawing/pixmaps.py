"""Pixmaps for backgrounds and borders: from a bitmap, a gradient or an XPM file.

This is imported only when a resource line names one, or a widget is insensitive.
"""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Collection, Sequence
from functools import cache, cached_property
from itertools import chain

from Xlib import X
from Xlib.protocol import request

from xpygames.files import expand_home, in_home, packaged, read_limited
from xpygames.messages import excerpt
from xpygames.xt import bitmap
from xpygames.xt.bitmap import Bitmap, Rectangle
from xpygames.xt.canvas import Canvas
from xpygames.xt.color import BLACK, WHITE, Color
from xpygames.xt.connection import Connection
from xpygames.xt.drawing import xpm
from xpygames.xt.drawing.colormap import Colormap
from xpygames.xt.drawing.pixmapname import PixmapName, parse_pixmap_name
from xpygames.xt.scale import scaled, source_pixels

_GRADIENT_LENGTH = 50
_BYTES_PER_REQUEST = 200_000


class Pixmap:
    """A picture in colour, which is repeated to fill a background or a border."""

    def __init__(
        self,
        pixmaps: Pixmaps,
        name: str,
        colors: Sequence[Color],
        rows: Sequence[Sequence[int]],
        clear: Collection[int] = (),
    ) -> None:
        """`rows` hold indexes into `colors`. Those in `clear` are transparent."""
        self._pixmaps = pixmaps
        self.name = name
        self.colors = colors
        self.rows = rows
        self.clear = clear
        self._backed: dict[Color, Pixmap] = {}
        self.width, self.height = len(rows[0]), len(rows)

    def __str__(self) -> str:
        return self.name

    def __mul__(self, scale: float) -> Pixmap:
        """Enlarge the picture, as the resource magnify does to the program's own sizes."""
        if min(self.width, self.height) > 1:  # a fraction would make a pattern's lines uneven
            scale = scaled(1, scale)
        return self if scale == 1 else self._pixmaps.magnified(self, scale)

    def over(self, ground: Color) -> Pixmap:
        """Return this picture with its transparent parts filled with `ground`."""
        if self.clear and ground not in self._backed:
            colors = [ground if i in self.clear else each for i, each in enumerate(self.colors)]
            self._backed[ground] = Pixmap(self._pixmaps, self.name, colors, self.rows)
        return self._backed.get(ground, self)

    @cached_property
    def outline(self) -> list[Rectangle]:
        """The parts that are not transparent."""
        return self.stencil([i not in self.clear for i in range(len(self.colors))]).rectangles()

    def stencil(self, shown: Sequence[bool]) -> Bitmap:
        """A bitmap of the pixels whose colour has a true value at its index in `shown`."""
        digits = [str(int(each)) for each in shown]
        bits = (int("".join(digits[index] for index in reversed(row)), 2) for row in self.rows)
        return Bitmap(self.name, self.width, self.height, tuple(bits))

    @cached_property
    def average(self) -> Color:
        """The colour that it seems to have from afar."""
        counts, area = Counter(chain.from_iterable(self.rows)), self.width * self.height
        sums = (sum(self.colors[i][part] * n for i, n in counts.items()) for part in range(3))
        return Color(*(total // area for total in sums))

    def hides(self, ink: Color) -> bool:
        """Whether text in this colour is hard to read on some part of it."""
        return not all(map(ink.is_readable_on, self.colors))

    @cached_property
    def id(self) -> int:
        """The pixmap on the server."""
        pixmaps, info = self._pixmaps, self._pixmaps.connection.info
        depth = pixmaps.connection.screen.root_depth
        layout = next(each for each in info.pixmap_formats if each.depth == depth)
        size, is_big = layout.bits_per_pixel // 8, info.image_byte_order == X.MSBFirst
        pixmaps.colormap.reserve(*self.colors)
        pixels = [
            pixmaps.colormap.pixel(color).to_bytes(size, "big" if is_big else "little")
            for color in self.colors
        ]
        padding = bytes(-self.width * size % (layout.scanline_pad // 8))
        lines = [b"".join(map(pixels.__getitem__, row)) + padding for row in self.rows]
        pixmap = pixmaps.canvas.new_pixmap(self.width, self.height)
        fixed = {"format": X.ZPixmap, "depth": depth, "left_pad": 0, "dst_x": 0}
        step = max(1, _BYTES_PER_REQUEST // len(lines[0]))
        for top in range(0, self.height, step):
            band = lines[top : top + step]
            pixmaps.connection.send(
                request.PutImage,
                drawable=pixmap,
                gc=pixmaps.gc,
                width=self.width,
                height=len(band),
                dst_y=top,
                data=b"".join(band),
                **fixed,
            )
        return pixmap

    def fill(self, drawable: int, box: Rectangle, origin: tuple[int, int] = (0, 0)) -> None:
        """Cover `box` with copies, of which one has its corner at `origin`."""
        connection, gc = self._pixmaps.connection, self._pixmaps.gc
        tiling = {"tile": self.id, "tile_stipple_x_origin": origin[0] % self.width}
        tiling["tile_stipple_y_origin"] = origin[1] % self.height
        connection.send(request.ChangeGC, gc=gc, attrs=tiling)
        connection.send(request.PolyFillRectangle, drawable=drawable, gc=gc, rectangles=[box])


class Pixmaps:
    """A program's pixmaps, each made once."""

    def __init__(
        self, connection: Connection, colormap: Colormap, canvas: Canvas, search_path: str
    ) -> None:
        """`search_path` has the user's folders for picture files, with colons between them."""
        self.connection = connection
        self.colormap = colormap
        self.canvas = canvas
        self._search_path = search_path
        self.gc = connection.root.create_gc(fill_style=X.FillTiled).id
        self.named = cache(self._named)
        self.magnified = cache(self._magnified)
        self.stipple = cache(self._stipple)

    def _named(self, text: str) -> Pixmap:
        """Load the pixmap that a resource names. Raises ValueError with the cause."""
        if self.connection.screen.root_depth < 8:
            raise ValueError("the screen has fewer than 256 colours")
        name = parse_pixmap_name(text)
        make = {"bitmap": self._from_bitmap, "gradient": self._gradient, "xpm": self._from_xpm}
        return make[name.kind](text, name)

    def _magnified(self, pixmap: Pixmap, scale: float) -> Pixmap:
        columns = source_pixels(pixmap.width, scale)
        wide = [[row[old] for old in columns] for row in pixmap.rows]
        rows = [wide[old] for old in source_pixels(pixmap.height, scale)]
        return Pixmap(self, pixmap.name, pixmap.colors, rows, pixmap.clear)

    def _stipple(self, foreground: Color, background: Color) -> Pixmap:
        """Make the chequered border of an insensitive widget."""
        return Pixmap(self, "", (background, foreground), [[0, 1], [1, 0]])

    def _color(self, name: str) -> Color:
        try:
            return self.colormap.parse(name)
        except ValueError:
            raise ValueError(f'colour "{excerpt(name)}" is not defined') from None

    def _colors(self, name: PixmapName, **defaults: Color) -> list[Color]:
        given = name.arguments
        return [self._color(given[key]) if key in given else defaults[key] for key in defaults]

    def _read(self, name: str, folder: str, limit: int) -> str:
        """Look along Xaw's path, with our bitmapFilePath and our own bitmaps ahead of X's."""
        folders = [*bitmap.folders_of(self._search_path), in_home(folder), packaged("bitmaps")]
        folders += [f"/usr/include/X11/{folder}", f"/usr/share/{folder}", ""]
        name = expand_home(name)
        for place in [""] if name.startswith(("/", "./", "../")) else folders:
            try:
                return read_limited(os.path.join(place, name), limit).decode("latin-1")
            except (FileNotFoundError, NotADirectoryError, IsADirectoryError):
                continue
            except OSError as problem:
                raise ValueError(problem.strerror) from None
        raise ValueError("there is no such file")

    def _from_bitmap(self, text: str, name: PixmapName) -> Pixmap:
        colors = self._colors(name, background=WHITE, foreground=BLACK)
        content = self._read(name.name, "bitmaps", bitmap.SIZE_LIMIT)
        try:
            picture = bitmap.parse_xbm(name.name, content)
        except ValueError:
            raise ValueError(f"it is no XBM file of up to {bitmap.SIDE_LIMIT} a side") from None
        rows = [bytes(bits >> x & 1 for x in range(picture.width)) for bits in picture.rows]
        return Pixmap(self, text, colors, rows)

    def _gradient(self, text: str, name: PixmapName) -> Pixmap:
        direction = name.name.lower()
        if direction not in ("vertical", "horizontal"):
            raise ValueError("a gradient is vertical or horizontal")
        length = name.number("dimension", _GRADIENT_LENGTH)
        steps = min(name.number("steps", length), length)
        start, end = self._colors(name, start=WHITE, end=BLACK)
        shades = _shades(start, end, length, steps)
        indexes = {color: index for index, color in enumerate(dict.fromkeys(shades))}
        line = [indexes[color] for color in shades]
        rows = [[index] for index in line] if direction == "vertical" else [line]
        return Pixmap(self, text, list(indexes), rows)

    def _from_xpm(self, text: str, name: PixmapName) -> Pixmap:
        names, rows = xpm.parse_xpm(self._read(name.name, "pixmaps", xpm.SIZE_LIMIT))
        for each in set(names) - {"none"}:
            self.colormap.ask_for_name(each)
        colors = [BLACK if each == "none" else self._color(each) for each in names]
        clear = {index for index, each in enumerate(names) if each == "none"}
        return Pixmap(self, text, colors, rows, clear)


def _shades(start: Color, end: Color, length: int, steps: int) -> list[Color]:
    """A gradient's colours, pixel by pixel. As in Xaw, it stops one step short of `end`.

    It adds up floats step by step as Xaw does, since multiplying would round some differently.
    """
    start, end = _in_8_bits(start), _in_8_bits(end)
    changes = [(last - first) / steps for first, last in zip(start, end, strict=True)]
    channels, edge = [float(channel) for channel in start], 0.0
    shades: list[Color] = []
    for _ in range(steps):
        edge += length / steps
        shades += [_in_8_bits(channels)] * (int(edge) - len(shades))
        channels = [channel + change for channel, change in zip(channels, changes, strict=True)]
    return shades + [_in_8_bits(channels)] * (length - len(shades))


def _in_8_bits(channels: Sequence[float]) -> Color:
    return Color(*((int(channel) >> 8) * 0x101 for channel in channels))
