"""Windows with round corners, through the SHAPE extension."""

from __future__ import annotations

import struct
from functools import cache
from itertools import chain
from math import sqrt

from Xlib.protocol import request

from xpygames.xt.bitmap import Rectangle
from xpygames.xt.connection import Connection, answer
from xpygames.xt.core import Core, clamp

_RECTANGLES, _MASK = 1, 2
_BOUNDING, _CLIP = 0, 1


@cache
def _opcode(connection: Connection) -> int:
    """Zero if the server has no such extension."""
    reply = answer(connection.ask(request.QueryExtension, name="SHAPE"))
    return int(reply.major_opcode) if reply.present else 0


def round_corners(widget: Core, across: float, down: float) -> None:
    """Make each corner a quarter of an ellipse with these radii. Zero makes it square again."""
    connection = widget.app.connection
    opcode = _opcode(connection)
    if not opcode:
        return
    for kind, margin in ((_BOUNDING, widget.border_width), (_CLIP, 0)):
        if across and down:
            width, height = clamp(widget.width + 2 * margin), clamp(widget.height + 2 * margin)
            strips = _strips(width, height, across + margin, down + margin)
            minor, body = _RECTANGLES, struct.pack(f"={4 * len(strips)}h", *chain(*strips))
        else:
            minor, body = _MASK, bytes(4)
        head = (opcode, minor, 4 + len(body) // 4, kind, widget.window_id, -margin, -margin)
        connection.send_packed(struct.pack("=BBHxB2xIhh", *head) + body)


def _strips(width: int, height: int, across: float, down: float) -> list[Rectangle]:
    """Nested rectangles, one for each step of the outline."""
    first_rows: dict[int, int] = {}
    for row in range((height + 1) // 2):
        rise = max(0, 1 - (row + 0.5) / down)
        first_rows.setdefault(min(round(across * (1 - sqrt(1 - rise**2))), width // 2), row)
    return [(x, y, width - 2 * x, height - 2 * y) for x, y in first_rows.items()]
