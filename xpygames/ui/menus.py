"""The menus of all games. An entry runs an action, and shows that action's key and state."""

from __future__ import annotations

from xpygames.rules.grades import GRADES, NO_GRADE
from xpygames.rules.sweep import LEVELS
from xpygames.ui.commands import state_of
from xpygames.xaw.simplemenu import SimpleMenu
from xpygames.xaw.smebsb import SmeBSB
from xpygames.xaw.smeline import SmeLine
from xpygames.xt.actions import actions_of
from xpygames.xt.core import Core
from xpygames.xt.input.bindings import plainest_key, tables_in_force
from xpygames.xt.input.translations import Call

ENTRY_CALLS = {
    **{level: Call("Restart", (level,)) for level in LEVELS},
    **{grade: Call("Grade", (grade,)) for grade in GRADES},
    "ungraded": Call("Grade", (NO_GRADE,)),
    **{box: Call("Box", (box,)) for box in ("3x3", "4x4", "5x5", "6x6", "2x2x2", "3x3x3", "4x4x4")},
    **{scheme: Call("Scheme", (scheme,)) for scheme in ("layer", "row", "fringe")},
    "start": Call("Restart"),
    "open": Call("OpenBoard"),
    "save": Call("SaveBoard"),
    "position": Call("SavePosition"),
    "copy": Call("CopyPosition"),
    "show": Call("Records"),
    "pick": Call("Records", ("unfinished",)),
    "pickday": Call("Records", ("days",)),
    "pickstage": Call("Records", ("stages",)),
    "best": Call("Watch", ("best",)),
    "last": Call("Watch", ("last",)),
    "other": Call("Watch"),
    "evf": Call("Export", ("evf",)),
    "rawvf": Call("Export", ("rawvf",)),
    "keys": Call("Info"),
    "exit": Call("Quit"),
}
"""Any other entry runs the action of its own name: "noguess" runs NoGuess()."""


class CommandEntry(SmeBSB):
    """An entry that runs one of the program's actions."""

    def __init__(self, menu: SimpleMenu, name: str, call: Call, key_widget: Core) -> None:
        super().__init__(menu, name, lambda: menu.call_action(call, menu.app.last_input.event))
        self._call, self._key_widget = call, key_widget
        self._state = state_of(self.app.program, call.action)
        if self._state.ticked(self.app.program, *call.parameters) is not None:
            self.overrule("left_bitmap", "the tick that marks the setting goes there")

    def prepare_to_show(self) -> None:
        app, arguments = self.app, (self.app.program, *self._call.parameters)
        self.key_name = plainest_key(tables_in_force(self._key_widget), self._call)
        if "sensitive" not in self.chosen:
            self.sensitive = bool(self._state.enabled(*arguments))
        if (is_on := self._state.ticked(*arguments)) is not None:
            self.left_bitmap = app.bitmap("tick.xbm").scaled(app.magnify) if is_on else None


def add_menu(parent: Core, names: str, key_widget: Core) -> SimpleMenu:
    """Make a menu with an entry for each word of `names`. "line", "line1" and so on are lines.

    The entries show the keys that work while the pointer is on `key_widget`.
    """
    menu = SimpleMenu(parent, "menu")
    calls = {name.lower(): Call(name) for name in actions_of(parent.app.program)} | ENTRY_CALLS
    for name in names.split():
        if name.rstrip("0123456789") == "line":
            SmeLine(menu, name)
        else:
            CommandEntry(menu, name, calls[name], key_widget)
    return menu
