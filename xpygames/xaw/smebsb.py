"""SmeBSB: a menu entry of a bitmap, a string and a bitmap."""

from __future__ import annotations

from xpygames.xaw.label import JUSTIFY
from xpygames.xaw.parts.withfont import WithFontSet
from xpygames.xaw.sme import Sme
from xpygames.xt.bitmap import Bitmap
from xpygames.xt.color import Color
from xpygames.xt.converters import BITMAP, DIMENSION, INT, STRING, WIDGET
from xpygames.xt.core import Size, clamp
from xpygames.xt.resources import Resource

_KEY_GAP = "000"
"""As wide as the least room between a label and its key."""


class SmeBSB(Sme, WithFontSet):
    """A menu entry that can be chosen: a label, with room for a bitmap on each side."""

    class_name = "SmeBSB"
    can_be_chosen = True

    label = Resource("label", "Label", STRING, "")
    justify = Resource("justify", "Justify", JUSTIFY, "left")
    vert_space = Resource("vertSpace", "VertSpace", INT, 25)
    left_margin = Resource("leftMargin", "HorizontalMargins", DIMENSION, 4)
    right_margin = Resource("rightMargin", "HorizontalMargins", DIMENSION, 4)
    left_bitmap = Resource("leftBitmap", "LeftBitmap", BITMAP, None)
    right_bitmap = Resource("rightBitmap", "RightBitmap", BITMAP, None)
    menu_name = Resource("menuName", "MenuName", WIDGET, "")

    key_name = ""
    """The key that does the same as this entry. It stands at the right."""
    _original: SmeBSB | None = None

    def initialize(self) -> None:
        if "label" not in self.given:
            self.label = self.name

    def stand_for(self, original: SmeBSB) -> None:
        """Become a user's copy of an entry in another menu, and run that one's callback."""
        self._original, self.callback = original, original.callback

    def prepare_to_show(self) -> None:
        """Update the entry as its menu opens. A copy takes its original's key, tick and greying."""
        if self._original:
            self._original.prepare_to_show()
            for attribute in {"key_name", "left_bitmap", "sensitive"} - self.chosen:
                setattr(self, attribute, getattr(self._original, attribute))

    def _key_room(self) -> int:
        return self.font_for(self.key_name).width(_KEY_GAP + self.key_name) if self.key_name else 0

    def fitting_size(self) -> Size:
        font = self.font_for(self.label)
        return (
            self.left_margin + font.width(self.label) + self._key_room() + self.right_margin,
            clamp(font.height * (100 + self.vert_space) // 100, 1),
        )

    def paint(self, is_highlighted: bool) -> None:
        canvas, window, ink = self.app.canvas, self.menu.window_id, self.ink()
        if is_highlighted:
            canvas.fill(window, ink, [(self.x, self.y, self.width, self.height)])
            ink = self.ground()
        font = self.font_for(self.label)
        spare = self.width - self.left_margin - self.right_margin - font.width(self.label)
        has_key = 0 < self._key_room() <= spare  # in a narrow menu the label comes first
        spare -= self._key_room() if has_key else 0
        indent = {"left": 0, "center": spare // 2, "right": spare}[self.justify]
        baseline = self.y + (self.height - font.height) // 2 + font.ascent
        canvas.text(window, ink, font, self.x + self.left_margin + indent, baseline, self.label)
        if has_key:
            font = self.font_for(self.key_name)
            x = self.x + self.width - self.right_margin - font.width(self.key_name)
            canvas.text(window, ink, font, x, baseline, self.key_name)
        if left := self.left_bitmap:
            self._paint_bitmap(left, ink, (self.left_margin - left.width) // 2)
        if right := self.right_bitmap:
            self._paint_bitmap(right, ink, self.width - (self.right_margin + right.width) // 2)

    def _paint_bitmap(self, bitmap: Bitmap, ink: Color, x: int) -> None:
        y = self.y + (self.height - bitmap.height) // 2
        paper = self.ink() if ink == self.ground() else self.ground()
        self.app.canvas.picture(self.menu.window_id, bitmap, ink, paper, self.x + x, y)
