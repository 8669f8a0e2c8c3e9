"""Actions, the named verbs that translation tables call: declaring, finding and running them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any, TypeVar

from xpygames.messages import excerpt

if TYPE_CHECKING:
    from xpygames.xt.core import Core
    from xpygames.xt.input.translations import Table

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


def _global_owner(name: str) -> object | None:
    """The `ACTIONS` object that offers this action to every widget, if there is one."""
    return import_module(_modules_by_action[name]).ACTIONS if name in _modules_by_action else None


def prepare_global_actions(widget: Core, table: Table) -> None:
    """For each call of a global action in the table, run its owner's `prepare`, if it has one."""
    for line in table.productions:
        for call in line.calls:
            if prepare := getattr(_global_owner(call.action), "prepare", None):
                prepare(widget, *call.parameters)


def owner_of(widget: Core, name: str) -> object | None:
    """Who runs an action for this widget: itself, an ancestor, the program, or a global owner."""
    owners = (*widget.lineage, widget.app.program)
    return next((each for each in owners if name in actions_of(each)), None) or _global_owner(name)


def why_not_runnable(widget: Core, table: Table) -> str:
    """Xt's warning if the table names actions that this widget cannot reach, or else ""."""
    names = dict.fromkeys(call.action for line in table.productions for call in line.calls)
    missing = [name for name in names if owner_of(widget, name) is None]
    return f"Actions not found: {excerpt(', '.join(missing))}" if missing else ""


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
