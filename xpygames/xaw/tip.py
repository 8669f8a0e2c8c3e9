"""Tip: the small window that shows a widget's resource `tip` while the pointer rests on it."""

from __future__ import annotations

from functools import partial
from typing import Any

from xpygames.xaw.parts.drawn import Drawn
from xpygames.xaw.parts.withbackingstore import WithBackingStore
from xpygames.xaw.parts.withfont import WithFontSet
from xpygames.xt.converters import DIMENSION, INT
from xpygames.xt.core import Core, Size, clamp
from xpygames.xt.input.hover import Hover, show_as_tooltip
from xpygames.xt.resources import Resource

_POINTER_GAP = 12
_LONGEST_WAIT = 2**31 - 1


class Tip(Drawn, WithFontSet, WithBackingStore):
    """A tooltip. All the widgets under one top shell share it, and it lies on the root window."""

    class_name = "Tip"

    top_margin = Resource("topMargin", "VerticalMargins", DIMENSION, 2)
    bottom_margin = Resource("bottomMargin", "VerticalMargins", DIMENSION, 2)
    left_margin = Resource("leftMargin", "HorizontalMargins", DIMENSION, 6)
    right_margin = Resource("rightMargin", "HorizontalMargins", DIMENSION, 6)
    timeout = Resource("timeout", "Timeout", INT, 500)

    def __init__(self, top: Core) -> None:
        self._create_below(top, "tip")
        top.popups.append(self)
        self._hover: Hover | None = None
        self._pointer = (0, 0)
        self._text = ""
        """What it shows: nothing while it is down."""

    @classmethod
    def serving(cls, widget: Core) -> Tip:
        """The Tip that shows this widget's text. It is made if there is none yet."""
        top = widget.lineage[-1]
        return next((popup for popup in top.popups if isinstance(popup, Tip)), None) or cls(top)

    @property
    def is_shown(self) -> bool:
        return bool(self._text)

    def await_rest(self, subject: Drawn) -> None:
        """Show this widget's tip once the pointer has kept still for `timeout`."""
        if self._hover:
            self._hover.end()
        seconds = clamp(self.timeout, 0, _LONGEST_WAIT) / 1000
        self._hover = Hover(self.app, seconds, partial(self._appear, subject), self._vanish)

    def _appear(self, subject: Drawn, x: int, y: int) -> None:
        if subject.tip and not (self.app.spring_loaded or subject.shell.dialogs):
            self._text, self._pointer = subject.tip, (x, y)
            self._place()
            show_as_tooltip(self)

    def _vanish(self) -> None:
        if self.is_shown:
            self._text = ""
            self.window.unmap()

    def _place(self) -> None:
        """Centre the tip below the pointer, or above it if there is no room."""
        monitor = self.app.monitors.at(*self._pointer)
        (width, height), edge = self.preferred_size(), self.border_width
        gap = self.app.scaled(_POINTER_GAP)
        x, y = self._pointer[0] - width // 2, self._pointer[1] + gap
        if y + height + 2 * edge > monitor.bottom:
            y -= height + edge + 2 * gap
        x, y = monitor.nearest_place(x, y, width + 2 * edge, height + 2 * edge)
        self.configure(x, y, width, height)

    def preferred_size(self) -> Size:
        font, lines = self.font_for(self._text), self._text.removesuffix("\n").split("\n")
        return (
            self.left_margin + max(map(font.width, lines)) + self.right_margin,
            self.top_margin + font.height * len(lines) + self.bottom_margin,
        )

    def why_ignored(self, attribute: str) -> str:
        if attribute in ("x", "y", "width", "height", "mapped_when_managed"):
            return "a tip appears at the pointer, as large as its text"
        return super().why_ignored(attribute)

    def request_size(self, size: Size) -> None:
        """Do nothing: the text alone gives the size."""

    def child_changed(self) -> None:
        if self.is_shown:
            self._place()

    def update_mapping(self) -> None:
        """Do nothing: the pointer alone brings it up."""

    def window_attributes(self) -> dict[str, Any]:
        return super().window_attributes() | {"override_redirect": True, "save_under": True}

    def draw(self) -> None:
        font = self.font_for(self._text)
        self.draw_display_list()
        for number, line in enumerate(self._text.split("\n")):
            baseline = self.top_margin + number * font.height + font.ascent
            self.app.canvas.text(self.window_id, self.ink(), font, self.left_margin, baseline, line)
