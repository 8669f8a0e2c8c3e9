"""The dialogs in which xsupermine creates and loads a scenario."""

from __future__ import annotations

import os
from collections.abc import Callable

from xpygames.messages import printable
from xpygames.rules.supermine import Scenario
from xpygames.sentences import fill_letters
from xpygames.store.files import StoreError
from xpygames.store.formats.scenarios import BUILT_IN, ScenarioFolder, parse_values, plain_id
from xpygames.ui.dialogs.picklist import ListActions, PickList
from xpygames.ui.dialogs.prompts import Prompt
from xpygames.xt.actions import ActionError, action
from xpygames.xt.events import POINTER_EVENTS, Event
from xpygames.xt.shell import Shell

_LIST_DIGITS, _LIST_ROWS = 30, 5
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


class Loader(Prompt, ListActions):
    """A list of the IDs, above a field that takes the one that is picked."""

    def __init__(
        self, owner: Shell, folder: ScenarioFolder, loaded: Callable[[str, Scenario], None]
    ) -> None:
        super().__init__(owner, "loadbox", ("id",), self._load)
        self._folder = folder
        self._loaded = loaded
        self.list: PickList[str] = PickList(self.dialog, "ids")
        self.list.on_pick = self._put_in_field
        self.list.callback = lambda index: self.submit()
        self.suggestion = ""

    def ask(self) -> None:
        self.list.show(ids := self._folder.ids())
        self.list.fit(_LIST_DIGITS, max(_LIST_ROWS, len(ids)))
        self.show([""])
        self.list.pick(ids.index(self.suggestion) if self.suggestion in ids else 0)

    def _put_in_field(self, name: str) -> None:
        self.dialog.fields[0].set_text(name)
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
            self.list.pick(((self.list.picked or 0) + _STEPS[step.lower()]) % len(self.list.rows))
        elif step or event.type not in POINTER_EVENTS:
            raise ActionError("the parameter is next or previous, or none for a click")
        else:
            self.list.set_pointed(event)
