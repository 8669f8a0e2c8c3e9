"""Commands: actions that also tell a menu whether they can be done, and whether they are on."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from xpygames.xt.actions import action, actions_of

_Method = TypeVar("_Method", bound=Callable[..., None])


class CommandState(NamedTuple):
    """Two questions about an action. Each gets the program, and then the call's parameters."""

    enabled: Callable[..., object] = lambda *_: True
    ticked: Callable[..., bool | None] = lambda *_: None
    """None means that the call is no setting, and never has a tick."""


def menu_action(name: str, **state: Callable[..., Any]) -> Callable[[_Method], _Method]:
    """Offer a method as an action, with the `enabled` and `ticked` of its CommandState.

    Only menus ask these. A key runs the action regardless, so it must cope with any moment.
    """

    def mark(method: _Method) -> _Method:
        vars(method)["command_state"] = CommandState(**state)
        return action(name)(method)

    return mark


def state_of(program: object, name: str) -> CommandState:
    """Find the state that was declared for an action, even if a subclass overrides its method."""
    methods = (vars(base).get(actions_of(program)[name]) for base in type(program).__mro__)
    states = (getattr(method, "command_state", None) for method in methods)
    return next(filter(None, states), CommandState())
