"""Telling the user which keys and buttons run an action."""

from __future__ import annotations

import re
from collections.abc import Sequence

from xpygames.sentences import sentence
from xpygames.xt.core import Core
from xpygames.xt.events import BUTTON_EVENTS, KEY_EVENTS
from xpygames.xt.input import keysyms
from xpygames.xt.input.translations import Call, Pattern, Production, Table


def tables_in_force(widget: Core) -> list[Table]:
    """List the tables that a key meets while the pointer is on this widget, in their order."""
    installed = widget.shell.installed_accelerators
    active = [each for each in installed if each.source.is_sensitive and each.source.is_managed]
    return [
        *(each.table for each in active if each.overrides),
        *(each.table for each in widget.lineage),
        *(each.table for each in active if not each.overrides),
    ]


def describe_bindings(tables: Sequence[Table], call: Call) -> str:
    """Name all keys and buttons of a call, as in "left click, f, Shift-Up". Earlier tables win."""
    lines = sorted(_lines_for(tables, call), key=lambda line: line.patterns[0].modifiers != 0)
    return ", ".join(dict.fromkeys(map(_name_input, lines))) or sentence("notBound")


def plainest_key(tables: Sequence[Table], call: Call) -> str:
    """Name the key of a call that is shortest to write, as in "Ctrl-Z". Return "" for none."""
    lines = (line for line in _lines_for(tables, call) if line.patterns[0].type in KEY_EVENTS)
    return min(map(_name_input, lines), key=len, default="")


def _lines_for(tables: Sequence[Table], call: Call) -> list[Production]:
    """Find the lines for keys and buttons that run this call, unless an earlier line hides them."""
    lines = [line for table in tables for line in table.productions]
    return [
        line
        for place, line in enumerate(lines)
        if line.patterns[0].type in (*KEY_EVENTS, *BUTTON_EVENTS)
        and _folded(call) in map(_folded, line.calls)
        and not any(_hides(earlier, line) for earlier in lines[:place])
    ]


def _folded(call: Call) -> Call:
    return Call(call.action, tuple(map(str.lower, call.parameters)))


def _hides(earlier: Production, later: Production) -> bool:
    """Say whether the earlier line takes all the events that the later one would."""
    return len(earlier.patterns) == len(later.patterns) and all(
        map(_covers, earlier.patterns, later.patterns)
    )


def _covers(wide: Pattern, narrow: Pattern) -> bool:
    return (
        wide.type == narrow.type
        and wide.detail in (None, narrow.detail)
        and not wide.mask & ~narrow.mask
        and not (wide.modifiers ^ narrow.modifiers) & wide.mask
        and set(wide.modifier_keys) <= set(narrow.modifier_keys)
    )


def _name_input(line: Production) -> str:
    """Put a line's left side as people do. A sequence of events stays as it is written."""
    one_event = r"([^<]*)<(?:Key\w*|Btn(\d)(?:Down|Up))>(\(2\+?\))?\s*([^(,\s]*)"
    found = re.fullmatch(one_event, line.text)
    if not found or not (found[2] or found[4]):
        return line.text
    modifiers, button, is_double, key = found.groups()
    words = modifiers.strip("!: ").split()
    held = [_named(word) for word in words if word[0] != "~" and word not in ("None", "Any")]
    first = line.patterns[0]
    name = _name_key(key, first.detail) if key else _named(f"Button{button}")
    if len(name) == 1:
        if first.is_exact and name.isupper() and "Shift" not in held:
            held.append("Shift")
        name = name.upper() if held else name.lower()
    name = "-".join([*held, name])
    return sentence("twice", input=name) if is_double else name


def _name_key(written: str, keysym: int | str | None) -> str:
    if written == "space":
        return sentence("spaceKey")
    if written in ("Prior", "Next"):
        return sentence("pageUpKey") if written == "Prior" else sentence("pageDownKey")
    if written.startswith("KP_"):
        return sentence("keypadKey", key=written.removeprefix("KP_"))
    typed = keysyms.character(keysym) if isinstance(keysym, int) else ""
    return typed if typed.strip() and typed.isprintable() else written.replace("_", " ")


def _named(word: str) -> str:
    number = word.removeprefix("Button")
    match number:
        case "1":
            return sentence("leftClick")
        case "2":
            return sentence("middleClick")
        case "3":
            return sentence("rightClick")
        case "4":
            return sentence("wheelUp")
        case "5":
            return sentence("wheelDown")
    return word if number == word else sentence("button", number=number)
