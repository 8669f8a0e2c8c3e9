"""Accelerators: bindings that run one widget's actions from anywhere in its window."""

from __future__ import annotations

from typing import TYPE_CHECKING

from xpygames.xt.input.translations import OVERRIDE, Table
from xpygames.xt.input.translator import Translator

if TYPE_CHECKING:
    from xpygames.xt.core import Core
    from xpygames.xt.events import Event


class Accelerators:
    """The table of one widget, installed on all the widgets of its shell."""

    def __init__(self, source: Core, table: Table) -> None:
        self.source = source
        self.table = table
        self.overrides = table.directive == OVERRIDE
        """Whether it is tried before a widget's own bindings, and not after them.

        As in Xt, a table with #replace counts as #augment here.
        """
        self._translator = Translator(source.app, table)

    def handle_event(self, event: Event) -> bool:
        """Say whether the table had a use for the event."""
        is_active = self.source.is_sensitive and self.source.is_managed
        calls = self._translator.translate(event) if is_active else None
        for call in calls or ():
            self.source.call_action(call, event)
        return calls is not None


def install(source: Core) -> None:
    """Put the widget's accelerators in force, in place of any that it had."""
    shell, table = source.shell, source.accelerators
    installed = [each for each in shell.installed_accelerators if each.source is not source]
    if table:
        source.check_actions(table)
        new = Accelerators(source, table)
        installed.insert(0 if new.overrides else len(installed), new)
    shell.installed_accelerators = installed
    if shell.window_id:
        shell.window.change_attributes(event_mask=shell.event_mask())
