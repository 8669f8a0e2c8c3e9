"""What each key and button does. The help is made from the same table."""

from __future__ import annotations

from typing import NamedTuple

from xpygames.rules.sweep import LEVELS

_CLICKS = {"Button1": "left or", "Button2": "middle click", "Button3": "right click"}


class Binding(NamedTuple):
    """Some keys, their line of the help, and what they run."""

    keys: tuple[str, ...]
    help: str
    action: str
    """A method of TerminalGame."""
    arguments: tuple[str, ...] = ()
    """One for all the keys, or one for each."""

    @property
    def key_names(self) -> str:
        """Return the keys as the help shows them."""
        return " ".join(_CLICKS.get(key, key) for key in self.keys)

    def arguments_of(self, key: str) -> tuple[str, ...]:
        if len(self.arguments) > 1:
            return (self.arguments[self.keys.index(key)],)
        return self.arguments


_LEVEL_KEYS = {
    **{"V": "club", "v": "beginner", "i": "intermediate", "e": "expert"},
    **{"n": "xl", "N": "l", "m": "m", "M": "s"},
}
_SIZES = " ".join("{1}x{0}".format(*LEVELS[name].grid) for name in _LEVEL_KEYS.values())

BINDINGS = (
    Binding(("h", "a", "4", "Left"), "move left", "move", ("left",)),
    Binding(("j", "s", "2", "Down", "WheelDown"), "move down", "move", ("down",)),
    Binding(("k", "w", "8", "Up", "WheelUp"), "move up", "move", ("up",)),
    Binding(("l", "d", "6", "Right"), "move right", "move", ("right",)),
    Binding(("PageUp", "PageDown"), "move a screen up, down", "leap", ("up", "down")),
    Binding(("Home", "End"), "move a screen left, right", "leap", ("left", "right")),
    Binding(("g", "Enter", "Space"), "open; on a number, open around it", "step"),
    Binding(("Button1", "Button2"), "the same, but a flag protects its cell", "click"),
    Binding(("f", "0", "Button3"), "mark: flag, question mark, none", "mark"),
    Binding(("t",), "hint: go to a cell, and light the numbers that prove it", "hint"),
    Binding(("o",), "odds in percent, on or off; ok is safe, and ** a mine", "switch_odds"),
    Binding(("u",), "undo, which makes the game practice", "undo"),
    Binding(("U", "Ctrl-R"), "redo", "redo"),
    Binding((*_LEVEL_KEYS,), f"new game: {_SIZES}", "new_game", (*_LEVEL_KEYS.values(),)),
    Binding(("b",), "new game of the present size", "new_game"),
    Binding(("c",), "new game of a size that you type", "ask_for_size"),
    Binding(("X",), "save what you see as position-N.mine", "save_position"),
    Binding(("R",), "resume the game that you left", "resume"),
    Binding(("L",), "watch the last game", "watch_last"),
    Binding(("p", "Pause"), "pause, or go on", "pause"),
    Binding(("P",), "new game, with no-guess fields on or off", "switch_no_guess"),
    Binding(("G",), "new game of the next grade: easy, medium, hard, any", "next_grade"),
    Binding(("D", "C"), "today's field; show its line to share", "daily", ("play", "share")),
    Binding(("H",), "records, past games and unfinished ones", "show_records"),
    Binding(("r", "Ctrl-L"), "redraw", "redraw"),
    Binding(("S",), "statistics of a finished game or a replay", "show_statistics"),
    Binding(("?",), "list the keys", "list_keys"),
    Binding(("q",), "quit, and keep an unfinished game", "quit"),
)

BINDING_OF = {key: binding for binding in BINDINGS for key in binding.keys}

REPLAY_BINDINGS = (
    Binding(("Space", "p"), "pause the replay, or let it run", "steer", ("pause",)),
    Binding(("Left", "Right"), "one move back, on", "steer", ("back", "forward")),
    Binding(("PageUp", "PageDown"), "five seconds back, on", "steer", ("earlier", "later")),
    Binding(("Home", "End"), "to the start, the end", "steer", ("start", "end")),
    Binding(
        ("[", "]"), "to the last, next unproven move", "steer", ("previous-guess", "next-guess")
    ),
    Binding(("Down", "Up"), "slower, faster", "steer", ("slower", "faster")),
    Binding(("Enter",), "play on from here, as practice", "steer", ("play-on",)),
    Binding(("Escape",), "leave the replay", "steer", ("leave",)),
)
"""During a replay these come first."""

REPLAY_BINDING_OF = BINDING_OF | {key: each for each in REPLAY_BINDINGS for key in each.keys}
