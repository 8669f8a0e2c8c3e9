"""Build the programs' menus."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping

from xpygames.xaw.simplemenu import SimpleMenu
from xpygames.xaw.smebsb import SmeBSB
from xpygames.xaw.smeline import SmeLine
from xpygames.xt.core import Core


def add_menu(button: Core, entries: Mapping[str, Callable[[], object] | None]) -> SimpleMenu:
    """An entry without a callback is a line."""
    menu = SimpleMenu(button, "menu")
    for entry, callback in entries.items():
        (SmeBSB if callback else SmeLine)(menu, entry, callback)
    return menu


def reserve_ticks(menu: SimpleMenu, names: Iterable[str]) -> None:
    for name in names:
        menu.entry(name).overrule("left_bitmap", "the tick that marks the setting goes there")


def tick_entry(menu: SimpleMenu, name: str, is_ticked: bool) -> None:
    tick = menu.app.bitmap("tick.xbm").scaled(menu.app.magnify) if is_ticked else None
    menu.entry(name).set_values(left_bitmap=tick)
