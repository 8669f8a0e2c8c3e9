"""The resources that choose the font of a widget's text."""

from __future__ import annotations

from xpygames.xt.converters import (
    BOOLEAN,
    FLOAT,
    FONT,
    Context,
    ConversionError,
    Converter,
    cannot_convert,
)
from xpygames.xt.fonts import DEFAULT_FACE, OUTLINE_PREFIX, Font
from xpygames.xt.resources import Configurable, Resource
from xpygames.xt.text.fontset import FontSet
from xpygames.xt.text.outline.names import has_size, without_size

FONT_ATTRIBUTES = {"font", "face_name", "face_size", "font_set", "international"}

_MOST_POINTS = 100


def _font_set(app: Context, text: str) -> FontSet | None:
    if text.strip().lower() == "xtdefaultfontset":
        return None
    try:
        return FontSet(app.fonts, text)
    except ValueError as problem:
        raise ConversionError(cannot_convert(text, "FontSet", problem)) from None


def _face_name(app: Context, text: str) -> str:
    """Read a faceName as xterm does: "xft:" may come first, and "" turns the outline font off."""
    name = text.strip().removeprefix("xft:")
    try:
        if name:
            app.fonts.face(name)
    except ValueError as problem:
        raise ConversionError(cannot_convert(text, "FaceName", problem)) from None
    return name


def _face_size(app: Context, text: str) -> float:
    points = FLOAT.convert(app, text)
    if points and not 1 <= points <= _MOST_POINTS:
        cause = f"it must be from 1 to {_MOST_POINTS} points"
        raise ConversionError(cannot_convert(text, "FaceSize", cause))
    return points


FONT_SET = Converter("FontSet", _font_set)


class WithFont(Configurable):
    """A widget with a font, which faceName replaces with an outline font as it does in xterm."""

    font = Resource("font", "Font", FONT, "XtDefaultFont")
    face_name = Resource("faceName", "FaceName", Converter("String", _face_name), "")
    face_size = Resource("faceSize", "FaceSize", Converter("Float", _face_size), 0)

    def why_ignored(self, attribute: str) -> str:
        if attribute in ("face_name", "face_size") and self._face_name() and not self._face():
            return self.app.fonts.why_no_outlines
        if attribute == "face_size" and self.face_size and not self._face_name():
            return "its font is set, and it has no faceName"
        if attribute == "font" and self.face_name and self._face():
            return "it has a faceName"
        if attribute == "face_size" and has_size(self.face_name):
            return "its faceName has a size of its own"
        return super().why_ignored(attribute)

    def _face_name(self) -> str:
        if self.face_name or not (self.face_size and self.font is self.app.default_font):
            return self.face_name
        return (
            without_size(self.font.name.removeprefix(OUTLINE_PREFIX))
            if self.font.is_outline
            else DEFAULT_FACE
        )

    def _face(self) -> Font | None:
        name = self._face_name()
        return self.app.fonts.face(name, self.face_size) if name else None

    @property
    def main_font(self) -> Font:
        return self._face() or self.font


class WithFontSet(WithFont):
    """A widget with a font, and a fontSet that replaces it if `international` is true."""

    font_set = Resource("fontSet", "FontSet", FONT_SET, None)
    international = Resource("international", "International", BOOLEAN, False)

    def why_ignored(self, attribute: str) -> str:
        if attribute == "font_set" and not self.international:
            return "a fontSet counts only with international: true"
        if attribute in ("font", "face_name", "face_size") and self.international and self.font_set:
            return "it is international, so it uses its fontSet"
        return super().why_ignored(attribute)

    def font_for(self, text: str = "") -> Font:
        """The font in which to measure and draw this text."""
        if self.international and self.font_set:
            return self.font_set.font_for(text)
        return self.app.fonts.for_text(self.main_font, text)
