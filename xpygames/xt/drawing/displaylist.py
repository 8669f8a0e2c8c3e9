"""Drawing an Xaw display list on a widget's window."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import product
from typing import Any, NamedTuple

from Xlib import X
from Xlib.protocol import request, rq

from xpygames.messages import excerpt
from xpygames.xt.color import BLACK
from xpygames.xt.converters import Context
from xpygames.xt.core import Core, clamp
from xpygames.xt.drawing.displaylistparser import Coordinate, Step, parse_display_list
from xpygames.xt.fonts import glyph_codes
from xpygames.xt.scale import scaled
from xpygames.xt.server import packed

_COLORS = ("foreground", "background")
_NEED_A_BITMAP = ("stipple", "clip-mask")
_NEED_A_PICTURE = ("tile", "image", "copy-area", "copy-plane")
# Each of these sets the component of the graphics context that has its name.
_COMPONENTS = {
    *("arc-mode", "background", "cap-style", "fill-rule", "fill-style", "foreground", "function"),
    *("join-style", "line-style", "line-width", "subwindow-mode"),
}
_STROKES = ("draw-arc", "draw-line", "draw-lines", "draw-rectangle", "draw-segments")
_UNITS_PER_DEGREE = 64


class _Source(NamedTuple):
    """A pixmap to draw from."""

    pixmap: int
    width: int
    height: int
    mask: int = X.NONE


class DisplayList:
    """A display list whose colours, fonts and pixmaps are on the server."""

    def __init__(self, app: Context, text: str, scale: float = 1) -> None:
        """Parse the text, and load its colours, fonts and pixmaps. Raises ValueError."""
        self._app, self._text, self._scale = app, text, scale
        steps = parse_display_list(text)
        for operator, arguments in steps:
            if operator in _COLORS:
                app.colormap.ask_for_name(arguments[0])
        self._steps = [_loaded(app, step, scale) for step in steps]

    def __str__(self) -> str:
        return self._text

    def __mul__(self, scale: float) -> DisplayList:
        """Enlarged, as the resource magnify does to all of the program's own sizes."""
        return self if scale == 1 else DisplayList(self._app, self._text, scale)

    def draw(self, widget: Core) -> None:
        pen = _Pen(widget, self._scale)
        for operator, arguments in self._steps:
            pen.run(operator, arguments)
        pen.free()


def _loaded(app: Context, step: Step, scale: float) -> Step:
    """The step with its colour, font or pixmap loaded, in place of the name."""
    operator, arguments = step
    if operator not in (*_COLORS, "font", *_NEED_A_BITMAP, *_NEED_A_PICTURE):
        return step
    name = arguments[0]
    value: Any = None
    try:
        if operator in _COLORS:
            color = app.colormap.parse(name)
            return Step(operator, (app.colormap.pixel(color), color))
        elif operator == "font":
            value = app.default_font if name.lower() == "xtdefaultfont" else app.fonts.open(name)
        elif name == "." and operator.startswith("copy-"):
            return Step(operator, (None, *arguments[1:]))
        else:
            value = _source(app, operator, name, scale)
    except ValueError:
        pass
    if value is None:
        raise ValueError(f'{operator} cannot use "{excerpt(name)}"')
    return Step(operator, (value, *arguments[1:]))


def _source(app: Context, operator: str, name: str, scale: float) -> _Source:
    picture = app.pixmaps.named(name) * scale
    size = (picture.width, picture.height)
    if picture.clear:
        shown = [index not in picture.clear for index in range(len(picture.colors))]
    else:  # Xaw masks by the lowest bit of each pixel, so the white parts of a bitmap show
        shown = [bool(app.colormap.pixel(color) & 1) for color in picture.colors]
    if operator in _NEED_A_BITMAP:
        return _Source(app.bitmap_pixmap(picture.stencil(shown)), *size)
    mask = app.bitmap_pixmap(picture.stencil(shown)) if picture.clear else X.NONE
    return _Source(picture.id, *size, mask)


class _Pen:
    """Draws a display list once, with a method for each operator.

    It has a new graphics context, so that no setting is left over from the last time.
    """

    def __init__(self, widget: Core, scale: float) -> None:
        self._scale = scale
        self._dot = scaled(1, scale)
        """The side of what is one pixel without magnification."""
        self._connection = widget.app.connection
        self._window = widget.window_id
        self._size = (widget.width, widget.height)
        self._coord_mode = X.CoordModeOrigin
        self._shape = X.Complex
        self._is_unicode = False
        self._canvas = widget.app.canvas
        self._outline_font: Any = None
        self._colors = dict.fromkeys(_COLORS, BLACK)
        attributes: dict[str, Any] = {"graphics_exposures": False}
        if self._dot > 1:
            attributes |= {"line_width": self._dot, "cap_style": X.CapProjecting}
        self._gc = widget.window.create_gc(**attributes).id

    def free(self) -> None:
        self._connection.send(request.FreeGC, gc=self._gc)
        self._connection.free_resource_id(self._gc)

    def run(self, operator: str, arguments: Sequence[Any]) -> None:
        """Call the method named after the operator, with coordinates as pixels."""
        values: list[Any] = []
        axis = 0
        is_relative = self._coord_mode == X.CoordModePrevious and operator == "draw-lines"
        for argument in arguments:
            if isinstance(argument, Coordinate):
                offset = scaled(argument.offset, self._scale)
                if operator in _STROKES and not (is_relative and len(values) >= 2):
                    offset += self._dot // 2  # a wide line lies on both sides of its path
                values.append(argument._replace(offset=offset).within(self._size[axis]))
                axis ^= 1
            else:
                values.append(argument)
        name = operator.replace("-", "_")
        if operator in _COLORS:
            self._colors[operator] = values[1]
        if operator == "line-width" and self._scale > 1:
            self._set(line_width=scaled(max(1, values[0]), self._scale))
        elif operator in _COMPONENTS:
            self._set(**{name: values[0]})
        else:
            getattr(self, name)(*values)

    def _set(self, **components: int) -> None:
        self._connection.send(request.ChangeGC, gc=self._gc, attrs=components)

    def _draw(self, kind: type[rq.Request], **fields: Any) -> None:
        self._connection.send(kind, drawable=self._window, gc=self._gc, **fields)

    # Settings

    def coord_mode(self, mode: Any) -> None:
        self._coord_mode = mode

    def shape_mode(self, shape: Any) -> None:
        self._shape = shape

    def plane_mask(self, planes: int) -> None:
        self._set(plane_mask=planes & 0xFFFFFFFF)

    def exposures(self, _wanted: int) -> None:
        """Do nothing: in Xaw it asks for events that the widgets then ignore."""

    def font(self, font: Any) -> None:
        self._is_unicode = font.is_unicode
        self._outline_font = font if font.is_outline else None
        if not font.is_outline:
            self._set(font=font.id)

    def dashes(self, *lengths: int) -> None:
        dashes = [min(scaled(length, self._scale), 0xFF) for length in lengths]
        self._connection.send(request.SetDashes, gc=self._gc, dash_offset=0, dashes=dashes)

    def tile(self, source: _Source) -> None:
        self._set(tile=source.pixmap)

    def stipple(self, source: _Source) -> None:
        self._set(stipple=source.pixmap)

    def ts_origin(self, x: int, y: int) -> None:
        self._set(tile_stipple_x_origin=x, tile_stipple_y_origin=y)

    def clip_mask(self, source: _Source) -> None:
        self._set(clip_mask=source.pixmap)

    def clip_origin(self, x: int, y: int) -> None:
        self._set(clip_x_origin=x, clip_y_origin=y)

    def clip_rectangles(self, *corners: int) -> None:
        boxes = [_box(*each) for each in _groups(corners, 4)]
        place = {"x_origin": 0, "y_origin": 0, "ordering": X.Unsorted}
        self._connection.send(request.SetClipRectangles, gc=self._gc, rectangles=boxes, **place)

    def mask(self) -> None:
        """Clip to what needs painting, which here is always the whole window."""
        self.umask()

    def umask(self) -> None:
        """Stop clipping. The name is Xaw's."""
        self._set(clip_mask=X.NONE)

    # Shapes

    def draw_points(self, *places: int) -> None:
        for right, down in product(range(self._dot), repeat=2):
            points = _groups(places, 2)
            moved = 1 if self._coord_mode == X.CoordModePrevious else len(points)
            points[:moved] = [(clamp(x + right), clamp(y + down)) for x, y in points[:moved]]
            self._draw(request.PolyPoint, coord_mode=self._coord_mode, points=points)

    def draw_lines(self, *places: int) -> None:
        self._draw(request.PolyLine, coord_mode=self._coord_mode, points=_groups(places, 2))

    def draw_segments(self, *ends: int) -> None:
        self._draw(request.PolySegment, segments=_groups(ends, 4))

    draw_point, draw_line = draw_points, draw_segments

    def fill_polygon(self, *places: int) -> None:
        modes = {"shape": self._shape, "coord_mode": self._coord_mode}
        self._draw(request.FillPoly, points=_groups(places, 2), **modes)

    def draw_rectangle(self, *corners: int) -> None:
        self._draw(request.PolyRectangle, rectangles=[_box(*corners)])

    def fill_rectangle(self, *corners: int) -> None:
        self._draw(request.PolyFillRectangle, rectangles=[_box(*corners)])

    def draw_arc(self, *numbers: int) -> None:
        self._draw(request.PolyArc, arcs=_arcs(*numbers))

    def fill_arc(self, *numbers: int) -> None:
        self._draw(request.PolyFillArc, arcs=_arcs(*numbers))

    # Text

    def draw_string(self, x: int, y: int, text: str) -> None:
        if font := self._outline_font:
            self._canvas.text(self._window, self._colors["foreground"], font, x, y, text)
            return
        line = (x, y, glyph_codes(text, self._is_unicode), self._is_unicode)
        self._connection.send_packed(packed.draw_text(self._window, self._gc, *line))

    def paint_string(self, x: int, y: int, text: str) -> None:
        if font := self._outline_font:
            box = (x, y - font.ascent, font.width(text), font.height)
            self._canvas.fill(self._window, self._colors["background"], [box])
            self.draw_string(x, y, text)
            return
        self._draw(request.ImageText16, x=x, y=y, string=glyph_codes(text, self._is_unicode))

    # Pictures

    def _copy(
        self, kind: type[rq.Request], source: _Source | None, places: Sequence[int], **more: int
    ) -> None:
        """`places` is the target's two corners and then the source's first, as far as given."""
        width, height = (source.width, source.height) if source else self._size
        usual = (places[0] + width, places[1] + height, 0, 0)
        x, y, far_x, far_y, source_x, source_y = (*places, *usual[len(places) - 2 :])
        self._connection.send(
            kind,
            src_drawable=source.pixmap if source else self._window,
            dst_drawable=self._window,
            gc=self._gc,
            src_x=source_x,
            src_y=source_y,
            dst_x=min(x, far_x),
            dst_y=min(y, far_y),
            width=abs(far_x - x),
            height=abs(far_y - y),
            **more,
        )

    def copy_area(self, source: _Source | None, *places: int) -> None:
        self._copy(request.CopyArea, source, places)

    def copy_plane(self, source: _Source | None, *numbers: int) -> None:
        plane = numbers[6] if len(numbers) > 6 else 1
        depth = self._connection.screen.root_depth
        if plane.bit_count() == 1 and plane.bit_length() <= depth:
            self._copy(request.CopyPlane, source, numbers[:6], bit_plane=plane)

    def image(self, source: _Source, x: int, y: int, *end: int) -> None:
        if source.mask:
            self._set(clip_mask=source.mask, clip_x_origin=x, clip_y_origin=y)
        self._copy(request.CopyArea, source, (x, y, *end))
        if source.mask:
            self.umask()


def _groups(numbers: Sequence[int], size: int) -> list[tuple[int, ...]]:
    return [tuple(numbers[at : at + size]) for at in range(0, len(numbers), size)]


def _box(left: int, top: int, right: int, bottom: int) -> tuple[int, ...]:
    """Corners in the wrong order make a box that reaches past the window, as they do in Xaw."""
    return left, top, (right - left) & 0xFFFF, (bottom - top) & 0xFFFF


def _arcs(
    left: int, top: int, right: int, bottom: int, start: int = 0, extent: int = 360
) -> list[tuple[int, ...]]:
    angles = (start * _UNITS_PER_DEGREE, extent * _UNITS_PER_DEGREE)
    return [(*_box(left, top, right, bottom), *angles)] if left <= right and top <= bottom else []
