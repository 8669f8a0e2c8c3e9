"""The resource displayList, for the classes that have it in Xaw."""

from __future__ import annotations

from typing import TYPE_CHECKING

from xpygames.xt.converters import Context, ConversionError, Converter, cannot_convert
from xpygames.xt.core import Core
from xpygames.xt.resources import Resource

if TYPE_CHECKING:
    from xpygames.xt.drawing.displaylist import DisplayList


def _display_list(app: Context, text: str) -> DisplayList | None:
    if not text.strip():
        return None
    from xpygames.xt.drawing.displaylist import DisplayList  # few runs need it

    try:
        return DisplayList(app, text)
    except ValueError as problem:
        raise ConversionError(cannot_convert(text, "XawDisplayList", problem)) from None


DISPLAY_LIST = Converter("XawDisplayList", _display_list, scales=True)


class WithDisplayList(Core):
    """A widget that takes a displayList. A subclass's draw() must call draw_display_list()."""

    display_list = Resource("displayList", "DisplayList", DISPLAY_LIST, None)

    def has_content(self) -> bool:
        return self.draws or self.display_list is not None

    def draw_display_list(self) -> None:
        if self.display_list and not self.yields_to_user_colors("display_list"):
            self.display_list.draw(self)

    def draw(self) -> None:
        self.draw_display_list()

    def exposed(self) -> None:
        # Clear the window first: smooth text gets bolder when drawn twice, and a list may invert.
        if self.display_list or self.app.canvas.has_blended:
            self.redraw()
        else:
            self.draw()
