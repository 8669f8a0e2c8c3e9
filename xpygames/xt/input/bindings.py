"""Telling the user which keys and buttons run an action."""

from __future__ import annotations

import re
from collections.abc import Sequence

from xpygames.sentences import sentence
from xpygames.xt.events import BUTTON_EVENTS, KEY_EVENTS
from xpygames.xt.input.translations import Call, Pattern, Production, Table


def describe_bindings(tables: Sequence[Table], call: Call) -> str:
    """The keys and buttons bound to a call, as in "button 2, Shift+k/Up". Earlier tables win."""
    lines = [line for table in tables for line in table.productions]
    lines = [line for line in lines if line.patterns[0].type in (*KEY_EVENTS, *BUTTON_EVENTS)]
    inputs: dict[str, dict[str, None]] = {}
    for place, line in enumerate(lines):
        if call in line.calls and not any(_hides(earlier, line) for earlier in lines[:place]):
            modifiers, name = _split(line.text)
            inputs.setdefault(modifiers, {})[name] = None
    groups = sorted(inputs.items())
    return ", ".join(modifiers + "/".join(names) for modifiers, names in groups) or sentence(
        "notBound"
    )


def _hides(earlier: Production, later: Production) -> bool:
    """Whether the earlier line takes all the events that the later one would."""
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


def _split(text: str) -> tuple[str, str]:
    """The modifiers and the key or button of a line's left side. Sequences stay as written."""
    found = re.fullmatch(r"([^<]*)<(?:Key\w*|Btn(\d)(?:Down|Up))>(\(2\+?\))?\s*([^(,\s]*)", text)
    if not found or not (found[2] or found[4]):
        return "", text
    modifiers, button, is_double, key = found.groups()
    words = modifiers.strip("!: ").split()
    held = [word for word in words if word[0] != "~" and word not in ("None", "Any")]
    prefix = "".join(f"{_named(word)}+" for word in held)
    name = key or _named(f"Button{button}")
    return prefix, sentence("twice", input=name) if is_double else name


def _named(word: str) -> str:
    number = word.removeprefix("Button")
    return word if number == word else sentence("button", number=number)
