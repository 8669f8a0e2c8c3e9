"""What each key and button does. The help is made from the same table."""

from __future__ import annotations

from typing import NamedTuple

from xpygames.rules.sweep import LEVELS


class Binding(NamedTuple):
    keys: tuple[str, ...]
    help: str
    action: str
    """A method of Game."""
    arguments: tuple[str, ...] = ()


def _level(key: str, name: str) -> Binding:
    return Binding((key,), f"new game: {name}, {LEVELS[name]}", "new_game", (name,))


BINDINGS = (
    Binding(("h", "a", "4", "Left"), "move left", "move", ("left",)),
    Binding(("j", "s", "2", "Down", "WheelDown"), "move down", "move", ("down",)),
    Binding(("k", "w", "8", "Up", "WheelUp"), "move up", "move", ("up",)),
    Binding(("l", "d", "6", "Right"), "move right", "move", ("right",)),
    Binding(("PageUp",), "move a screen up", "leap", ("up",)),
    Binding(("PageDown",), "move a screen down", "leap", ("down",)),
    Binding(("Home",), "move a screen left", "leap", ("left",)),
    Binding(("End",), "move a screen right", "leap", ("right",)),
    Binding(("g", "Enter", "Space"), "open; on a number, open around it", "step"),
    Binding(("Button1", "Button2"), "the same, but a flag protects its cell", "click"),
    Binding(("f", "0", "Button3"), "mark: flag, question mark, none", "mark"),
    _level("e", "expert"),
    _level("n", "xl"),
    _level("N", "l"),
    _level("m", "m"),
    _level("M", "s"),
    Binding(("b",), "new game of the present size", "new_game"),
    Binding(("c",), "new game of a size that you type", "ask_for_size"),
    Binding(("r", "Ctrl-L"), "redraw", "redraw"),
    Binding(("?",), "list the keys", "list_keys"),
    Binding(("q",), "quit, and keep an unfinished game", "quit"),
)

BINDING_OF = {key: binding for binding in BINDINGS for key in binding.keys}
