"""Simple: the base of the widgets that draw, with a pointer shape and readable colours."""

from __future__ import annotations

from typing import Any

from xpygames.xaw.decorated import Decorated
from xpygames.xt.color import Color
from xpygames.xt.converters import CURSOR, PIXEL
from xpygames.xt.core import Core
from xpygames.xt.resources import Resource


class Simple(Decorated):
    """The base for a widget that draws: override draw(), and paint with ink() on ground()."""

    class_name = "Simple"
    draws = True

    foreground = Resource("foreground", "Foreground", PIXEL, "XtDefaultForeground")
    cursor = Resource("cursor", "Cursor", CURSOR, None)
    pointer_color = Resource("pointerColor", "Foreground", PIXEL, "XtDefaultForeground")
    pointer_background = Resource(
        "pointerColorBackground", "Background", PIXEL, "XtDefaultBackground"
    )

    def ground(self) -> Color:
        """The background, or black or white if that would hide a foreground that the user set."""
        if "foreground" in self.chosen and "background" not in self.chosen:
            return suited(self.background, self.foreground)
        return self.background

    def ink(self) -> Color:
        """The colour to draw with: the foreground, made readable, and dimmed if insensitive."""
        return ink_of(self, self.foreground)

    def colors_in_use(self) -> list[Color]:
        return [*super().colors_in_use(), self.ink()]

    def window_attributes(self) -> dict[str, Any]:
        shape = self.cursor and self.app.cursors.id_of(
            self.cursor, self.pointer_color, self.pointer_background
        )
        return super().window_attributes() | {"cursor": shape or 0}


def ink_of(widget: Core, foreground: Color) -> Color:
    """What a widget draws with. Of its two colours, one that the user did not set gives way."""
    ground = widget.ground()
    ink = foreground if "foreground" in widget.chosen else suited(foreground, ground)
    return ink if widget.is_sensitive else ink.mix(ground, 0.5)


def suited(color: Color, other: Color) -> Color:
    """`color` if it is readable with `other`, and else black or white."""
    return color if color.readable_on(other) == color else other.opposite
