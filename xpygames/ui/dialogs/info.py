"""The info window: a program's rules, and the bindings now in force."""

from __future__ import annotations

import re
from collections.abc import Sequence

from xpygames.ui.labels import version_label
from xpygames.ui.wrapping import reflow
from xpygames.xaw.command import Command
from xpygames.xaw.form import Form, constraints_of
from xpygames.xaw.label import Label
from xpygames.xt.actions import action
from xpygames.xt.converters import STRING
from xpygames.xt.core import Core
from xpygames.xt.events import Event
from xpygames.xt.input.bindings import describe_bindings
from xpygames.xt.input.translations import Call, Table
from xpygames.xt.resources import Resource
from xpygames.xt.shell import Shell
from xpygames.xt.wmshell import ApplicationShell

_TITLE_BAR = 24


class InfoShell(ApplicationShell):
    """A window of text that a click closes. On a small monitor, clicks first turn its pages."""

    default_translations = """
        ~Ctrl ~Alt ~Super<Key>space: next-page()
        <Key>Next:      next-page()
        <Key>Prior:     previous-page()
    """

    transient = ApplicationShell.transient.with_default(True)
    page_label = Resource("pageLabel", "PageLabel", STRING, "%n/%t: click or press space")

    def __init__(self, owner: Shell, name: str, listeners: Sequence[Core]) -> None:
        """It shows the bindings of `listeners`, given in the order that keys reach them."""
        super().__init__(owner.app, name)
        self._owner = owner
        self._listeners = listeners
        form = self._form = Form(self, "info")
        version_label(form, "version")
        self._text = Command(form, "text", self._turn_or_close)
        self._template = self._text.label
        self._pages = [self._template]
        self._page = 0

    def add_legend(self, pictures: Sequence[str]) -> None:
        """Add a label for each picture. Its bitmap, its text and its place are resources."""
        legend = Form(self._form, "legend")
        for name in pictures:
            Label(legend, f"{name}legend")

    def show(self) -> None:
        def bindings(found: re.Match[str]) -> str:
            name, *parameters = found[1].split()
            call = Call(name, tuple(parameters))
            return describe_bindings(self._tables_for(call), call)

        text = re.sub(r"%\{(\w[^{}\n]*)\}", bindings, self._template)
        pages = self._paginate(text)
        if pages != self._pages and self.window_id:
            self._refit(pages[0])
        self._pages = pages
        self._turn_to(0)
        self.pop_up_over(self._owner)

    def _tables_for(self, call: Call) -> list[Table]:
        """A widget's accelerators work only while it shows, so they are described by themselves."""
        for each in self._owner.installed_accelerators:
            if any(call in line.calls for line in each.table.productions):
                return [each.table]
        return [listener.table for listener in self._listeners]

    def _paginate(self, text: str) -> list[str]:
        """Pages that fit the monitor, all of one size."""
        font = self._text.font_for(text)
        self.monitor = (self if self.is_up else self._owner).find_monitor()
        frame = 2 * (self.border_width + self._text.border_width + self._form.default_distance)
        others = self._form.preferred_size()[1] - self._text.preferred_size()[1]
        others += 2 * self._text.internal_height + self.app.scaled(_TITLE_BAR)
        most = (self.monitor.height - others) // max(1, font.height)
        lines = reflow(text, font, self.monitor.width - frame - 2 * self._text.internal_width)
        if len(lines) <= most:
            return ["\n".join(lines)]
        each, widest = max(1, most - 1), max(map(font.width, lines))
        starts = range(0, len(lines), each)
        pages = []
        for number, start in enumerate(starts, 1):
            footer = self.page_label.replace("%n", str(number)).replace("%t", str(len(starts)))
            padding = " " * ((widest - font.width(footer)) // max(1, font.width(" ")))
            body = [*lines[start : start + each], *[""] * each][:each]
            pages.append("\n".join([*body, padding + footer]))
        return pages

    def _refit(self, page: str) -> None:
        """Take the size of a page, though the text may not resize the window by itself."""
        ties = constraints_of(self._text)
        was_resizable, ties.resizable = ties.resizable, True
        self._text.set_values(label=page)
        ties.resizable = was_resizable
        self.announce()
        self.resize(self._first_size())

    def _turn_to(self, page: int) -> None:
        self._page = max(0, min(page, len(self._pages) - 1))
        self._text.set_values(label=self._pages[self._page])

    def _turn_or_close(self) -> None:
        if self._page + 1 < len(self._pages):
            self._turn_to(self._page + 1)
        else:
            self.pop_down()

    @action()
    def next_page(self, event: Event) -> None:
        self._turn_to(self._page + 1)

    @action()
    def previous_page(self, event: Event) -> None:
        self._turn_to(self._page - 1)

    @action("CloseInfo")
    def close(self, event: Event) -> None:
        self.pop_down()
