"""Pointer shapes from the cursor font."""

from functools import cache
from typing import NamedTuple

from Xlib import Xcursorfont
from Xlib.protocol import request

from xpygames.xt.color import Color
from xpygames.xt.connection import Connection


class Cursor(NamedTuple):
    """A pointer shape: its name, and its glyph in the cursor font."""

    name: str
    glyph: int

    def __str__(self) -> str:
        return self.name


def cursor_named(name: str) -> Cursor | None:
    """Find a shape in the cursor font by its name. Raises ValueError if there is none."""
    if name == "None":
        return None
    for known, glyph in vars(Xcursorfont).items():
        if known.lower() == name.lower() and isinstance(glyph, int) and known != "num_glyphs":
            return Cursor(known, glyph)
    raise ValueError(name)


class Cursors:
    """Makes cursors on the server, once for each shape and pair of colours."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._font = 0
        self.id_of = cache(self._make)

    def _make(self, cursor: Cursor | None, foreground: Color, background: Color) -> int:
        """Return the cursor's id on the server. None gives 0: the parent window's cursor."""
        if cursor is None:
            return 0
        connection = self._connection
        if not self._font:
            self._font = connection.allocate_resource_id()
            connection.send(request.OpenFont, fid=self._font, name="cursor")
        made = connection.allocate_resource_id()
        connection.send(
            request.CreateGlyphCursor,
            cid=made,
            source=self._font,
            mask=self._font,
            source_char=cursor.glyph,
            mask_char=cursor.glyph + 1,
            **{f"fore_{name}": value for name, value in foreground._asdict().items()},
            **{f"back_{name}": value for name, value in background._asdict().items()},
        )
        return made
