"""SimpleMenu: a column of entries that pops up, and holds the pointer and the keys meanwhile."""

from __future__ import annotations

from typing import Any, cast

from xpygames.xaw.backed import Backed
from xpygames.xaw.decorated import Decorated
from xpygames.xaw.simple import suited
from xpygames.xaw.sme import Sme
from xpygames.xaw.smebsb import SmeBSB
from xpygames.xt.actions import action
from xpygames.xt.bitmap import Rectangle
from xpygames.xt.color import Color
from xpygames.xt.converters import CURSOR, DIMENSION, STRING
from xpygames.xt.core import Core, Size
from xpygames.xt.events import Event, pressed_button, released_button, screen_position
from xpygames.xt.popups import OverrideShell
from xpygames.xt.resources import Resource

_CLICK_SLACK = 4
"""How far the pointer may slip during a click, in pixels."""


class SimpleMenu(OverrideShell, Decorated, Backed):
    """A pop-up menu. Its children are its entries."""

    class_name = "SimpleMenu"
    draws = True

    label = Resource("label", "Label", STRING, "")
    cursor = Resource("cursor", "Cursor", CURSOR, None)
    row_height = Resource("rowHeight", "RowHeight", DIMENSION, 0)
    top_margin = Resource("topMargin", "VerticalMargins", DIMENSION, 0)
    left_margin = Resource("leftMargin", "HorizontalMargins", DIMENSION, 0)
    right_margin = Resource("rightMargin", "HorizontalMargins", DIMENSION, 0)
    bottom_margin = Resource("bottomMargin", "VerticalMargins", DIMENSION, 0)

    default_translations = """
        <EnterWindow>:  highlight()
        <LeaveWindow>:  unhighlight()
        <Motion>:       highlight()
        <BtnDown>:      highlight()
        <Btn1Up>:       popdown() notify() unhighlight()
        <Btn2Up>:       popdown() notify() unhighlight()
        <Btn3Up>:       popdown() notify() unhighlight()
        <Key>Return:    popdown() notify() unhighlight()
        <Key>KP_Enter:  popdown() notify() unhighlight()
        <Key>space:     popdown() notify() unhighlight()
        <Key>Escape:    popdown() unhighlight()
        <Key>Down:      next-entry()
        <Key>KP_Down:   next-entry()
        <Key>Up:        previous-entry()
        <Key>KP_Up:     previous-entry()
    """

    def initialize(self) -> None:
        super().initialize()
        self._highlighted: Sme | None = None
        self._button_box: Rectangle = (0, 0, 0, 0)
        self._click_box: Rectangle | None = None
        """Where a release leaves the menu up, until the opening press has been on an entry."""
        self._heading = SmeBSB(self, "menuLabel") if self.label else None
        if self._heading:
            self._heading.label = self.label
            if "justify" not in self._heading.given:
                self._heading.justify = "center"

    @property
    def entries(self) -> list[Sme]:
        return cast(list[Sme], self.children)

    def entry(self, name: str) -> Sme:
        return {entry.name: entry for entry in self.entries}[name]

    def _choices(self) -> list[Sme]:
        usable = (entry for entry in self.entries if entry.can_be_chosen and entry.is_sensitive)
        return [entry for entry in usable if entry is not self._heading]

    # Geometry

    def _arrange(self) -> tuple[Size, dict[Sme, Rectangle]]:
        """A menu that would be taller than its monitor gets more columns."""
        sizes = {entry: entry.preferred_size() for entry in self.entries}
        width = self.wanted_size[0] or max([1, *(size[0] for size in sizes.values())])
        room = self.monitor.height - 2 * self.border_width
        boxes, x, y, bottom = {}, self.left_margin, self.top_margin, 1
        for entry, (_, height) in sizes.items():
            if self.row_height and entry is not self._heading:
                height = self.row_height
            if y + height + self.bottom_margin > room and y > self.top_margin:
                x, y = x + width, self.top_margin
            boxes[entry] = (x, y, width, height)
            y += height
            bottom = max(bottom, y)
        return (x + width + self.right_margin, bottom + self.bottom_margin), boxes

    def preferred_size(self) -> Size:
        return self._arrange()[0]

    def lay_out(self) -> None:
        for entry, box in self._arrange()[1].items():
            entry.configure(*box)

    def _place(self) -> None:
        """Below the button, or else above it, or else beside it."""
        left, top, button_width, button_height = self._button_box
        size, monitor = self.preferred_size(), self.monitor
        width, height = (side + 2 * self.border_width for side in size)
        x, y = left, top + button_height
        if y + height > monitor.bottom:
            y = top - height
        if y < monitor.y:
            x, y = left + button_width, monitor.bottom
            if x + width > monitor.right:
                x = left - width
        self.configure(*self.place_on_screen(x, y, size), *size)

    def child_changed(self) -> None:
        if self.window_id:
            self._place()
            self.window.change_attributes(**self.window_attributes())
            self.redraw()

    def values_changed(self, attributes: set[str]) -> None:
        if self._heading and "label" in attributes:
            self._heading.label = self.label
        super().values_changed(attributes)
        self.child_changed()

    def pop_up_at(self, button: Core, event: Event) -> None:
        (x, y), edge = button.root_position(), button.border_width
        size = (button.width + 2 * edge, button.height + 2 * edge)
        self._pop_up_by((x, y, *size), (x - edge, y - edge, *size), event)

    def pop_up_at_pointer(self, event: Event) -> None:
        (x, y), slack = screen_position(event) or (0, 0), _CLICK_SLACK * self.app.magnify
        box = (x - slack, y - slack, 2 * slack, 2 * slack)
        self._pop_up_by(box, box, event)

    def _pop_up_by(self, button_box: Rectangle, click_box: Rectangle, event: Event) -> None:
        self._button_box = button_box
        self.monitor = self.app.monitors.at(*button_box)
        self._click_box = click_box if pressed_button(event) else None
        self._highlighted = None
        self._place()
        self.pop_up_spring_loaded()

    # The window

    def ground(self) -> Color:
        inks = [entry.foreground for entry in self.entries if "foreground" in entry.chosen]
        if inks and "background" not in self.chosen:
            return suited(self.background, inks[0])
        return self.background

    def window_attributes(self) -> dict[str, Any]:
        app = self.app
        shape = self.cursor and app.cursors.id_of(
            self.cursor, app.default_foreground, app.default_background
        )
        return super().window_attributes() | {"cursor": shape or 0}

    def realize_children(self) -> None:
        """Entries have no windows."""

    def draw(self) -> None:
        self.decorate()
        for entry in self.entries:
            entry.paint(entry is self._highlighted)

    def _highlight(self, entry: Sme | None) -> None:
        former, self._highlighted = self._highlighted, entry
        if self.display_list and former is not entry:
            self.redraw()
            return
        for each in filter(None, (former, entry)) if former is not entry else ():
            self.window.clear_area(each.x, each.y, each.width, each.height)
            each.paint(each is entry)

    def _entry_at(self, event: Event) -> Sme | None:
        left, top = self.x + self.border_width, self.y + self.border_width
        for entry in self._choices():
            if _is_in(event, (left + entry.x, top + entry.y, entry.width, entry.height)):
                return entry
        return None

    def _step(self, choices: list[Sme]) -> None:
        if choices:
            at = choices.index(self._highlighted) if self._highlighted in choices else -1
            self._highlight(choices[(at + 1) % len(choices)])

    # Actions

    @action()
    def highlight(self, event: Event) -> None:
        self._highlight(self._entry_at(event))
        if self._highlighted:
            self._click_box = None

    @action()
    def unhighlight(self, event: Event) -> None:
        self._highlight(None)

    @action()
    def next_entry(self, event: Event) -> None:
        self._step(self._choices())

    @action()
    def previous_entry(self, event: Event) -> None:
        self._step(self._choices()[::-1])

    @action("popdown", "MenuPopdown", "XtMenuPopdown")
    def popdown(self, event: Event) -> None:
        """A plain click on the button leaves the menu up."""
        box, self._click_box = self._click_box, None
        if not (box and released_button(event) and _is_in(event, box)):
            self.pop_down()

    @action()
    def notify(self, event: Event) -> None:
        # A quick hand is on the entry before the menu is, and so sends it no motion.
        entry = self._entry_at(event) if released_button(event) else self._highlighted
        if entry and entry.is_sensitive and entry.callback:
            entry.callback()


def _is_in(event: Event, box: Rectangle) -> bool:
    point, (x, y, width, height) = screen_position(event), box
    return point is not None and x <= point[0] < x + width and y <= point[1] < y + height
