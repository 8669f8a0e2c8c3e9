"""Font sets: lists of base font names, for widgets whose resource international is true."""

from __future__ import annotations

from collections.abc import Iterator

from xpygames.xt.fonts import Font
from xpygames.xt.text.fontloader import Fonts

NAME_LIMIT = 32

_FIELDS = 14
_CHARSETS = ("iso8859-1", "iso10646-1")


class FontSet:
    """Fonts in order of preference. Each is opened when a text first needs it."""

    def __init__(self, fonts: Fonts, text: str) -> None:
        """Open a list of fonts. Raises ValueError if it is too long, or names no font."""
        self._fonts = fonts
        self._text = text
        self._names = [name for name in map(str.strip, text.split(",")) if name]
        if len(self._names) > NAME_LIMIT:
            raise ValueError(f"it may have {NAME_LIMIT} names")
        first = next(self._members(), None)
        if first is None:
            raise ValueError("the server has no such font in ISO 8859-1 or Unicode")
        self._first = first

    def __str__(self) -> str:
        return self._text

    def _members(self) -> Iterator[Font]:
        names = (name for base in self._names for name in _full_names(base))
        return filter(None, map(self._fonts.open, names))

    def font_for(self, text: str) -> Font:
        """The first font that has all the characters, or else the first of all."""
        fonts = (self._fonts.unicode_edition(font, text) for font in self._members())
        fitting = next((font for font in fonts if font.has_glyphs(text)), None)
        return fitting or self._fonts.for_text(self._first, text)


def _full_names(base: str) -> list[str]:
    """What a base name may stand for, in the character sets that we can encode."""
    fields = base.lower().split("-")[1:]
    if not base.startswith(("-", "*")):
        return [base]  # an alias, or an outline font
    if len(fields) < _FIELDS - 1:
        stem = base if base.endswith("*") else f"{base}-*"
        return [*(f"{stem}-{charset}" for charset in _CHARSETS), *[base] * base.endswith("-1")]
    registry = fields[_FIELDS - 2]
    stem = "-".join(["", *fields[: _FIELDS - 2]])
    fitting = (each for each in _CHARSETS if registry in ("*", each.partition("-")[0]))
    return [f"{stem}-{charset}" for charset in fitting]
