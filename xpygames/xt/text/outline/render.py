"""The RENDER extension, as far as text needs it. After the start, nothing here waits."""

from __future__ import annotations

from struct import Struct, iter_unpack, pack, unpack_from

from xpygames.xt.color import FULL, Color
from xpygames.xt.connection import Connection, PackedQuestion, answer
from xpygames.xt.text.outline.glyph import Glyph, UnavailableError

_QUERY_VERSION = 0
_QUERY_PICT_FORMATS = 1
_CREATE_PICTURE = 4
_FREE_PICTURE = 7
_CREATE_GLYPH_SET = 17
_ADD_GLYPHS = 20
_COMPOSITE_GLYPHS_32 = 25
_CREATE_SOLID_FILL = 33

_NEEDED_VERSION = (0, 10)  # the first with solid fills
_OVER = 3
_FORMAT = Struct("=IBB2x8H4x")
_ALPHA_ONLY = (1, 8, 0, 0xFF)  # direct, of depth 8, with no red and 8 bits of alpha


class Render:
    """Keeps glyphs on the server, and blends them onto windows and pixmaps."""

    def __init__(self, connection: Connection) -> None:
        """Set up the RENDER extension in two round trips, or raise UnavailableError."""
        self._connection = connection
        extension = answer(connection.ask_for_extension("RENDER"))
        if not extension.present:
            raise UnavailableError("the X server offers no RENDER extension")
        self._opcode: int = extension.major_opcode
        version = PackedQuestion(connection, self._request(_QUERY_VERSION, "II", *_NEEDED_VERSION))
        formats = PackedQuestion(connection, self._request(_QUERY_PICT_FORMATS, "")).read()
        self._glyph_format = _alpha_format(formats)
        self._screen_format = _format_of_visual(formats, connection.screen.root_visual)
        is_recent = unpack_from("=II", version.read(), 8) >= _NEEDED_VERSION
        if not (is_recent and self._glyph_format and self._screen_format):
            raise UnavailableError("the X server's RENDER extension cannot draw on this screen")
        self._target = connection.allocate_resource_id()
        self._ink = connection.allocate_resource_id()

    def _request(self, minor: int, layout: str, *fields: int, tail: bytes = b"") -> bytes:
        body = pack(f"={layout}", *fields) + tail
        return pack("=BBH", self._opcode, minor, 1 + len(body) // 4) + body

    def new_glyph_set(self) -> int:
        glyph_set = self._connection.allocate_resource_id()
        creation = self._request(_CREATE_GLYPH_SET, "II", glyph_set, self._glyph_format)
        self._connection.send_packed(creation)
        return glyph_set

    def add_glyph(self, glyph_set: int, code: int, glyph: Glyph) -> None:
        measures = (glyph.width, glyph.height, -glyph.left, glyph.top, glyph.advance, 0)
        fields = (glyph_set, 1, code, *measures)
        addition = self._request(_ADD_GLYPHS, "IIIHH4h", *fields, tail=glyph.pixels)
        self._connection.send_packed(addition)

    def draw(
        self, drawable: int, color: Color, glyph_set: int, x: int, y: int, codes: list[int]
    ) -> None:
        """Draw up to 254 glyphs. RENDER's pictures are made anew, so none outlives its window."""
        ink, target = self._ink, self._target
        line = pack(f"=B3xhh{len(codes)}I", len(codes), x, y, *codes)
        blend = (_OVER, ink, target, 0, glyph_set, 0, 0)
        requests = [
            self._request(_CREATE_SOLID_FILL, "I4H", ink, *color, FULL),
            self._request(_CREATE_PICTURE, "4I", target, drawable, self._screen_format, 0),
            self._request(_COMPOSITE_GLYPHS_32, "B3x4Ihh", *blend, tail=line),
            self._request(_FREE_PICTURE, "I", target),
            self._request(_FREE_PICTURE, "I", ink),
        ]
        self._connection.send_packed(b"".join(requests), len(requests))


def _alpha_format(reply: bytes) -> int:
    (count,) = unpack_from("=I", reply, 8)
    for format_id, kind, depth, *channels in _FORMAT.iter_unpack(
        reply[32 : 32 + count * _FORMAT.size]
    ):
        if (kind, depth, channels[1], channels[7]) == _ALPHA_ONLY:
            return int(format_id)
    return 0


def _format_of_visual(reply: bytes, visual: int) -> int:
    formats, screens = unpack_from("=II", reply, 8)
    at = 32 + formats * _FORMAT.size
    for _ in range(screens):
        (depths,) = unpack_from("=I", reply, at)
        at += 8
        for _ in range(depths):
            start = at + 8
            at = start + 8 * unpack_from("=H", reply, at + 2)[0]
            if found := dict(iter_unpack("=II", reply[start:at])).get(visual):
                return int(found)
    return 0
