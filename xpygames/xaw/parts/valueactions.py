"""The actions with which a translation table reads and sets resources, and keeps variables."""

from __future__ import annotations

import re
from functools import partial
from typing import Any, NamedTuple

from xpygames.messages import FatalError, excerpt
from xpygames.xaw.parts.expressions import evaluate
from xpygames.xt.actions import ActionError, action
from xpygames.xt.converters import ConversionError, Converter, as_text
from xpygames.xt.core import Core
from xpygames.xt.events import Event, addressee
from xpygames.xt.input.translations import Call
from xpygames.xt.resources import Configurable

PARAMETER_LIMIT = 100
"""The most parameters of call-proc, which can call itself with the rest: this bounds the depth."""

_WORDS = {
    **dict.fromkeys(("true", "yes", "on", "in", "up"), True),
    **dict.fromkeys(("false", "no", "off", "out", "down", ""), False),
}
_NUMBER = re.compile(r"\s*[-+]?\d*(\d)(?:\.\d*)?", re.ASCII)


class _Value(NamedTuple):
    """What a variable holds: a text, and the value itself if it was read from a resource.

    That value is set into a resource of the same type as it is, without going through the text.
    """

    text: str
    converter: Converter[Any] | None = None
    converted: Any = None


class ValueActions:
    """Xaw's declare, get-values, set-values and call-proc.

    Each does nothing unless its first parameter, an expression, is true.
    """

    def __init__(self) -> None:
        self._variables: dict[tuple[Core, str], _Value] = {}

    @action()
    def declare(self, widget: Core, event: Event, condition: str, *words: str) -> None:
        for name, word in self._pairs(widget, event, condition, words):
            self._assign(widget, name, self._value(widget, word))

    @action()
    def get_values(self, widget: Core, event: Event, condition: str, *words: str) -> None:
        for name, resource in self._pairs(widget, event, condition, words):
            self._assign(widget, name, _read(widget, resource))

    @action()
    def set_values(self, widget: Core, event: Event, condition: str, *words: str) -> None:
        changes: dict[Configurable, dict[str, Any]] = {}
        problems = []
        for name, word in self._pairs(widget, event, condition, words):
            try:
                holder, attribute = _find(widget, name)
                value = _convert(holder, attribute, self._value(widget, word))
                changes.setdefault(holder, {})[attribute] = value
            except (ActionError, ConversionError, FatalError) as problem:
                problems.append(problem.args[0])
        for holder, values in changes.items():
            # An equal value that the user had not chosen is a change too: from now on a colour
            # is shown exactly, and no longer adjusted for contrast.
            different = {key for key, value in values.items() if getattr(holder, key) != value}
            different |= values.keys() - holder.chosen
            holder.chosen |= different
            vars(holder).update(values)
            if different:
                holder.values_changed(different)
        if problems:
            raise ActionError("; ".join(problems))

    @action()
    def call_proc(self, widget: Core, event: Event, condition: str, name: str, *words: str) -> None:
        if len(words) > PARAMETER_LIMIT:
            raise ActionError(f"it may pass on {PARAMETER_LIMIT} parameters")
        if self._holds(widget, event, condition):
            if widget.action_owner(name) is None:
                raise ActionError(f"there is no action {excerpt(name)}")
            widget.call_action(Call(name, words), event)

    def _pairs(
        self, widget: Core, event: Event, condition: str, words: tuple[str, ...]
    ) -> list[tuple[str, str]]:
        if len(words) % 2:
            raise ActionError("after the expression, the parameters must be pairs")
        pairs = list(zip(words[::2], words[1::2], strict=True))
        return pairs if self._holds(widget, event, condition) else []

    def _assign(self, widget: Core, name: str, value: _Value) -> None:
        if not name.startswith("$") or name == "$":
            raise ActionError(f'"{excerpt(name)}" is no variable: those start with $')
        self._variables[widget, name] = value

    def _value(self, widget: Core, word: str) -> _Value:
        """Look up a variable. As in Xaw, one that is not declared stands for its own name."""
        plain = word[1:] if word.startswith("\\$") else word
        return self._variables.get((widget, word)) or _Value(plain)

    def _holds(self, widget: Core, event: Event, condition: str) -> bool:
        try:
            return evaluate(condition, partial(self._truth, widget, event))
        except ValueError as problem:
            raise ActionError(str(problem)) from None

    def _truth(self, widget: Core, event: Event, operand: str) -> bool:
        is_variable = operand.startswith("$")
        truth = _constant(widget, event, self._value(widget, operand).text)
        if truth is None and is_variable:
            raise ActionError(f"{excerpt(operand)} has no boolean value")
        if truth is None:
            truth = _constant(widget, event, _read(widget, operand.removeprefix("\\")).text)
        return truth is not False


def _constant(widget: Core, event: Event, text: str) -> bool | None:
    if number := _NUMBER.fullmatch(text):
        return int(number[1]) % 2 == 1  # Xaw looks at the lowest bit alone
    is_mine = addressee(event) == widget.window_id
    words = _WORDS | {"my": is_mine, "mine": is_mine, "faked": bool(event.send_event)}
    return words.get(text.lower())


def _find(widget: Core, name: str) -> tuple[Configurable, str]:
    """Find the object that has this resource, and the name of its attribute."""
    for holder in widget.resource_holders:
        for attribute, resource in holder.resources.items():
            if resource.name == name:
                return holder, attribute
    raise ActionError(f"{widget.name} has no resource {excerpt(name)}")


def _read(widget: Core, name: str) -> _Value:
    holder, attribute = _find(widget, name)
    value = getattr(holder, attribute)
    return _Value(as_text(value), holder.resources[attribute].converter, value)


def _convert(holder: Configurable, attribute: str, value: _Value) -> Any:
    resource = holder.resources[attribute]
    is_ready = value.converter is resource.converter
    converted = value.converted if is_ready else resource.converter.convert(holder.app, value.text)
    resource.check(converted, "set-values")
    return converted


ACTIONS = ValueActions()
