"""Label: lines of text, or a bitmap."""

from __future__ import annotations

from xpygames.xaw.parts.withfont import FONT_ATTRIBUTES, WithFontSet
from xpygames.xaw.simple import Simple
from xpygames.xt.bitmap import Bitmap
from xpygames.xt.color import Color
from xpygames.xt.converters import BITMAP, BOOLEAN, DIMENSION, STRING, words
from xpygames.xt.core import Size
from xpygames.xt.fonts import Font
from xpygames.xt.resources import Resource

JUSTIFY = words("Justify", "left", "center", "right")

_SIZE_ATTRIBUTES = {"label", "bitmap", "left_bitmap", "internal_width", "internal_height"}


class Label(Simple, WithFontSet):
    """Shows a text or a bitmap, and takes no input."""

    class_name = "Label"
    content_attributes = frozenset({"label"})

    label = Resource("label", "Label", STRING, "")
    justify = Resource("justify", "Justify", JUSTIFY, "center")
    internal_width = Resource("internalWidth", "Width", DIMENSION, 4)
    internal_height = Resource("internalHeight", "Height", DIMENSION, 2)
    bitmap = Resource("bitmap", "Pixmap", BITMAP, None)
    left_bitmap = Resource("leftBitmap", "LeftBitmap", BITMAP, None)
    resize = Resource("resize", "Resize", BOOLEAN, True)

    def initialize(self) -> None:
        if "label" not in self.given:
            self.label = self.name
        if self.left_bitmap and "left_bitmap" not in self.chosen:
            self.left_bitmap = self.left_bitmap.scaled(self.app.magnify)
        if self.chosen.isdisjoint({"border_width", "internal_height"}):
            self._round_margin_with_border()
        width, height = self._fitting_size()
        self.wanted_size = (self.width or width, self.height or height)

    def _round_margin_with_border(self) -> None:
        """Magnify the border and internalHeight as one length, and not each by itself.

        Rounded separately, labels with and without a border would lose their common baseline.
        """
        parts = (self.border_width, self.internal_height)
        plain = sum(round(part / self.app.magnify) for part in parts)
        self.internal_height = self.app.scaled(plain) - self.border_width

    def _shown_font(self) -> Font:
        return self.font_for(self.label)

    def _content_size(self) -> Size:
        if self.bitmap:
            return self.bitmap.width, self.bitmap.height
        font = self._shown_font()
        lines = self.label.removesuffix("\n").split("\n")
        return max(map(font.width, lines)), font.height * len(lines)

    def _left_offset(self) -> int:
        shown = None if self.bitmap else self.left_bitmap
        return shown.width + self.internal_width if shown else 0

    def _fitting_size(self) -> Size:
        width, height = self._content_size()
        return (
            width + 2 * self.internal_width + self._left_offset(),
            height + 2 * self.internal_height,
        )

    def why_ignored(self, attribute: str) -> str:
        if self.bitmap and attribute in ("label", "font", "face_name", "face_size", "left_bitmap"):
            return "it shows its bitmap instead"
        return super().why_ignored(attribute)

    def values_changed(self, attributes: set[str]) -> None:
        if self.resize and attributes & (_SIZE_ATTRIBUTES | FONT_ATTRIBUTES):
            self.request_size(self._fitting_size())
        super().values_changed(attributes)

    def draw(self) -> None:
        self.draw_content(self.ink())

    def draw_content(self, ink: Color) -> None:
        self.draw_display_list()
        canvas, window = self.app.canvas, self.window_id
        width, height = self._content_size()
        left = self.internal_width + self._left_offset()
        starts = {
            "left": left,
            "center": (self.width - width) // 2,
            "right": self.width - width - self.internal_width,
        }
        x, y = max(left, starts[self.justify]), (self.height - height) // 2
        if self.bitmap:
            self._draw_bitmap(self.bitmap, ink, x, y)
            return
        if self.left_bitmap:
            top = (self.height - self.left_bitmap.height) // 2
            self._draw_bitmap(self.left_bitmap, ink, self.internal_width, top)
        font = self._shown_font()
        for number, line in enumerate(self.label.split("\n")):
            canvas.text(window, ink, font, x, y + number * font.height + font.ascent, line)

    def _draw_bitmap(self, bitmap: Bitmap, ink: Color, x: int, y: int) -> None:
        """Paint the bitmap with its clear pixels, as Xaw does, except over a default pixmap."""
        paper = self.ink() if ink == self.ground() else self.ground()
        if not self.background_pixmap or "background_pixmap" in self.chosen:
            self.app.canvas.fill(self.window_id, paper, [(x, y, bitmap.width, bitmap.height)])
        self.app.canvas.picture(self.window_id, bitmap, ink, paper, x, y)
