"""The dialogs in which xsupermine creates and loads a scenario."""

from __future__ import annotations

import os
from collections.abc import Callable

from xpygames.messages import printable
from xpygames.rules.supermine import Scenario
from xpygames.sentences import fill_letters
from xpygames.store.files import StoreError
from xpygames.store.formats.scenarios import BUILT_IN, ScenarioFolder, parse_values, plain_id
from xpygames.ui.dialogs.prompts import Prompt
from xpygames.xaw.label import Label
from xpygames.xt.actions import ActionError, action
from xpygames.xt.events import POINTER_EVENTS, Event
from xpygames.xt.shell import Shell

_IDS_PER_PAGE = 12
_STEPS = {"next": 1, "previous": -1}


class Creator:
    """Asks for the values of a scenario, and writes its file."""

    def __init__(
        self, owner: Shell, folder: ScenarioFolder, question: str, created: Callable[[str], None]
    ) -> None:
        """In `question`, which is asked before a scenario is replaced, %s stands for its ID."""
        self._folder = folder
        self._question = question
        self._created = created
        self._values = ["", *map(str, BUILT_IN["easy"])]
        fields = ("id", "level", "mines", "seconds", "supermine")
        self._prompt = Prompt(owner, "createbox", fields, self._check)
        self._confirmation = Prompt(owner, "replacebox", (), lambda _: self._write())

    def show(self) -> None:
        self._prompt.show(self._values)

    def _check(self, values: list[str]) -> str | None:
        self._confirmation.pop_down()
        try:
            self._name, self._scenario = plain_id(values[0]), parse_values(values[1:])
        except StoreError as problem:
            return str(problem)
        self._values = values
        if not self._folder.has(self._name):
            return self._write()
        self._confirmation.show((), fill_letters(self._question, s=self._name))
        return ""  # a No leads back to the values

    def _write(self) -> str | None:
        try:
            self._folder.save(self._name, self._scenario)
        except StoreError as problem:
            return printable(str(problem))
        self._prompt.pop_down()
        self._created(self._name)
        return None


class Loader(Prompt):
    """A list of the IDs, a page at a time, above a field that takes the one that is picked."""

    def __init__(
        self, owner: Shell, folder: ScenarioFolder, loaded: Callable[[str, Scenario], None]
    ) -> None:
        super().__init__(owner, "loadbox", ("id",), self._load)
        self._folder = folder
        self._loaded = loaded
        self._list = Label(self.dialog, "ids")
        self._list.overrule("label", "it lists the scenarios")
        self._ids: list[str] = []
        self._picked = 0
        self.suggestion = ""

    def ask(self) -> None:
        self._ids = ids = self._folder.ids()
        self._pick(ids.index(self.suggestion) if self.suggestion in ids else 0)
        self.show([ids[self._picked]])

    def _page(self) -> range:
        first = self._picked - self._picked % _IDS_PER_PAGE
        return range(first, min(first + _IDS_PER_PAGE, len(self._ids)))

    def _pick(self, index: int) -> None:
        self._picked = index
        page, count = self._page(), len(self._ids)
        lines = [f"{'>' if each == index else ' '} {self._ids[each]}" for each in page]
        if count > _IDS_PER_PAGE:
            lines += [""] * (_IDS_PER_PAGE - len(page))
            lines.append(f"  ({page.start + 1}-{page.stop} / {count})")
        self._list.set_values(label="\n".join(lines))
        self.dialog.fields[0].set_text(self._ids[index])
        self.dialog.fields[0].suggest()

    def _load(self, values: list[str]) -> str | None:
        try:
            scenario = self._folder.load(values[0])
        except StoreError as problem:
            return printable(str(problem).removeprefix(os.path.join(self._folder.path, "")))
        self.suggestion = plain_id(values[0])
        self._loaded(self.suggestion, scenario)
        return None

    @action("PickScenario")
    def pick_scenario(self, event: Event, step: str = "") -> None:
        if step.lower() in _STEPS:
            self._pick((self._picked + _STEPS[step.lower()]) % len(self._ids))
        elif step or event.type not in POINTER_EVENTS:
            raise ActionError("the parameter is next or previous, or none for a click")
        else:
            ids, page = self._list, self._page()
            font = ids.font_for(ids.label)
            top = (ids.height - font.height * len(ids.label.split("\n"))) // 2
            if (index := page.start + (event.event_y - top) // max(1, font.height)) in page:
                self._pick(index)
