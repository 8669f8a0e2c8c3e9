"""Command: a label that can be pressed."""

from __future__ import annotations

from collections.abc import Callable

from xpygames.xaw.label import Label
from xpygames.xt.actions import action
from xpygames.xt.converters import DIMENSION
from xpygames.xt.core import Core
from xpygames.xt.events import Event
from xpygames.xt.resources import Resource


class Command(Label):
    class_name = "Command"

    highlight_thickness = Resource("highlightThickness", "Thickness", DIMENSION, 2)

    default_translations = """
        <EnterWindow>:  highlight()
        <LeaveWindow>:  reset()
        <Btn1Down>:     set()
        <Btn1Up>:       notify() unset()
    """

    def __init__(self, parent: Core, name: str, callback: Callable[[], None] | None = None) -> None:
        super().__init__(parent, name)
        self.callback = callback
        self.is_set = False
        self._highlight = ""

    def draw(self) -> None:
        canvas, whole = self.app.canvas, (0, 0, self.width, self.height)
        ink = self.ink()
        if self.is_set:
            canvas.fill(self.window_id, ink, [whole])
            ink = self.ground()
        if self._highlight == "always" or (self._highlight and not self.is_set):
            canvas.frame(self.window_id, ink, whole, self.highlight_thickness)
        self.draw_content(ink)

    def _become(self, is_set: bool, highlight: str) -> None:
        if (is_set, highlight) != (self.is_set, self._highlight):
            self.is_set, self._highlight = is_set, highlight
            self.redraw()

    @action()
    def highlight(self, event: Event, condition: str = "") -> None:
        self._become(self.is_set, "always" if condition[:1] in ("A", "a") else "when unset")

    @action()
    def unhighlight(self, event: Event) -> None:
        self._become(self.is_set, "")

    @action("set")
    def press(self, event: Event) -> None:
        self._become(True, self._highlight)

    @action()
    def unset(self, event: Event) -> None:
        self._become(False, self._highlight)

    @action()
    def reset(self, event: Event) -> None:
        self._become(False, "")

    @action()
    def notify(self, event: Event) -> None:
        if self.is_set and self.callback:
            self.callback()
