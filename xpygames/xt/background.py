"""What lies behind a widget's drawing: its background colour, its pixmap, or its parent's."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from Xlib import X

from xpygames.xt.color import Color
from xpygames.xt.converters import NoPixmap

if TYPE_CHECKING:
    from xpygames.xt.core import Core
    from xpygames.xt.drawing.pixmaps import Pixmap


def shows_parent(widget: Core) -> bool:
    """Whether its backgroundPixmap is ParentRelative, so that the parent's shows through."""
    return widget.background_pixmap is NoPixmap.PARENT_RELATIVE


def visible_pixmap(widget: Core) -> Pixmap | None:
    """The picture behind everything that the widget draws: its own, or its parent's."""
    if shows_parent(widget) and widget.parent and widget.shell is not widget:
        return visible_pixmap(widget.parent)
    pixmap = widget.background_pixmap
    return None if not pixmap or isinstance(pixmap, NoPixmap) else pixmap.over(widget.background)


def visible_color(widget: Core) -> Color:
    """The colour against which the widget's text must be readable.

    That is its background, unless a dark pixmap covers a light background, or the reverse. Then it
    is the pixmap's average.
    """
    own = seen = widget.background
    if shows_parent(widget) and widget.shell is not widget:
        seen = widget.parent.ground() if widget.parent else own
    elif pixmap := visible_pixmap(widget):
        seen = pixmap.average
    return own if seen is own or seen.opposite == own.opposite else seen


def background_attributes(widget: Core) -> dict[str, Any]:
    """The window attribute with which the server paints the background."""
    pixmap = widget.background_pixmap
    if pixmap is NoPixmap.PARENT_RELATIVE:
        return {"background_pixmap": X.ParentRelative}
    # A window with X's background None is never cleared, and each text would cover the last.
    if pixmap is None or pixmap is NoPixmap.NONE:
        return {"background_pixel": widget.app.colormap.pixel(widget.ground())}
    return {"background_pixmap": pixmap.over(widget.background).id}


def paint_background(widget: Core, buffer: int, width: int, height: int) -> None:
    """Give an off-screen buffer the background that the server gives the widget's window."""
    owner, x, y = widget, 0, 0
    while shows_parent(owner) and owner.parent:
        x, y = x - owner.x - owner.border_width, y - owner.y - owner.border_width
        owner = owner.parent
    if pixmap := visible_pixmap(widget):
        pixmap.fill(buffer, (0, 0, width, height), (x, y))
    else:
        widget.app.canvas.fill(buffer, owner.ground(), [(0, 0, width, height)])


def yields_to_user_colors(widget: Core, attribute: str) -> bool:
    """Whether to leave out a pixmap or display list that our app-defaults give the widget.

    Ours are drawn for our own colours, and would clash with any that the user has chosen.
    """
    if attribute in widget.chosen or attribute not in widget.given:
        return False
    # Ask the database: a Form has no foreground, but must suit the labels that lie on it.
    line = widget.scope.lookup("foreground", "Foreground")
    has_users_foreground = line is not None and not line.is_default
    has_users_colors = has_users_foreground or bool(widget.chosen & widget.theme_attributes)
    return has_users_colors or widget.app.reverse_video


def has_catch_all_pixmap(widget: Core, *names: str) -> bool:
    """Whether the line for backgroundPixmap names neither the program nor any of `names`.

    Such a line, like `*backgroundPixmap`, may well have been written for other programs.
    """
    entry = widget.scope.lookup("backgroundPixmap", "Pixmap")
    ours = {widget.app.name, widget.app.class_name, *names}
    return entry is not None and ours.isdisjoint(part for _, part in entry.specifier)
