"""The info window: a program's rules, and the bindings now in force."""

from __future__ import annotations

import re
from collections.abc import Sequence

from xpygames.ui.columns import align_columns
from xpygames.ui.fieldprogram import version_label
from xpygames.xaw.command import Command
from xpygames.xaw.form import Form
from xpygames.xt.actions import action
from xpygames.xt.bindings import describe_bindings
from xpygames.xt.core import Core
from xpygames.xt.events import Event
from xpygames.xt.shell import ApplicationShell, Shell
from xpygames.xt.translations import Call


class InfoShell(ApplicationShell):
    """A window of text that a click closes."""

    transient = ApplicationShell.transient.with_default(True)

    def __init__(self, owner: Shell, name: str, listeners: Sequence[Core]) -> None:
        """It shows the bindings of `listeners`, given in the order that keys reach them."""
        super().__init__(owner.app, name)
        self._owner = owner
        self._listeners = listeners
        form = Form(self, "info")
        version_label(form, "version")
        self._text = Command(form, "text", self.pop_down)
        self._template = self._text.label

    def show(self) -> None:
        def bindings(found: re.Match[str]) -> str:
            name, *parameters = found[1].split()
            tables = [listener.table for listener in self._listeners]
            return describe_bindings(tables, Call(name, tuple(parameters)))

        text = re.sub(r"%\{(\w[^{}\n]*)\}", bindings, self._template)
        self._text.set_values(label=align_columns(text, self._text.font_for()))
        self.pop_up_over(self._owner)

    @action("CloseInfo")
    def close(self, event: Event) -> None:
        self.pop_down()
