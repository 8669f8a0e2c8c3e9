"""Finding menus by name, and building those that exist only in a user's resources.

`kind` is the class of menus, SimpleMenu.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TypeVar

from xpygames.messages import excerpt, warn
from xpygames.xaw.sme import Sme
from xpygames.xaw.smebsb import SmeBSB
from xpygames.xaw.smeline import SmeLine
from xpygames.xt.core import Core
from xpygames.xt.shell import Shell

MENU_LIMIT = 50
ENTRY_LIMIT = 100

_Menu = TypeVar("_Menu", bound=Shell)

_LINE = "-"
_NAME = re.compile(r"[-\w]+", re.ASCII)


def _menus_below(widget: Core, kind: type[_Menu]) -> Iterator[_Menu]:
    if isinstance(widget, kind):
        yield widget
        return
    for child in (*widget.popups, *widget.distinct_children):
        yield from _menus_below(child, kind)


def find_menu(start: Core, name: str, kind: type[_Menu]) -> _Menu | None:
    """The nearest menu whose path ends in `name`, as in "menu" or "help.menu"."""
    wanted = re.split(r"[.*]+", name.lstrip(".*"))[::-1]
    for ancestor in start.lineage:
        for menu in _menus_below(ancestor, kind):
            if [widget.name for widget in menu.lineage[: len(wanted)]] == wanted:
                return menu
    return _make_menu(start.lineage[-1], name, kind)


def _make_menu(top: Core, name: str, kind: type[_Menu]) -> _Menu | None:
    scope = top.scope.child(name, kind.class_name)
    if not (_NAME.fullmatch(name) and scope.text("entries", "Entries")):
        return None
    if sum(isinstance(popup, kind) for popup in top.popups) >= MENU_LIMIT:
        warn(f"menu {excerpt(name)}: there may be {MENU_LIMIT} menus")
        return None
    menu = kind(top, name)
    menu.complete()
    return menu


def listed_entries(menu: Shell, text: str, kind: type[Shell]) -> list[Sme]:
    """Return the entries named in `text`, the menu's resource `entries`, making any it lacks."""
    names = text.replace(",", " ").split()
    if len(names) > ENTRY_LIMIT:
        _complain(menu, f"entries may have {ENTRY_LIMIT} names")
        return []
    lines = (child for child in list(menu.children) if isinstance(child, SmeLine))
    entries = [
        (next(lines, None) or SmeLine(menu, "line")) if name == _LINE else _entry(menu, name, kind)
        for name in names
    ]
    return list(dict.fromkeys(entries))


def _entry(menu: Shell, name: str, kind: type[Shell]) -> Sme:
    """The menu's own entry, or else a new one that does what its namesake in another menu does."""
    if own := [child for child in menu.children if child.name == name and isinstance(child, Sme)]:
        return own[-1]
    menus = _menus_below(menu.lineage[-1], kind)
    known = [child for other in menus for child in other.children if child.name == name]
    entry = SmeBSB(menu, name)
    if original := next((e for e in known if isinstance(e, SmeBSB) and e.callback), None):
        entry.stand_for(original)
    elif not entry.menu_name:
        _complain(menu, f"no menu has an entry {excerpt(name)}")
        entry.sensitive = False
    return entry


def _complain(menu: Shell, fault: str) -> None:
    """Report a fault in the resource `entries`: as a warning, or in what -explain says of it."""
    if menu.app.is_explaining:
        earlier = menu.why_ignored("entry_names")
        menu.overrule("entry_names", f"{earlier}; {fault}" if earlier else fault)
    else:
        warn(f"menu {excerpt(menu.name)}: {fault}")
