"""The actions with which any widget's translations open a menu."""

from __future__ import annotations

from xpygames.messages import excerpt
from xpygames.xaw.parts.menunames import find_menu
from xpygames.xaw.simplemenu import SimpleMenu
from xpygames.xt.actions import ActionError, action
from xpygames.xt.core import Core
from xpygames.xt.events import Event


class MenuActions:
    """The actions of a binding such as `XawPositionSimpleMenu(name) MenuPopup(name)`."""

    def prepare(self, widget: Core, name: str = "", *_: str) -> None:
        """Make the menu that a binding names at the start, so that editres and -explain see it."""
        find_menu(widget, name, SimpleMenu)

    @action("XawPositionSimpleMenu")
    def position(self, widget: Core, event: Event, name: str) -> None:
        _menu(widget, name).move_under_pointer(event)

    @action("MenuPopup", "XtMenuPopup")
    def pop_up(self, widget: Core, event: Event, name: str) -> None:
        _menu(widget, name).pop_up_in_place(event)


def _menu(widget: Core, name: str) -> SimpleMenu:
    if menu := find_menu(widget, name, SimpleMenu):
        return menu
    raise ActionError(f"there is no menu {excerpt(name)}")


ACTIONS = MenuActions()
