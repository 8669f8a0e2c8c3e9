"""Windows with round corners or a picture's outline, through the SHAPE extension."""

from __future__ import annotations

from functools import cache
from math import sqrt

from Xlib import X
from Xlib.protocol import request

from xpygames.xt.bitmap import Rectangle
from xpygames.xt.color import Color
from xpygames.xt.connection import Connection, answer
from xpygames.xt.core import LARGEST_SIZE, Core, clamp
from xpygames.xt.server import packed

_MOST_RECTANGLES = 32_000  # what one request holds


@cache
def _opcode(connection: Connection) -> int:
    """The opcode of SHAPE, or zero if the server has no such extension."""
    reply = answer(connection.ask(request.QueryExtension, name="SHAPE"))
    return int(reply.major_opcode) if reply.present else 0


def round_corners(widget: Core, across: float, down: float) -> None:
    """Make each corner a quarter of an ellipse with these radii. Zero makes it square again."""
    connection = widget.app.connection
    opcode = _opcode(connection)
    if not opcode:
        return
    for kind, margin in ((packed.SHAPE_BOUNDING, widget.border_width), (packed.SHAPE_CLIP, 0)):
        if across and down:
            width, height = clamp(widget.width + 2 * margin), clamp(widget.height + 2 * margin)
            strips = _strips(width, height, across + margin, down + margin)
            change = packed.shape_rectangles(opcode, widget.window_id, kind, -margin, strips)
        else:
            change = packed.shape_reset(opcode, widget.window_id, kind)
        connection.send_packed(change)


def cut_out(widget: Core, outline: list[Rectangle] | None) -> None:
    """Leave only these parts of the window, or with None all of it."""
    connection, kind = widget.app.connection, packed.SHAPE_BOUNDING
    if not (opcode := _opcode(connection)):
        return
    if outline is None or len(outline) > _MOST_RECTANGLES:
        connection.send_packed(packed.shape_reset(opcode, widget.window_id, kind))
    else:
        connection.send_packed(packed.shape_rectangles(opcode, widget.window_id, kind, 0, outline))


class Overlay:
    """Patches of one colour over a widget and its children. The pointer passes through them."""

    def __init__(self, widget: Core, color: Color) -> None:
        self._connection = widget.app.connection
        self._opcode = _opcode(self._connection)
        self._window = widget.window.create_window(
            *(0, 0, LARGEST_SIZE, LARGEST_SIZE, 0, X.CopyFromParent),
            background_pixel=widget.app.colormap.pixel(color),
        )
        self._parts: list[Rectangle] = []
        if self._opcode:  # without SHAPE it would hide everything
            self._shape(packed.SHAPE_INPUT)
            self._shape(packed.SHAPE_BOUNDING)
            self._window.map()

    def _shape(self, kind: int) -> None:
        change = packed.shape_rectangles(self._opcode, self._window.id, kind, 0, self._parts)
        self._connection.send_packed(change)

    def cover(self, parts: list[Rectangle]) -> None:
        if self._opcode and parts != self._parts:
            self._parts = parts
            self._shape(packed.SHAPE_BOUNDING)

    def destroy(self) -> None:
        self._window.destroy()


def _strips(width: int, height: int, across: float, down: float) -> list[Rectangle]:
    """Nested rectangles, one for each step of the outline."""
    first_rows: dict[int, int] = {}
    for row in range((height + 1) // 2):
        rise = max(0, 1 - (row + 0.5) / down)
        first_rows.setdefault(min(round(across * (1 - sqrt(1 - rise**2))), width // 2), row)
    return [(x, y, width - 2 * x, height - 2 * y) for x, y in first_rows.items()]
