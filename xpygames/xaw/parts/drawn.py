"""What Simple shares with its Tip: readable colours, a pointer shape and a shaped window."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, ClassVar

from xpygames.xaw.parts.withdisplaylist import WithDisplayList
from xpygames.xt.background import has_catch_all_pixmap
from xpygames.xt.color import Color
from xpygames.xt.connection import Window
from xpygames.xt.converters import BORDER_PIXMAP, CURSOR, PIXEL, STRING, NoPixmap
from xpygames.xt.core import Core
from xpygames.xt.resources import Resource
from xpygames.xt.server.shape import cut_out

if TYPE_CHECKING:
    from xpygames.xt.drawing.pixmaps import Pixmap


class Drawn(WithDisplayList):
    """A widget that paints with ink() on ground(). It has all the resources of a Simple."""

    class_name = "Simple"
    draws = True
    theme_attributes = frozenset({"background", "foreground"})
    must_be_readable: ClassVar[bool] = False
    """Whether it drops a pixmap that would hide its text, unless the line was meant for it."""
    _is_cut = False
    """Whether its window has the outline of its pixmap."""

    foreground = Resource("foreground", "Foreground", PIXEL, "XtDefaultForeground")
    insensitive_border = Resource("insensitiveBorder", "Insensitive", BORDER_PIXMAP, None)
    cursor = Resource("cursor", "Cursor", CURSOR, None)
    cursor_name = Resource("cursorName", "Cursor", CURSOR, None)
    pointer_color = Resource("pointerColor", "Foreground", PIXEL, "XtDefaultForeground")
    pointer_background = Resource(
        "pointerColorBackground", "Background", PIXEL, "XtDefaultBackground"
    )
    tip = Resource("tip", "Tip", STRING, "")

    def ground(self) -> Color:
        """The background, or black or white if that would hide a foreground that the user set."""
        if "foreground" in self.chosen and "background" not in self.chosen:
            return with_contrast(self.background, self.foreground)
        return self.background if "foreground" in self.chosen else super().ground()

    def declines_pixmap(self) -> bool:
        pixmap = self.visible_pixmap() if self.must_be_readable else None
        is_in_the_way = (
            pixmap and pixmap.hides(self.ink()) and has_catch_all_pixmap(self, self.name)
        )
        return bool(is_in_the_way) or super().declines_pixmap()

    def realize(self, inside: Window) -> None:
        super().realize(inside)
        if self.background_pixmap and not has_catch_all_pixmap(self, self.name):
            self._cut_to_pixmap()

    def values_changed(self, attributes: set[str]) -> None:
        super().values_changed(attributes)
        if self.window_id and "background_pixmap" in attributes:
            self._cut_to_pixmap()

    def _cut_to_pixmap(self) -> None:
        """Shape the window like the opaque parts of its background pixmap, as Xaw does."""
        pixmap = self.background_pixmap
        outline = None
        if pixmap and not isinstance(pixmap, NoPixmap) and pixmap.clear:
            outline = pixmap.outline
        if outline is not None or self._is_cut:
            cut_out(self, outline)
            self._is_cut = outline is not None

    def border_tile(self) -> Pixmap | NoPixmap | None:
        if self.is_sensitive or not self.border_width:
            return self.border_pixmap
        if self.insensitive_border in (None, NoPixmap.NONE):
            return self.app.pixmaps.stipple(self.border_color, self.ground())
        return self.insensitive_border

    def ink(self) -> Color:
        """The colour to draw with: the foreground, made readable, and dimmed if insensitive."""
        return ink_of(self, self.foreground)

    def why_ignored(self, attribute: str) -> str:
        if attribute == "cursor" and self.cursor_name not in (None, self.cursor):
            return "its cursorName is set"
        has_cursor = self.cursor or self.cursor_name
        if attribute in ("pointer_color", "pointer_background") and not has_cursor:
            return "it has no cursor of its own"
        return super().why_ignored(attribute)

    def colors_in_use(self) -> list[Color]:
        return [*super().colors_in_use(), self.ink()]

    def window_attributes(self) -> dict[str, Any]:
        cursor = self.cursor_name or self.cursor
        shape = self.app.cursors.id_of(cursor, self.pointer_color, self.pointer_background)
        return super().window_attributes() | {"cursor": shape}


def ink_of(widget: Core, foreground: Color) -> Color:
    """The colour that a widget draws with, dimmed if the widget is insensitive.

    A foreground that the user did not choose becomes black or white if it would be hard to read.
    """
    ground = widget.ground()
    ink = foreground if "foreground" in widget.chosen else with_contrast(foreground, ground)
    return ink if widget.is_sensitive else ink.mix(ground, 0.5)


def with_contrast(color: Color, other: Color) -> Color:
    """Return `color` if it has enough contrast with `other`, and else black or white."""
    return color if color.is_readable_on(other) else other.opposite
