"""Sme: the base of a menu's entries, which have no window and draw on the menu's."""

from __future__ import annotations

from collections.abc import Callable
from typing import ClassVar, cast

from xpygames.xaw.parts.drawn import ink_of
from xpygames.xt.color import Color
from xpygames.xt.converters import PIXEL
from xpygames.xt.core import Core, Size
from xpygames.xt.input.translations import Table
from xpygames.xt.resources import Resource

_WINDOW_RESOURCES = Core.resources.keys() - {"width", "height", "sensitive", "ancestor_sensitive"}


class Sme(Core):
    """A blank entry of a SimpleMenu, and the base of the other kinds."""

    class_name = "Sme"
    can_be_chosen: ClassVar[bool] = False

    foreground = Resource("foreground", "Foreground", PIXEL, "XtDefaultForeground")

    def __init_subclass__(cls) -> None:
        """An entry has no window, so it lacks the resources that Core has for one."""
        super().__init_subclass__()
        for attribute in _WINDOW_RESOURCES:
            del cls.resources[attribute]

    def __init__(self, menu: Core, name: str, callback: Callable[[], object] | None = None) -> None:
        # Core reads these, though they are no resources here.
        self.x = self.y = self.border_width = 0
        self.accelerators = None
        self.background_pixmap = None
        super().__init__(menu, name)
        self.callback = callback

    def _compose_translations(self) -> None:
        self.table = Table()

    @property
    def menu(self) -> Core:
        return cast(Core, self.parent)

    @property
    def is_shown(self) -> bool:
        return self.menu.is_shown

    def root_position(self) -> tuple[int, int]:
        left, top = self.menu.root_position()
        return left + self.x, top + self.y

    def fitting_size(self) -> Size:
        """The size that the content needs, where no resource sets one."""
        return 0, 0

    def preferred_size(self) -> Size:
        (width, height), fitting = self.wanted_size, self.fitting_size()
        return width or fitting[0], height or fitting[1]

    def ground(self) -> Color:
        return self.menu.ground()

    def ink(self) -> Color:
        return ink_of(self, self.foreground)

    def colors_in_use(self) -> list[Color]:
        return [self.ink()]

    def values_changed(self, attributes: set[str]) -> None:
        self.wanted_size = self._wanted_size_after(attributes)
        self.menu.child_changed()

    def paint(self, is_highlighted: bool) -> None:
        """Draw the entry over the menu's background."""
