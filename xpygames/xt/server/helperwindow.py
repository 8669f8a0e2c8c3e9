"""Plain windows that a widget needs beside its own."""

from __future__ import annotations

from Xlib import X

from xpygames.xt.bitmap import Rectangle
from xpygames.xt.color import Color
from xpygames.xt.core import Core, clamp


class HelperWindow:
    """A patch of colour in a widget's window. It has no resources, and events pass through it."""

    def __init__(
        self, parent: Core, color: Color, border_width: int = 0, border_color: Color | None = None
    ) -> None:
        pixel = parent.app.colormap.pixel
        self._window = parent.window.create_window(
            *(0, 0, 1, 1, border_width, X.CopyFromParent),
            background_pixel=pixel(color),
            border_pixel=pixel(border_color or color),
        )
        self._box: Rectangle | None = None

    def take_in(self, widget: Core) -> None:
        """Move the widget's window into this one, which then clips it."""
        widget.window.reparent(self._window.id, widget.x, widget.y)

    def show(self, box: Rectangle | None) -> None:
        """Show the window at `box`, or hide it if that is None."""
        if box and box != self._box:
            x, y, width, height = map(clamp, box)
            self._window.configure(x=x, y=y, width=width, height=height)
            self._window.map()
        elif self._box and not box:
            self._window.unmap()
        self._box = box
