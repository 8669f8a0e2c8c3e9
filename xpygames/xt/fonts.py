"""Core fonts: opening them, measuring text, and encoding it for them."""

from __future__ import annotations

import struct

from Xlib import Xatom, error
from Xlib.protocol import request

from xpygames.xt import packed
from xpygames.xt.connection import Connection, PackedQuestion, answer, ignore_error

_METRICS = struct.Struct("=5h2x")
_LONGEST_NAME = 255

_XT_DEFAULT_PATTERN = "-*-*-*-R-*-*-*-120-*-*-*-*-ISO8859-*"


class Font:
    """An open core font with its measures, so that measuring text never asks the server."""

    def __init__(self, font_id: int, name: str, description: bytes, scale: int = 1) -> None:
        """`description` answers QueryFont, less its first 8 bytes. Measures grow by `scale`."""
        self.id = font_id
        self.name = name
        self.scale = scale
        self._description = description
        self._widths: dict[int, int] = {}

        def numbers(layout: str, at: int, factor: int = 1) -> list[int]:
            return [each * factor for each in struct.unpack_from(layout, description, at)]

        # Label measures lines by the tallest glyphs, and Text by the font's own figures.
        self.ascent, self.descent = numbers("=hh", 22, scale)
        self.line_ascent, self.line_descent = numbers("=hh", 44, scale)
        self._first, self._last, self._default, self._properties = numbers("=4H", 32)
        self._first_row, self._last_row = numbers("=BB", 41)

    def magnified(self, scale: int) -> Font:
        return Font(self.id, self.name, self._description, scale)

    def __str__(self) -> str:
        return self.name

    @property
    def height(self) -> int:
        return self.ascent + self.descent

    @property
    def is_unicode(self) -> bool:
        return self._last_row > 0

    def codes(self, text: str) -> list[int]:
        limit = 0xFFFF if self.is_unicode else 0xFF
        return [code if code <= limit else ord("?") for code in map(ord, text)]

    def text_request(self, drawable: int, gc: int, x: int, y: int, text: str) -> bytes:
        """PolyText for up to 254 characters. python-xlib would send UTF-8 to an 8-bit font."""
        return packed.draw_text(drawable, gc, x, y, self.codes(text), self.is_unicode)

    def width(self, text: str) -> int:
        widths = self._widths
        codes = self.codes(text)
        for code in set(codes).difference(widths):
            width = self._glyph_width(code)
            widths[code] = (self._glyph_width(self._default) or 0) if width is None else width
        return sum(widths[code] for code in codes) * self.scale

    def has_glyphs(self, text: str) -> bool:
        return all(self._glyph_width(ord(each)) is not None for each in set(text) - {"\n"})

    def _glyph_width(self, code: int) -> int | None:
        row, column = divmod(code, 256)
        if not (self._first_row <= row <= self._last_row and self._first <= column <= self._last):
            return None
        index = (row - self._first_row) * (self._last - self._first + 1) + column - self._first
        start = 52 + 8 * self._properties
        # A font whose glyphs are all alike lists none of them.
        at = start + index * _METRICS.size if len(self._description) > start else 0
        metrics = _METRICS.unpack_from(self._description, at)
        return int(metrics[2]) if any(metrics) else None

    def full_name_atom(self) -> int | None:
        pairs = struct.iter_unpack("=II", self._description[52 : 52 + 8 * self._properties])
        return next((value for name, value in pairs if name == Xatom.FONT), None)


class Fonts:
    """Opens fonts by name, each only once."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._by_name: dict[str, Font | None] = {}
        self._unicode_twins: dict[Font, Font] = {}

    def open(self, name: str) -> Font | None:
        if name not in self._by_name:
            self._by_name[name] = self._load(name)
        return self._by_name[name]

    def _load(self, name: str) -> Font | None:
        if not (name.isascii() and 0 < len(name) <= _LONGEST_NAME):
            return None
        connection = self._connection
        font_id = connection.allocate_resource_id()
        connection.send(request.OpenFont, onerror=ignore_error, fid=font_id, name=name)
        # python-xlib takes a quarter second to unpack a Unicode font.
        question = PackedQuestion(connection, packed.query_font(font_id))
        try:
            return Font(font_id, name, question.read()[8:])
        except error.XError:
            return None

    def default(self, preferred: str, magnify: int) -> Font:
        """XtDefaultFont. `preferred` is the resource xtDefaultFont."""
        names = [preferred, _XT_DEFAULT_PATTERN, "fixed"]
        return next(font for font in map(self.open, names) if font).magnified(magnify)

    def for_text(self, font: Font, text: str) -> Font:
        """`font`, or its Unicode edition if the text goes beyond Latin-1 and there is one."""
        if font.is_unicode or max(text, default="") <= "\xff":
            return font
        if font not in self._unicode_twins:
            atom = font.full_name_atom()
            name = answer(self._connection.ask(request.GetAtomName, atom=atom)).name if atom else ""
            twin = self.open(name.rsplit("-", 2)[0] + "-iso10646-1") or font
            self._unicode_twins[font] = twin.magnified(font.scale)
        return self._unicode_twins[font]
