"""Actions: the named verbs that translation tables call."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache
from importlib import import_module
from typing import Any, TypeVar

_Method = TypeVar("_Method", bound=Callable[..., None])
_HAS_VARARGS = 0x04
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
    """Give all widgets the actions of a module's ACTIONS. It is loaded once a table names one."""
    _modules_by_action.update(dict.fromkeys(names, module))


def global_owner(name: str) -> object | None:
    """The object that has this action for all widgets. It is called as a program is.

    If it has a method `prepare`, that gets the widget and the parameters of each binding once.
    """
    return import_module(_modules_by_action[name]).ACTIONS if name in _modules_by_action else None


def actions_of(owner: object) -> dict[str, str]:
    """The name of the method behind each action of a widget or program."""
    kind: type = type(owner)
    return actions_of_class(kind)


@cache
def actions_of_class(owner: type) -> dict[str, str]:
    return dict(pair for base in reversed(owner.__mro__) for pair in _declared_in(base).items())


@cache
def _declared_in(owner: type) -> dict[str, str]:
    return {
        name: attribute
        for attribute, member in vars(owner).items()
        for name in getattr(member, "action_names", ())
    }


def invoke(owner: object, name: str, leading: Sequence[Any], parameters: Sequence[str]) -> None:
    """Run an action. As in Xt, parameters that it has no use for are ignored."""
    method = getattr(owner, actions_of(owner)[name])
    room = method.__code__.co_argcount - 1 - len(leading)
    if len(parameters) < room - len(method.__defaults__ or ()):
        raise ActionError("a parameter is missing")
    method(
        *leading, *(parameters if method.__code__.co_flags & _HAS_VARARGS else parameters[:room])
    )
