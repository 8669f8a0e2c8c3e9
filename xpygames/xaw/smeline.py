"""SmeLine: a line between the entries of a menu."""

from __future__ import annotations

from xpygames.xaw.sme import Sme
from xpygames.xt.color import Color
from xpygames.xt.converters import BITMAP, DIMENSION
from xpygames.xt.core import Size
from xpygames.xt.resources import Resource


class SmeLine(Sme):
    """A separator in a menu."""

    class_name = "SmeLine"

    line_width = Resource("lineWidth", "LineWidth", DIMENSION, 1)
    stipple = Resource("stipple", "Stipple", BITMAP, None)

    def fitting_size(self) -> Size:
        return 0, self.line_width

    def ink(self) -> Color:
        # Only the plain look, in which borders have the text's colour too, draws it so strongly.
        is_ours = "border_color" in self.menu.given - self.menu.chosen
        is_quiet = (is_ours or self.app.has_dark_look) and "foreground" not in self.chosen
        return self.menu.border_color if is_quiet else super().ink()

    def paint(self, is_highlighted: bool) -> None:
        line = (self.x, self.y + (self.height - self.line_width) // 2, self.width, self.line_width)
        canvas, window = self.app.canvas, self.menu.window_id
        if self.stipple:
            pattern = self.app.bitmap_pixmap(self.stipple)
            canvas.fill_stippled(window, self.ink(), line, pattern, (0, line[1]))
        else:
            canvas.fill(window, self.ink(), [line])
