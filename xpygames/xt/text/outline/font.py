"""Outline fonts as the widgets see them: with the measures and methods of any other font."""

from __future__ import annotations

import functools
from collections.abc import Iterable
from typing import TYPE_CHECKING

from xpygames.xt.color import Color
from xpygames.xt.connection import Connection
from xpygames.xt.fonts import OUTLINE_PREFIX, Font
from xpygames.xt.text.outline import cache
from xpygames.xt.text.outline.glyph import Glyph, Strike, UnavailableError, ink_runs
from xpygames.xt.text.outline.names import at_pixel_size
from xpygames.xt.text.outline.render import Render

if TYPE_CHECKING:
    from xpygames.xt.text.outline.faces import Faces

_ASCII = range(0x20, 0x7F)
_LARGEST_TEXT_PIXELS = 48  # a larger font is for a few numerals, so its glyphs are made singly
_BLANK = Glyph(0, 0, 0, 0, 0, False, b"")


class GlyphSet:
    """The glyphs for one pattern: from the cache or else from FreeType, and on to the server."""

    def __init__(self, render: Render, pattern: str) -> None:
        """Load a pattern's glyphs. Raises ValueError if it is bad, or UnavailableError."""
        self._render = render
        self._pattern = pattern
        self._faces: Faces | None = None
        self._sent: set[int] = set()
        self.strike: Strike = cache.load(pattern) or self._open_faces().empty_strike()
        if not self.strike.glyphs and self.strike.pixel_size <= _LARGEST_TEXT_PIXELS:
            self._make(_ASCII)
        self._id = render.new_glyph_set()

    def _open_faces(self) -> Faces:
        from xpygames.xt.text.outline.faces import Faces  # a warm cache never needs it

        self._faces = self._faces or Faces(self._pattern)
        return self._faces

    def _make(self, codes: Iterable[int]) -> None:
        faces, strike = self._open_faces(), self.strike
        strike.glyphs.update({code: faces.glyph(code) for code in codes})
        cache.save(self._pattern, strike, faces.files)

    def glyphs(self, text: str) -> list[Glyph]:
        made, codes = self.strike.glyphs, list(map(ord, text))
        if missing := set(codes).difference(made):
            try:
                self._make(missing)
            except (UnavailableError, ValueError):  # FreeType or the font has gone since caching
                return [made.get(code) or made.get(ord("?"), _BLANK) for code in codes]
        return [made[code] for code in codes]

    def draw(self, drawable: int, color: Color, x: int, y: int, text: str) -> None:
        codes = list(map(ord, text))
        for code, glyph in zip(codes, self.glyphs(text), strict=True):
            if code not in self._sent:
                self._sent.add(code)
                self._render.add_glyph(self._id, code, glyph)
        self._render.draw(drawable, color, self._id, x, y, codes)


class OutlineFont(Font):
    """A font that fontconfig has found. A character that it lacks comes from another one."""

    is_outline = True

    def __init__(
        self, fonts: OutlineFonts, face: str, glyph_set: GlyphSet, line: tuple[int, int] | None
    ) -> None:
        """`line` is an ascent and a descent, to be used in place of the font's own."""
        strike = glyph_set.strike
        self.id, self.scale = 0, 1
        self.name = OUTLINE_PREFIX + face
        self.face = face
        self.glyph_set = glyph_set
        self.pixel_size = strike.pixel_size
        self.ascent, self.descent = line or (strike.ascent, strike.descent)
        self.line_ascent, self.line_descent = self.ascent, self.descent
        self._fonts = fonts
        self._line = line

    def at_pixel_size(self, pixels: float) -> Font:
        factor = pixels / self.pixel_size
        line = self._line and (round(self.ascent * factor), round(self.descent * factor))
        try:
            return self._fonts.open(at_pixel_size(self.face, pixels), line)
        except (UnavailableError, ValueError):
            return self

    def magnified(self, scale: float) -> Font:
        return self if scale == 1 else self.at_pixel_size(self.pixel_size * scale)

    @property
    def is_unicode(self) -> bool:
        return True

    def width(self, text: str) -> int:
        return sum(glyph.advance for glyph in self.glyph_set.glyphs(text))

    def has_glyphs(self, text: str) -> bool:
        return all(glyph.is_known for glyph in self.glyph_set.glyphs(text.replace("\n", "")))

    def blend(self, drawable: int, color: Color, x: int, y: int, text: str) -> None:
        self.glyph_set.draw(drawable, color, x, y, text)

    def rectangles(self, text: str, x: int, y: int) -> list[tuple[int, int, int, int]]:
        found = []
        for glyph in self.glyph_set.glyphs(text):
            found += [(x + left, y + top, width, 1) for left, top, width in ink_runs(glyph)]
            x += glyph.advance
        return found


class OutlineFonts:
    """Opens outline fonts by their fontconfig names, each only once."""

    def __init__(self, connection: Connection, properties: str) -> None:
        """`properties` is added to every name. Raises UnavailableError."""
        self._render = Render(connection)
        self._properties = properties
        self.glyph_sets: dict[str, GlyphSet] = {}
        self.open = functools.cache(self._open)

    def _open(self, face: str, line: tuple[int, int] | None) -> OutlineFont:
        """Open a font by its fontconfig name. Raises ValueError or UnavailableError."""
        if face not in self.glyph_sets:
            self.glyph_sets[face] = GlyphSet(self._render, face + self._properties)
        return OutlineFont(self, face, self.glyph_sets[face], line)
