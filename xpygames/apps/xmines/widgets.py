"""The two widgets of xmines that do more than their Athena classes."""

from __future__ import annotations

from xpygames.ui.cellshape import SMALL_SET, CellShape
from xpygames.ui.statusline import Status
from xpygames.xaw.text import Text
from xpygames.xt.bitmap import Bitmap
from xpygames.xt.color import Color
from xpygames.xt.converters import PIXEL
from xpygames.xt.events import KEY_EVENTS, Event, pressed_button
from xpygames.xt.input.keysyms import character
from xpygames.xt.input.translations import Call
from xpygames.xt.resources import Resource

MOST_STARS = 3


class CountField(Text):
    """The number of mines. Until it is clicked or edited, letters go to the game."""

    _count = ""
    _was_clicked = False

    def show_count(self, count: int) -> None:
        self._count, self._was_clicked = str(count), False
        self.set_text(self._count)

    @property
    def _is_in_use(self) -> bool:
        return self._was_clicked or self.string != self._count

    def handle_event(self, event: Event) -> bool:
        self._was_clicked |= bool(pressed_button(event))
        return super().handle_event(event)

    def call_action(self, call: Call, event: Event) -> None:
        if call.action == "enter-window":
            self._was_clicked = False
        if call.action == "insert-char" and event.type in KEY_EVENTS and not self._is_in_use:
            typed = character(self.app.keyboard.keymap.lookup(event.detail, event.state))
            if not typed.isdigit():
                any(widget.handle_event(event) for widget in self.lineage[1:])
                return
        super().call_action(call, event)


class StarStatus(Status):
    """The status line, with the stars of a win at its left."""

    star_color = Resource("starColor", "StarColor", PIXEL, "#e09a00")

    _stars = 0

    def initialize(self) -> None:
        super().initialize()
        self._plain_bitmap = self.left_bitmap

    @property
    def room(self) -> int:
        """The width that is left for the text."""
        return self.width - 2 * self.internal_width - self._left_offset()

    def show_stars(self, stars: int) -> None:
        if stars != self._stars:
            self._stars = stars
            self.set_values(left_bitmap=self._row_of(stars) if stars else self._plain_bitmap)

    def _row_of(self, stars: int) -> Bitmap:
        side = max(1, self.height - 1)
        shape = CellShape(side, side, is_smooth=side != SMALL_SET)
        names = ["star"] * stars + ["nostar"] * (MOST_STARS - stars)
        parts = [shape.picture(name, self.app.bitmap) for name in names]
        lines = range(min(part.height for part in parts))
        starts = [sum(part.width for part in parts[:end]) for end in range(MOST_STARS + 1)]
        rows = (sum(p.rows[y] << x for p, x in zip(parts, starts, strict=False)) for y in lines)
        coverage = b"".join(
            part.coverage[y * part.width : (y + 1) * part.width] for y in lines for part in parts
        )
        return Bitmap(f"stars{stars}", starts[-1], len(lines), tuple(rows), coverage)

    def _draw_bitmap(self, bitmap: Bitmap, ink: Color, x: int, y: int) -> None:
        super()._draw_bitmap(bitmap, self.star_color if self._stars else ink, x, y)
