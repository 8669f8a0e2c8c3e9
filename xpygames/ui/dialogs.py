"""The programs' menus, prompts and notices. Their resources are in app-defaults/common/dialogs."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import islice

from xpygames.ui.columns import align_columns
from xpygames.xaw.dialog import Dialog
from xpygames.xaw.label import Label
from xpygames.xaw.simplemenu import SimpleMenu
from xpygames.xaw.smebsb import SmeBSB
from xpygames.xaw.smeline import SmeLine
from xpygames.xt.core import Core
from xpygames.xt.fonts import Font
from xpygames.xt.popups import TransientShell
from xpygames.xt.shell import Shell

_NOTICE_COLUMNS, _NOTE_COLUMNS = 80, 48
# What the rest of a dialog and its frame take from the monitor, in characters and lines.
_SPARE_COLUMNS, _SPARE_LINES = 6, 3


def add_menu(button: Core, entries: Mapping[str, Callable[[], object] | None]) -> SimpleMenu:
    """An entry without a callback is a line."""
    menu = SimpleMenu(button, "menu")
    for entry, callback in entries.items():
        (SmeBSB if callback else SmeLine)(menu, entry, callback)
    return menu


def tick_entry(menu: SimpleMenu, name: str, is_ticked: bool) -> None:
    tick = menu.app.bitmap("tick.xbm").scaled(menu.app.magnify) if is_ticked else None
    menu.entry(name).set_values(left_bitmap=tick)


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
            self.dialog.add_field(field)
        self._note = self.dialog.add_label("note")
        self.dialog.add_button("ok", self._submit)
        self.dialog.add_button("cancel", self.pop_down)

    def show(self, values: Sequence[str] = (), note: str = "") -> None:
        fields = self.dialog.fields
        for field, value in zip(fields, values, strict=True):
            field.set_text(value)
            field.history.clear()
        self.dialog.offer_value()
        _show_wrapped(self._note, note, _NOTE_COLUMNS)
        self.present()

    def _submit(self) -> None:
        problem = self._accept([field.string for field in self.dialog.fields])
        if problem is None:
            self.pop_down()
        else:
            _show_wrapped(self._note, problem, _NOTE_COLUMNS)


class Notice(TransientShell):
    """Shows a text until the user has read it."""

    def __init__(self, owner: Shell, name: str) -> None:
        super().__init__(owner, name)
        self.dialog = Dialog(self, "dialog")
        self.dialog.add_button("ok", self.pop_down)

    def show(self, text: str) -> None:
        """A tab starts a column."""
        label = self.dialog.heading
        font = label.font_for(text)
        _show_wrapped(label, align_columns(text, font), _NOTICE_COLUMNS)
        self.dialog.offer_value()
        self.present()


def _show_wrapped(label: Label, text: str, columns: int) -> None:
    """Wrap the text, and cut it short if it would push the buttons off the monitor."""
    font, monitor = label.font_for(text), label.shell.find_monitor()
    digit = font.width("0")
    width = min(columns * digit, monitor.width - _SPARE_COLUMNS * digit)
    others = label.shell.preferred_size()[1] - label.preferred_size()[1]
    most = max(1, (monitor.height - others) // max(1, font.height) - _SPARE_LINES)
    pieces = (piece for line in text.splitlines() for piece in _wrap(line, font, width))
    lines = list(islice(pieces, most + 1))
    if len(lines) > most:
        lines[most:] = ["..."]
    label.set_values(label="\n".join(lines))


def _wrap(line: str, font: Font, width: int) -> Iterator[str]:
    """Break at spaces, and within a word that is too long. A line that fits keeps its spacing."""
    line = line.expandtabs().rstrip()
    while True:
        fitting = used = 0
        while fitting < len(line) and (used := used + font.width(line[fitting])) <= width:
            fitting += 1
        if fitting == len(line):
            yield line
            return
        space = line.rfind(" ", 0, fitting + 1)
        end = space if line[: max(space, 0)].strip() else max(fitting, 1)
        yield line[:end].rstrip()
        line = line[end:].lstrip()
