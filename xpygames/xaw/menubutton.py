"""MenuButton: a Command that pops up a menu."""

from __future__ import annotations

from typing import TYPE_CHECKING

from xpygames.messages import excerpt, warn
from xpygames.xaw.command import Command
from xpygames.xt.actions import action
from xpygames.xt.converters import WIDGET
from xpygames.xt.events import Event
from xpygames.xt.resources import Resource

if TYPE_CHECKING:
    from xpygames.xaw.simplemenu import SimpleMenu


class MenuButton(Command):
    """A button that pops up the SimpleMenu which its resource menuName names."""

    class_name = "MenuButton"

    menu_name = Resource("menuName", "MenuName", WIDGET, "menu")

    default_translations = """
        <EnterWindow>:  highlight()
        <LeaveWindow>:  reset()
        <Btn1Down>:     reset() PopupMenu()
        <Btn2Down>:     reset() PopupMenu()
        <Btn3Down>:     reset() PopupMenu()
    """

    @property
    def menu(self) -> SimpleMenu | None:
        """The nearest menu that menuName names."""
        from xpygames.xaw.parts.menunames import find_menu  # no first picture has a menu
        from xpygames.xaw.simplemenu import SimpleMenu

        return find_menu(self, self.menu_name, SimpleMenu)

    def complete(self) -> None:
        super().complete()
        if "menu_name" in self.given:
            _ = self.menu  # it may have to be made, and editres and -explain should see it

    def why_ignored(self, attribute: str) -> str:
        if attribute == "menu_name" and not self.menu:
            return f"there is no menu {excerpt(self.menu_name)}"
        return super().why_ignored(attribute)

    @action("PopupMenu")
    def pop_up_menu(self, event: Event) -> None:
        if menu := self.menu:
            menu.pop_up_at(self, event)
        else:
            warn(f"MenuButton: Could not find menu widget named {excerpt(self.menu_name)}.")
