"""Actions, the named verbs that translation tables call: declaring, finding and running them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache
from importlib import import_module
from typing import Any, TypeVar

_Method = TypeVar("_Method", bound=Callable[..., None])
_HAS_VARARGS = 0x04  # inspect.CO_VARARGS; that module is slow to import
_modules_by_action: dict[str, str] = {}


class ActionError(Exception):
    """An action was bound with parameters that make no sense. The user gets a warning."""


def action(*names: str) -> Callable[[_Method], _Method]:
    """Offer a method as an action, by default under its own name with hyphens.

    A widget's action takes the event, and a program's the widget and the event. The table's
    parameters follow, as strings.
    """

    def mark(method: _Method) -> _Method:
        vars(method)["action_names"] = names or (method.__name__.replace("_", "-"),)
        return method

    return mark


def offer_everywhere(module: str, *names: str) -> None:
    """Let every widget call these actions, which are methods of the object `ACTIONS` in `module`.

    Like a program's actions, they take the widget and the event. The module is imported only when
    a translation table names one of them.
    """
    _modules_by_action.update(dict.fromkeys(names, module))


def global_owner(name: str) -> object | None:
    """Return the `ACTIONS` object that offers this action to every widget, if there is one."""
    return import_module(_modules_by_action[name]).ACTIONS if name in _modules_by_action else None


def actions_of(owner: object) -> dict[str, str]:
    """The name of the method behind each action of a widget or program."""
    kind: type = type(owner)
    return actions_of_class(kind)


@cache
def actions_of_class(owner: type) -> dict[str, str]:
    return {
        name: attribute
        for base in reversed(owner.__mro__)
        for attribute, member in vars(base).items()
        for name in getattr(member, "action_names", ())
    }


def invoke(owner: object, name: str, leading: Sequence[Any], parameters: Sequence[str]) -> None:
    """Run an action with `leading` (the event, perhaps after the widget), then the parameters.

    As in Xt, parameters that it has no use for are ignored.
    """
    method = getattr(owner, actions_of(owner)[name])
    room = method.__code__.co_argcount - 1 - len(leading)
    if len(parameters) < room - len(method.__defaults__ or ()):
        raise ActionError("a parameter is missing")
    method(
        *leading, *(parameters if method.__code__.co_flags & _HAS_VARARGS else parameters[:room])
    )
