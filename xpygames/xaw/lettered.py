"""The resources that choose the font of a widget's text."""

from __future__ import annotations

from typing import TYPE_CHECKING

from xpygames.xt.converters import BOOLEAN, FONT, ConversionError, Converter, cannot_convert
from xpygames.xt.fonts import Font
from xpygames.xt.resources import Configurable, Resource

if TYPE_CHECKING:
    from xpygames.xt.application import Application
    from xpygames.xt.fontset import FontSet

FONT_ATTRIBUTES = {"font", "font_set", "international"}


def _font_set(app: Application, text: str) -> FontSet | None:
    if text.strip().lower() == "xtdefaultfontset":
        return None
    from xpygames.xt.fontset import FontSet  # few runs need it

    try:
        return FontSet(app.fonts, text)
    except ValueError as problem:
        raise ConversionError(f"{cannot_convert(text, 'FontSet')}: {problem}") from None


FONT_SET = Converter("FontSet", _font_set)


class Lettered(Configurable):
    """A widget that shows text, in its font or, if it is international, in its font set."""

    font = Resource("font", "Font", FONT, "XtDefaultFont")
    font_set = Resource("fontSet", "FontSet", FONT_SET, None)
    international = Resource("international", "International", BOOLEAN, False)

    def why_ignored(self, attribute: str) -> str:
        if attribute == "font_set" and not self.international:
            return "a fontSet counts only with international: true"
        if attribute == "font" and self.international and self.font_set:
            return "it is international, so it uses its fontSet"
        return super().why_ignored(attribute)

    def font_for(self, text: str = "") -> Font:
        if self.international and self.font_set:
            return self.font_set.font_for(text)
        return self.app.fonts.for_text(self.font, text)
