"""Helpers for widgets that paint their own background, or judge a background pixmap."""

from __future__ import annotations

from xpygames.xt.core import Core


def paint_background(widget: Core, buffer: int, width: int, height: int) -> None:
    """Give an off-screen buffer the background that the server gives the widget's window."""
    owner, x, y = widget, 0, 0
    while owner.shows_parent() and owner.parent:
        x, y = x - owner.x - owner.border_width, y - owner.y - owner.border_width
        owner = owner.parent
    if pixmap := widget.visible_pixmap():
        pixmap.fill(buffer, (0, 0, width, height), (x, y))
    else:
        widget.app.canvas.fill(buffer, owner.ground(), [(0, 0, width, height)])


def has_catch_all_pixmap(widget: Core, *names: str) -> bool:
    """Whether the line for backgroundPixmap names neither the program nor any of `names`.

    Such a line, like `*backgroundPixmap`, may well have been written for other programs.
    """
    entry = widget.scope.lookup("backgroundPixmap", "Pixmap")
    ours = {widget.app.name, widget.app.class_name, *names}
    return entry is not None and ours.isdisjoint(part for _, part in entry.specifier)
