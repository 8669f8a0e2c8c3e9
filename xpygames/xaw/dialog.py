"""Dialog: a Form with a label at the top, then rows of fields and text, then buttons."""

from __future__ import annotations

from collections.abc import Callable

from xpygames.messages import excerpt
from xpygames.xaw.command import Command
from xpygames.xaw.form import Form, constraints_of
from xpygames.xaw.label import Label
from xpygames.xaw.text import Text
from xpygames.xt.actions import ActionError, action
from xpygames.xt.converters import BITMAP, STRING
from xpygames.xt.core import Core, Size
from xpygames.xt.events import Event
from xpygames.xt.resources import Resource


class Heading(Label):
    """A Dialog's label, which is at least as tall as the icon beside it."""

    icon: Label | None = None

    def preferred_size(self) -> Size:
        width, height = super().preferred_size()
        if self.icon and self.icon.bitmap:
            height = max(height, self.icon.preferred_size()[1])
        return width, height


class Dialog(Form):
    """A question for the user. Its rows lie in the order added, unless resources place them."""

    class_name = "Dialog"
    content_attributes = frozenset({"label"})
    heading_class = Heading
    button_class = Command

    label = Resource("label", "Label", STRING, "")
    icon = Resource("icon", "Icon", BITMAP, None)
    value = Resource("value", "Value", STRING, "")

    def __init__(self, parent: Core, name: str) -> None:
        super().__init__(parent, name)
        self.heading = self.heading_class(self, "label")
        if "label" in self.given:
            self.heading.set_values(label=self.label)
        self.fields: list[Text] = []
        self._captions: list[Label] = []
        self._buttons: list[Command] = []
        self._last_row: Core = self.heading
        self._value_field: Text | None = None
        if self.icon:
            self._show_icon()

    def values_changed(self, attributes: set[str]) -> None:
        if "label" in attributes:
            self.heading.set_values(label=self.label)
        if "icon" in attributes:
            self._show_icon()
        if "value" in attributes and self._value_field:
            self._value_field.set_text(self.value)
        super().values_changed(attributes)

    def _show_icon(self) -> None:
        icon = self.heading.icon = self.heading.icon or Label(self, "icon")
        icon.set_values(bitmap=self.icon, border_width=0, mapped_when_managed=bool(self.icon))
        _set_default_constraints(self.heading, from_horiz=icon.name if self.icon else "")
        if self.window_id and not icon.window_id:
            icon.realize(self.window)
            icon.update_mapping()
        self.child_changed()

    def _ensure_value_field(self) -> None:
        """Add a text field if the resource `value` is set and there is no field, as Xaw does."""
        if "value" in self.given and not self._value_field:
            field = self._value_field = Text(self, "value")
            field.set_text(self.value)
            _set_default_constraints(field, from_vert=self._last_row.name)
            self._last_row = field

    def offer_value(self) -> None:
        """Give the first field the keyboard, and the text of the resource `value` if it is set."""
        if field := self._value_field:
            if "value" in self.given | self.chosen:
                field.set_text(self.value)
            self.enter_field(field)

    def add_field(self, name: str) -> Text:
        """Add a Text, with a Label named `name` + "label" on its left."""
        caption, field = Label(self, f"{name}label"), Text(self, name)
        if "label" not in caption.given:
            caption.set_values(label=name)
        level = self.default_distance + field.border_width - caption.border_width
        _set_default_constraints(caption, from_vert=self._last_row.name, vert_distance=level)
        _set_default_constraints(field, from_vert=self._last_row.name)
        self._last_row = max(field, caption, key=lambda each: each.preferred_size()[1])
        self._captions.append(caption)
        self.fields.append(field)
        self._value_field = self._value_field or field
        widest = max(self._captions, key=lambda each: each.preferred_size()[0])
        for each in self.fields:
            _set_default_constraints(each, from_horiz=widest.name)
        return field

    def add_label(self, name: str) -> Label:
        self._ensure_value_field()
        label = Label(self, name)
        _set_default_constraints(label, from_vert=self._last_row.name)
        self._last_row = label
        return label

    def add_button(self, name: str, callback: Callable[[], None]) -> Command:
        self._ensure_value_field()
        button = self.button_class(self, name, callback)
        neighbour = self._buttons[-1].name if self._buttons else ""
        _set_default_constraints(button, from_vert=self._last_row.name, from_horiz=neighbour)
        self._buttons.append(button)
        return button

    def enter_field(self, field: Text) -> None:
        """Give a field the keyboard. What is typed next replaces its text."""
        self.shell.set_keyboard_focus(field)
        field.suggest()

    def _pass_focus(self, fields: list[Text]) -> None:
        if usable := [field for field in fields if field.is_sensitive]:
            at = next((i for i, field in enumerate(usable) if field is self.shell.focus), -1)
            self.enter_field(usable[(at + 1) % len(usable)])

    @action()
    def next_field(self, event: Event) -> None:
        self._pass_focus(self.fields)

    @action()
    def previous_field(self, event: Event) -> None:
        self._pass_focus(self.fields[::-1])

    @action()
    def press_button(self, event: Event, name: str) -> None:
        button = next((button for button in self._buttons if button.name == name), None)
        if button is None:
            raise ActionError(f"the dialog has no button {excerpt(name)}")
        if button.is_sensitive and button.callback:
            button.callback()


def _set_default_constraints(child: Core, **defaults: str | int) -> None:
    """Set the constraints that no resource line has set."""
    constraints = constraints_of(child)
    constraints.set_values(**{k: v for k, v in defaults.items() if k not in constraints.given})
