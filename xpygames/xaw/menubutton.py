"""MenuButton: a Command that pops up a menu."""

from __future__ import annotations

from typing import TYPE_CHECKING, cast

from xpygames.messages import excerpt, warn
from xpygames.xaw.command import Command
from xpygames.xt.actions import action
from xpygames.xt.converters import WIDGET
from xpygames.xt.events import Event
from xpygames.xt.resources import Resource

if TYPE_CHECKING:  # the button is painted before menus are loaded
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
        """The popup that menuName names, on this button or else on the nearest widget above."""
        popups = (popup for widget in self.lineage for popup in widget.popups)
        menus = (popup for popup in popups if popup.class_name == "SimpleMenu")
        return next((cast("SimpleMenu", m) for m in menus if m.name == self.menu_name), None)

    @action("PopupMenu")
    def pop_up_menu(self, event: Event) -> None:
        if menu := self.menu:
            menu.pop_up_at(self, event)
        else:
            warn(f"MenuButton: Could not find menu widget named {excerpt(self.menu_name)}.")
