"""The programs' prompts and notices. Their resources are in app-defaults/common/dialogs."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import islice

from xpygames.ui.columns import align_columns
from xpygames.ui.wrapping import wrap_line
from xpygames.xaw.dialog import Dialog
from xpygames.xaw.label import Label
from xpygames.xt.popups import TransientShell
from xpygames.xt.shell import Shell

_NOTICE_COLUMNS, _NOTE_COLUMNS = 80, 48
# What the rest of a dialog and its frame take from the monitor, in characters and lines.
_SPARE_COLUMNS, _SPARE_LINES = 6, 3
_FEWEST_LINES = 2
FILLED_LATER = "the program fills it in each time that the dialog opens"


class Prompt(TransientShell):
    """Asks for some values, or with no fields for a yes or a no."""

    def __init__(
        self,
        owner: Shell,
        name: str,
        fields: Sequence[str],
        accept: Callable[[list[str]], str | None],
    ) -> None:
        """`accept` returns None to close the prompt, or else what is wrong with the values."""
        super().__init__(owner, name)
        self._accept = accept
        self.dialog = Dialog(self, "dialog")
        for field in fields:
            text = self.dialog.add_field(field)
            text.overrule("string", FILLED_LATER)
            text.overrule("insert_position", FILLED_LATER)
        self._note = self.dialog.add_label("note")
        self._note.overrule("label", FILLED_LATER)
        self.dialog.add_button("ok", self.submit)
        self.dialog.add_button("cancel", self.pop_down)

    def show(self, values: Sequence[str] = (), note: str = "") -> None:
        fields = self.dialog.fields
        for field, value in zip(fields, values, strict=True):
            field.set_text(value)
            field.history.clear()
        self.dialog.offer_value()
        _wrap_if_too_wide(self.dialog.heading)
        self.complain(note)
        self.present()

    def complain(self, problem: str) -> None:
        _show_wrapped(self._note, problem, _NOTE_COLUMNS)

    def submit(self) -> None:
        problem = self._accept([field.string for field in self.dialog.fields])
        if problem is None:
            self.pop_down()
        else:
            self.complain(problem)


class Notice(TransientShell):
    """Shows a text until the user has read it."""

    def __init__(self, owner: Shell, name: str) -> None:
        super().__init__(owner, name)
        self.dialog = Dialog(self, "dialog")
        self.dialog.add_button("ok", self.pop_down)
        for each in (self.dialog, self.dialog.heading):
            each.overrule("label", FILLED_LATER)

    def show(self, text: str) -> None:
        """A tab starts a column."""
        label = self.dialog.heading
        font = label.font_for(text)
        _show_wrapped(label, align_columns(text, font), _NOTICE_COLUMNS)
        self.dialog.offer_value()
        self.present()


def _wrap_if_too_wide(label: Label) -> None:
    font = label.font_for(label.label)
    width = label.shell.find_monitor().width - font.width("0")
    if label.preferred_size()[0] > width:
        lines = (part for line in label.label.splitlines() for part in wrap_line(line, font, width))
        label.set_values(label="\n".join(lines))


def _show_wrapped(label: Label, text: str, columns: int) -> None:
    """Wrap the text, and cut it short if it would push the buttons off the monitor."""
    font, monitor = label.font_for(text), label.shell.find_monitor()
    digit = font.width("0")
    width = min(columns * digit, monitor.width - _SPARE_COLUMNS * digit)
    others = label.shell.preferred_size()[1] - label.preferred_size()[1]
    most = max(_FEWEST_LINES, (monitor.height - others) // max(1, font.height) - _SPARE_LINES)
    pieces = (piece for line in text.splitlines() for piece in wrap_line(line, font, width))
    lines = list(islice(pieces, most + 1))
    if len(lines) > most:
        lines[most:] = ["..."]
    label.set_values(label="\n".join(lines))
