"""Font: the measures of an open font, and the requests that draw its text."""

from __future__ import annotations

import struct
from collections.abc import Iterable, Iterator
from itertools import groupby

from Xlib import Xatom

from xpygames.xt.color import Color
from xpygames.xt.server import packed

OUTLINE_PREFIX = "xft:"
DEFAULT_FACE = "monospace"

_METRICS = struct.Struct("=5h2x")


def glyph_codes(text: str, is_unicode: bool) -> list[int]:
    """The text as a core font indexes it. A character past the font's range becomes "?"."""
    limit = 0xFFFF if is_unicode else 0xFF
    return [code if code <= limit else ord("?") for code in map(ord, text)]


class Font:
    """An open core font with its measures, so that measuring text never asks the server."""

    is_outline = False

    def __init__(self, font_id: int, name: str, description: bytes, scale: int = 1) -> None:
        """`description` is the reply to QueryFont, less its first 8 bytes.

        With a `scale`, each pixel of a glyph is drawn as a square of that side.
        """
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
        self.pixel_size: float = self.ascent + self.descent
        self._first, self._last, self._default, self._properties = numbers("=4H", 32)
        self._first_row, self._last_row = numbers("=BB", 41)

    def magnified(self, scale: float) -> Font:
        """A core font grows only by whole factors, an outline font by any."""
        return Font(self.id, self.name, self._description, max(1, int(scale + 0.5)))

    def at_pixel_size(self, pixels: float) -> Font:
        """The same font at another size. For a core font, the largest multiple within that."""
        return self.magnified(pixels * self.scale // max(1, self.pixel_size))

    def runs(self, text: str) -> Iterable[tuple[Font, str]]:
        """The text in pieces, each with the font that draws it."""
        return [(self, text)]

    def blend(self, drawable: int, color: Color, x: int, y: int, text: str) -> None:
        """Draw up to 254 characters with smooth edges. Only an outline font can."""
        raise NotImplementedError

    def rectangles(self, text: str, x: int, y: int) -> list[tuple[int, int, int, int]]:
        """Give the text's ink with hard edges. Only an outline font can."""
        raise NotImplementedError

    def __str__(self) -> str:
        return self.name

    @property
    def height(self) -> int:
        return self.ascent + self.descent

    @property
    def is_unicode(self) -> bool:
        return self._last_row > 0

    def codes(self, text: str) -> list[int]:
        return glyph_codes(text, self.is_unicode)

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


class SupplementedFont(Font):
    """A core font, with an outline font for the characters that it lacks."""

    def __init__(self, core: Font, outline: Font) -> None:
        vars(self).update(vars(core))
        self._core = core
        self._outline = outline

    def _font_of(self, character: str) -> Font:
        is_lacking = character > "\xff" and not self._core.has_glyphs(character)
        return self._outline if is_lacking and self._outline.has_glyphs(character) else self._core

    def runs(self, text: str) -> Iterator[tuple[Font, str]]:
        return ((font, "".join(run)) for font, run in groupby(text, self._font_of))

    def width(self, text: str) -> int:
        return sum(font.width(run) for font, run in self.runs(text))

    def has_glyphs(self, text: str) -> bool:
        return all(font.has_glyphs(run) for font, run in self.runs(text))
