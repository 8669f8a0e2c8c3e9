"""Making glyphs with FreeType. That is slow to load, so only an uncached glyph imports this."""

from __future__ import annotations

import unicodedata
from functools import cached_property
from typing import Any

from xpygames.xt.text.outline.fontconfig import Match, best_match, ranked_matches
from xpygames.xt.text.outline.glyph import Glyph, Strike, UnavailableError, row_bytes
from xpygames.xt.text.outline.names import LARGEST_PIXELS

_UNITS = 64  # FreeType measures in 64ths of a pixel
_MOST_GLYPH_BYTES = 260_000  # what one request holds
_SLIGHT = 1


class Faces:
    """The font that a pattern names, and behind it those that have the characters it lacks."""

    def __init__(self, pattern: str) -> None:
        """Open the best font for a pattern. Raises ValueError or UnavailableError."""
        try:
            import freetype
        except (ImportError, OSError, RuntimeError) as problem:  # the last two: no C library
            raise UnavailableError(f"freetype-py cannot be loaded: {problem}") from None
        self._freetype = freetype
        self._pattern = pattern
        self._own = best_match(pattern)
        if not 1 <= self._own.pixel_size <= LARGEST_PIXELS:
            raise ValueError(f"its size must be from 1 to {LARGEST_PIXELS} pixels")
        self._faces: dict[Match, Any] = {}
        if not self._face(self._own):
            raise UnavailableError(f"FreeType cannot read {self._own.file}")

    @property
    def files(self) -> list[str]:
        return [match.file for match in self._faces]

    def empty_strike(self) -> Strike:
        own, size = self._own, self._face(self._own).size
        ascent, descent = round(size.ascender / _UNITS), round(-size.descender / _UNITS)
        return Strike(own.title, own.pixel_size, max(1, ascent), max(0, descent))

    def glyph(self, code: int) -> Glyph:
        own = self._face(self._own)
        kind = unicodedata.category(chr(code))
        if kind == "Cc":
            return self._draw(self._own, own.get_char_index(ord(" ")), False)
        if index := own.get_char_index(code):
            return self._draw(self._own, index, True)
        if kind == "Cf":  # joiners and marks of direction are not seen
            return Glyph(0, 0, 0, 0, 0, True, b"")
        for match in self._others:
            face = match.has(code) and self._face(match)
            if face and (index := face.get_char_index(code)):
                return self._draw(match, index, True)
        return self._draw(self._own, 0, False)

    @cached_property
    def _others(self) -> list[Match]:
        return ranked_matches(self._pattern)

    def _face(self, match: Match) -> Any:
        """Open a font file, or return None if it cannot be read."""
        if match not in self._faces:
            try:
                face = self._freetype.Face(match.file, match.face_index)
                face.set_char_size(0, round(self._own.pixel_size * _UNITS), 72, 72)
            except (self._freetype.FT_Exception, OSError, UnicodeError):
                face = None
            self._faces[match] = face
        return self._faces[match]

    def _load_flags(self, match: Match) -> int:
        freetype = self._freetype
        flags: int = freetype.FT_LOAD_RENDER | freetype.FT_LOAD_NO_BITMAP
        if not match.hint_style:
            flags |= freetype.FT_LOAD_NO_HINTING
        if match.autohint:
            flags |= freetype.FT_LOAD_FORCE_AUTOHINT
        if not match.antialias:
            flags |= freetype.FT_LOAD_TARGET_MONO
        elif match.hint_style == _SLIGHT:
            flags |= freetype.FT_LOAD_TARGET_LIGHT
        return flags

    def _draw(self, match: Match, index: int, is_known: bool) -> Glyph:
        face = self._face(match)
        try:
            face.load_glyph(index, self._load_flags(match))
        except self._freetype.FT_Exception:
            return Glyph(0, 0, 0, 0, round(self._own.pixel_size / 2), False, b"")
        slot = face.glyph
        bitmap, advance = slot.bitmap, round(slot.advance.x / _UNITS)
        width, height, pitch = bitmap.width, bitmap.rows, bitmap.pitch
        if not 0 < row_bytes(width) * height <= _MOST_GLYPH_BYTES:
            return Glyph(0, 0, 0, 0, advance, is_known, b"")
        data = bytes(bitmap.buffer)
        rows = [data[start : start + pitch] for start in range(0, pitch * height, pitch)]
        if bitmap.pixel_mode == self._freetype.FT_PIXEL_MODE_MONO:
            rows = [_bits_as_bytes(row) for row in rows]
        pixels = b"".join(row[:width].ljust(row_bytes(width), b"\0") for row in rows)
        return Glyph(width, height, slot.bitmap_left, slot.bitmap_top, advance, is_known, pixels)


def _bits_as_bytes(row: bytes) -> bytes:
    return bytes(0xFF * (byte >> shift & 1) for byte in row for shift in range(7, -1, -1))
