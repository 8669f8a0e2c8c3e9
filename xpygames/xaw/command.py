"""Command: a label that can be pressed."""

from __future__ import annotations

from collections.abc import Callable

from xpygames.xaw.label import Label
from xpygames.xt.actions import action
from xpygames.xt.connection import Window
from xpygames.xt.converters import DIMENSION, INT, words
from xpygames.xt.core import Core, clamp
from xpygames.xt.events import Event
from xpygames.xt.resources import Resource
from xpygames.xt.server.shape import round_corners

SHAPE_STYLE = words("ShapeStyle", "Rectangle", "Oval", "Ellipse", "RoundedRectangle")


class Command(Label):
    """A button. A click on it runs `callback`."""

    class_name = "Command"

    highlight_thickness = Resource("highlightThickness", "Thickness", DIMENSION, 2)
    shape_style = Resource("shapeStyle", "ShapeStyle", SHAPE_STYLE, "Rectangle")
    corner_round_percent = Resource("cornerRoundPercent", "CornerRoundPercent", INT, 25)

    default_translations = """
        <EnterWindow>:  highlight()
        <LeaveWindow>:  reset()
        <Btn1Down>:     set()
        <Btn1Up>:       notify() unset()
    """

    def __init__(
        self, parent: Core, name: str, callback: Callable[[], object] | None = None
    ) -> None:
        super().__init__(parent, name)
        self.callback = callback
        self.is_set = False
        self._highlight = ""
        """When the frame is drawn: "always", "when unset", or "" for never."""

    def initialize(self) -> None:
        super().initialize()
        self._outline: tuple[float, ...] | None = None
        """The size, border and radii for which the window was last shaped."""
        lines = self.chosen if "shape_style" in self.chosen else self.given
        if self.shape_style != "Rectangle" and "highlight_thickness" not in lines:
            self.highlight_thickness = 0

    def realize(self, inside: Window) -> None:
        super().realize(inside)
        self._reshape()

    def lay_out(self) -> None:
        self._reshape()

    def values_changed(self, attributes: set[str]) -> None:
        super().values_changed(attributes)
        self._reshape()

    def why_ignored(self, attribute: str) -> str:
        if attribute == "corner_round_percent" and self.shape_style != "RoundedRectangle":
            return "its shapeStyle is not roundedRectangle"
        return super().why_ignored(attribute)

    def _corner_radii(self) -> tuple[float, float]:
        if self.shape_style == "Ellipse":
            return self.width / 2, self.height / 2
        percents = {"Oval": 50, "RoundedRectangle": clamp(self.corner_round_percent, 0, 50)}
        radius = min(self.width, self.height) * percents.get(self.shape_style, 0) / 100
        return radius, radius

    def _reshape(self) -> None:
        if not self.window_id or (self.shape_style == "Rectangle" and not self._outline):
            return
        radii = self._corner_radii()
        outline = (self.width, self.height, self.border_width, *radii)
        if outline != self._outline:
            self._outline = outline
            round_corners(self, *radii)

    def draw(self) -> None:
        canvas, whole = self.app.canvas, (0, 0, self.width, self.height)
        ink = self.ink()
        if self.is_set:
            canvas.fill(self.window_id, ink, [whole])
            ink = self.ground()
        if self._highlight == "always" or (self._highlight and not self.is_set):
            canvas.frame(self.window_id, ink, whole, self.highlight_thickness)
        self.draw_content(ink)

    def _set_state(self, is_set: bool, highlight: str) -> None:
        if (is_set, highlight) != (self.is_set, self._highlight):
            self.is_set, self._highlight = is_set, highlight
            self.redraw()

    @action()
    def highlight(self, event: Event, condition: str = "") -> None:
        self._set_state(self.is_set, "always" if condition[:1] in ("A", "a") else "when unset")

    @action()
    def unhighlight(self, event: Event) -> None:
        self._set_state(self.is_set, "")

    @action("set")
    def press(self, event: Event) -> None:
        self._set_state(True, self._highlight)

    @action()
    def unset(self, event: Event) -> None:
        self._set_state(False, self._highlight)

    @action()
    def reset(self, event: Event) -> None:
        self._set_state(False, "")

    @action()
    def notify(self, event: Event) -> None:
        if self.is_set and self.callback:
            self.callback()
