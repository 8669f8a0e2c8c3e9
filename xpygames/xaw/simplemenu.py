"""SimpleMenu: a column of entries that pops up, and holds the pointer and the keys meanwhile."""

from __future__ import annotations

from typing import Any, cast

from xpygames.messages import excerpt, warn
from xpygames.xaw.parts.drawn import with_contrast
from xpygames.xaw.parts.menulayout import Margins, arrange, corner_by_button, corner_of_submenu
from xpygames.xaw.parts.menunames import find_menu, listed_entries
from xpygames.xaw.parts.withbackingstore import WithBackingStore
from xpygames.xaw.parts.withdisplaylist import WithDisplayList
from xpygames.xaw.sme import Sme
from xpygames.xaw.smebsb import SmeBSB
from xpygames.xt.actions import action
from xpygames.xt.bitmap import Rectangle
from xpygames.xt.color import Color
from xpygames.xt.converters import BOOLEAN, CURSOR, DIMENSION, STRING, WIDGET, cannot_convert
from xpygames.xt.core import Core, Size
from xpygames.xt.events import KEY_EVENTS, Event, pressed_button, released_button, screen_position
from xpygames.xt.popups import OverrideShell
from xpygames.xt.resources import Resource

_CLICK_SLACK = 4
"""How far the pointer may slip during a click, in pixels."""


class SimpleMenu(OverrideShell, WithDisplayList, WithBackingStore):
    """A pop-up menu. Its children are its entries."""

    class_name = "SimpleMenu"
    draws = True
    content_attributes = frozenset({"label"})

    label = Resource("label", "Label", STRING, "")
    cursor = Resource("cursor", "Cursor", CURSOR, None)
    row_height = Resource("rowHeight", "RowHeight", DIMENSION, 0)
    top_margin = Resource("topMargin", "VerticalMargins", DIMENSION, 0)
    left_margin = Resource("leftMargin", "HorizontalMargins", DIMENSION, 0)
    right_margin = Resource("rightMargin", "HorizontalMargins", DIMENSION, 0)
    bottom_margin = Resource("bottomMargin", "VerticalMargins", DIMENSION, 0)
    menu_on_screen = Resource("menuOnScreen", "MenuOnScreen", BOOLEAN, True)
    popup_on_entry = Resource("popupOnEntry", "PopupOnEntry", WIDGET, "")
    # Not in Xaw, where only the program can fill a menu.
    entry_names = Resource("entries", "Entries", STRING, "")

    default_translations = """
        <EnterWindow>:  highlight()
        <LeaveWindow>:  unhighlight()
        <Motion>:       highlight()
        <BtnDown>:      highlight()
        <Btn1Up>:       popdown() notify() unhighlight()
        <Btn2Up>:       popdown() notify() unhighlight()
        <Btn3Up>:       popdown() notify() unhighlight()
        <Key>Return:    choose-entry()
        <Key>KP_Enter:  choose-entry()
        <Key>space:     choose-entry()
        <Key>Escape:    popdown() unhighlight()
        <Key>Down:      next-entry()
        <Key>KP_Down:   next-entry()
        <Key>Up:        previous-entry()
        <Key>KP_Up:     previous-entry()
        <Key>Right:     enter-submenu()
        <Key>KP_Right:  enter-submenu()
        <Key>Left:      leave-submenu()
        <Key>KP_Left:   leave-submenu()
    """

    def initialize(self) -> None:
        super().initialize()
        self._highlighted: Sme | None = None
        self._button_box: Rectangle = (0, 0, 0, 0)
        """The screen box that the menu opens next to: a button, or one around the pointer."""
        self._corner: tuple[int, int] | None = None
        """The place of its top left corner, or None to open next to `_button_box`."""
        self._stay_up_box: Rectangle | None = None
        """If the press that opened the menu ends in here, it was a click, and the menu stays up.

        It is dropped once the pointer has been on an entry, which makes the press a drag.
        """
        self._dead_zone: Rectangle | None = None
        """Around the press that opened the menu. No entry is chosen until the pointer leaves it.

        On a small monitor the menu may open under the pointer, and a click must not run an entry.
        """
        self._parent_menu: SimpleMenu | None = None
        """The menu whose submenu this is at present."""
        self._submenu: SimpleMenu | None = None
        self._listed: list[Sme] = []
        """What the resource `entries` names. If that is nothing, all children are shown."""
        self.heading = SmeBSB(self, "menuLabel") if self.label else None
        """The entry that shows the resource `label`, and cannot be chosen."""
        if self.heading:
            self.heading.label = self.label
            if "justify" not in self.heading.given:
                self.heading.justify = "center"

    def complete(self) -> None:
        if self.entry_names:
            self._list_entries()
        for entry in self.entries:
            self._submenu_of(entry)  # it may have to be made, and -explain should see it
        super().complete()

    def _list_entries(self) -> None:
        self._listed = listed_entries(self, self.entry_names, SimpleMenu)
        if self._listed and self.heading and self.heading not in self._listed:
            self._listed.insert(0, self.heading)

    @property
    def entries(self) -> list[Sme]:
        """The entries that are shown, in order."""
        return self._listed or cast(list[Sme], self.children)

    def entry(self, name: str) -> Sme:
        return {entry.name: cast(Sme, entry) for entry in self.children}[name]

    def _choices(self) -> list[Sme]:
        usable = (entry for entry in self.entries if entry.can_be_chosen and entry.is_sensitive)
        return [entry for entry in usable if entry is not self.heading]

    # Geometry

    def _arrange(self) -> tuple[Size, dict[Sme, Rectangle]]:
        sizes = {entry: entry.preferred_size() for entry in self.entries}
        for entry, (width, _) in sizes.items():
            if self.row_height and entry is not self.heading:
                sizes[entry] = (width, self.row_height)
        margins = Margins(self.left_margin, self.top_margin, self.right_margin, self.bottom_margin)
        return arrange(self, sizes, margins)

    def preferred_size(self) -> Size:
        return self._arrange()[0]

    def lay_out(self) -> None:
        for entry, box in self._arrange()[1].items():
            entry.configure(*box)

    def _place(self) -> None:
        size = self.preferred_size()
        if self._corner is None:
            corner = corner_by_button(self, size, self._button_box)
        elif self.menu_on_screen or self._parent_menu:
            corner = self.place_on_screen(*self._corner, size)
        else:
            corner = self._corner
        self.configure(*corner, *size)

    def why_ignored(self, attribute: str) -> str:
        if attribute in ("x", "y", "geometry", "height", "allow_shell_resize"):
            return "a menu opens where it is called, as high as its entries"
        wanted = self.popup_on_entry if attribute == "popup_on_entry" else ""
        if wanted and all(entry.name != wanted for entry in self.entries):
            return f"it shows no entry {excerpt(wanted)}"
        return "" if attribute == "width" else super().why_ignored(attribute)

    def why_ignored_in(self, child: Core, attribute: str) -> str:
        if attribute == "menu_name" and isinstance(child, SmeBSB) and child.menu_name:
            return "" if self._submenu_of(child) else f"there is no menu {excerpt(child.menu_name)}"
        if attribute == "height" and self.row_height and child is not self.heading:
            return "its menu's rowHeight is set"
        if attribute == "width" and 0 < child.width != self._arrange()[1][cast(Sme, child)][2]:
            return "an entry is as wide as its menu"
        return ""

    def child_changed(self) -> None:
        if self.window_id:
            self._place()
            self.window.change_attributes(**self.window_attributes())
            self.redraw()

    def values_changed(self, attributes: set[str]) -> None:
        if self.heading and "label" in attributes:
            self.heading.label = self.label
        if "entry_names" in attributes:
            self._list_entries()
        super().values_changed(attributes)
        self.child_changed()

    # Popping up and down

    def pop_up_at(self, button: Core, event: Event) -> None:
        (x, y), edge = button.root_position(), button.border_width
        size = (button.width + 2 * edge, button.height + 2 * edge)
        self._pop_up_by((x, y, *size), (x - edge, y - edge, *size), event)

    def pop_up_at_pointer(self, event: Event) -> None:
        """Pop up beside the pointer, or under it with popupOnEntry or with menuOnScreen off."""
        if self.popup_on_entry or not self.menu_on_screen:
            self.move_under_pointer(event)
            self.pop_up_in_place(event)
        else:
            box = self._box_around_pointer(event)
            self._pop_up_by(box, box, event)

    def _box_around_pointer(self, event: Event) -> Rectangle:
        (x, y), slack = screen_position(event) or (0, 0), self.app.scaled(_CLICK_SLACK)
        return x - slack, y - slack, 2 * slack, 2 * slack

    def move_under_pointer(self, event: Event) -> None:
        """Centre popupOnEntry on the pointer, or else the heading, or else the top edge."""
        x, y = screen_position(event) or (0, 0)
        self.monitor, self._dead_zone = self.app.monitors.at(x, y), None
        self._update_entries()
        (width, _), boxes = self._arrange()
        named = next((entry for entry in boxes if entry.name == self.popup_on_entry), None)
        if self.popup_on_entry and not named:
            warn(cannot_convert(self.popup_on_entry, "Widget"))
        centred = named or self.heading
        _, top, _, height = boxes[centred] if centred else (0, 0, 0, 0)
        self._corner = (x - width // 2, y - top - height // 2)

    def pop_up_in_place(self, event: Event) -> None:
        """Pop up where move_under_pointer has put the menu, or else beside the pointer."""
        if self.is_up:
            return
        box = self._box_around_pointer(event)
        if self._corner is None:
            self._pop_up_by(box, box, event)
        else:
            self._open(box, event)
            if self.is_up:
                self.highlight(event)

    def _pop_up_by(self, button_box: Rectangle, stay_up_box: Rectangle, event: Event) -> None:
        self._button_box = button_box
        self.monitor = self.app.monitors.at(*button_box)
        self._corner = None
        self._dead_zone = self._box_around_pointer(event) if pressed_button(event) else None
        self._open(stay_up_box, event)

    def _open(self, stay_up_box: Rectangle, event: Event) -> None:
        self._stay_up_box = stay_up_box if pressed_button(event) else None
        self._prepare_to_open()
        self.pop_up_spring_loaded()

    def _prepare_to_open(self) -> None:
        self._highlighted = None
        self._update_entries()
        self._place()

    def _update_entries(self) -> None:
        for entry in self.entries:
            if isinstance(entry, SmeBSB):
                entry.prepare_to_show()

    def pop_down(self) -> None:
        if self._submenu:
            self._submenu.pop_down()
        if self._parent_menu:
            self._parent_menu._submenu = None
        self._parent_menu = self._corner = None
        super().pop_down()

    # Submenus. The top menu holds the grab, and hands each event to the menu that it concerns.

    def _submenu_of(self, entry: Sme | None) -> SimpleMenu | None:
        if not (isinstance(entry, SmeBSB) and entry.menu_name):
            return None
        menu = find_menu(self, entry.menu_name, SimpleMenu)
        if menu is None:
            self.app.warn_unless_explaining(
                f"SimpleMenu: Could not find menu widget named {excerpt(entry.menu_name)}."
            )
        return menu

    def _open_submenu(self) -> None:
        """Open the submenu of the highlighted entry, if it has one."""
        entry, menu = self._highlighted, self._submenu_of(self._highlighted)
        if entry is None or menu is None or menu.is_up or not self.is_up:
            return
        menu._dead_zone = None
        menu.monitor, menu._parent_menu, self._submenu = self.monitor, self, menu
        # Once a chain of submenus has had to turn left, it keeps going that way.
        is_leftward = self._parent_menu is not None and self.x < self._parent_menu.x
        menu._corner = corner_of_submenu(self, entry, menu, is_leftward)
        menu._prepare_to_open()
        menu.pop_up_beside_grab()

    def _open_menus(self) -> list[SimpleMenu]:
        """List this menu, its open submenu, and so on."""
        return [self, *self._submenu._open_menus()] if self._submenu else [self]

    def _top_menu(self) -> SimpleMenu:
        return self._parent_menu._top_menu() if self._parent_menu else self

    def handle_event(self, event: Event) -> bool:
        target = self
        if self._submenu and not self._parent_menu and screen_position(event):
            menus = self._open_menus()[::-1]
            if event.type in KEY_EVENTS:
                target = next((menu for menu in menus if menu._highlighted), self)
            else:
                target = next((menu for menu in menus if menu._is_under(event)), menus[0])
        return super().handle_event(event) if target is self else target.handle_event(event)

    def _is_under(self, event: Event) -> bool:
        borders = 2 * self.border_width
        return _is_in(event, (self.x, self.y, self.width + borders, self.height + borders))

    # The window

    def ground(self) -> Color:
        """The background, or black or white if that would hide the user's colour for entries."""
        inks = [entry.foreground for entry in self.entries if "foreground" in entry.chosen]
        if inks and "background" not in self.chosen:
            return with_contrast(self.background, inks[0])
        return self.background

    def window_attributes(self) -> dict[str, Any]:
        app = self.app
        shape = app.cursors.id_of(self.cursor, app.default_foreground, app.default_background)
        return super().window_attributes() | {"cursor": shape}

    def realize_children(self) -> None:
        """Do nothing: entries have no windows."""

    def draw(self) -> None:
        self.draw_display_list()
        for entry in self.entries:
            entry.paint(entry is self._highlighted)

    def _highlight(self, entry: Sme | None) -> None:
        former, self._highlighted = self._highlighted, entry
        if former is entry:
            return
        if self.display_list:  # it may draw across entries, so all must be painted again
            self.redraw()
        else:
            for each in filter(None, (former, entry)):
                self.window.clear_area(each.x, each.y, each.width, each.height)
                each.paint(each is entry)
        if self._submenu:
            self._submenu.pop_down()

    def _entry_at(self, event: Event) -> Sme | None:
        if self._dead_zone and not pressed_button(event) and _is_in(event, self._dead_zone):
            return None
        self._dead_zone = None
        left, top = self.x + self.border_width, self.y + self.border_width
        for entry in self._choices():
            if _is_in(event, (left + entry.x, top + entry.y, entry.width, entry.height)):
                return entry
        return None

    def _highlight_next_of(self, choices: list[Sme]) -> None:
        if choices:
            at = choices.index(self._highlighted) if self._highlighted in choices else -1
            self._highlight(choices[(at + 1) % len(choices)])

    # Actions

    @action()
    def highlight(self, event: Event) -> None:
        if entry := self._entry_at(event):
            self._highlight(entry)
            self._top_menu()._stay_up_box = None
            self._open_submenu()
        else:
            self.unhighlight(event)

    @action()
    def unhighlight(self, event: Event) -> None:
        """Remove the highlight, unless the entry's submenu is open."""
        if not self._submenu:
            self._highlight(None)

    @action()
    def enter_submenu(self, event: Event) -> None:
        self._open_submenu()
        if self._submenu:
            self._submenu.next_entry(event)

    @action()
    def leave_submenu(self, event: Event) -> None:
        if menu := self._submenu or (self._parent_menu and self):
            menu.pop_down()

    @action()
    def next_entry(self, event: Event) -> None:
        self._highlight_next_of(self._choices())

    @action()
    def previous_entry(self, event: Event) -> None:
        self._highlight_next_of(self._choices()[::-1])

    @action("popdown", "MenuPopdown", "XtMenuPopdown")
    def popdown(self, event: Event) -> None:
        """Close the menu, except after a plain click on its button or on a submenu's entry."""
        box, self._stay_up_box = self._stay_up_box, None
        entry = self._entry_at(event) if released_button(event) else None
        if entry and not entry.callback and self._submenu_of(entry):
            self.highlight(event)
        elif entry or not (box and released_button(event) and _is_in(event, box)):
            self._top_menu().pop_down()

    @action()
    def choose_entry(self, event: Event) -> None:
        """Run the highlighted entry, or go into its submenu."""
        if self._submenu_of(self._highlighted):
            self.enter_submenu(event)
        else:
            self.popdown(event)
            self.notify(event)
            self.unhighlight(event)

    @action()
    def notify(self, event: Event) -> None:
        # A fast pointer can reach an entry before the menu is mapped. No motion event then
        # highlights it, so a release goes by its own place.
        entry = self._entry_at(event) if released_button(event) else self._highlighted
        if entry and entry.is_sensitive and entry.callback:
            entry.callback()


def _is_in(event: Event, box: Rectangle) -> bool:
    point, (x, y, width, height) = screen_position(event), box
    return point is not None and x <= point[0] < x + width and y <= point[1] < y + height
