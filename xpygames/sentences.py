"""What the games say. The English is in app-defaults/common/sentences, and nowhere else.

A text has placeholders: %{count} is a value, and %{count|one cell|# cells} the form that suits it.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import cache

from xpygames.files import packaged
from xpygames.messages import excerpt, warn

SUFFIX = "Sentence"
"""A sentence's resource has its name, and then this."""

PluralRule = Callable[[int], int]
"""From a count to the place of its form, the first being 0."""

_STOPS = tuple(".!?\u3002\uff01\uff1f")  # the last three are those of Chinese and Japanese
_PLACEHOLDER = r"%\{([^{}]*)\}"


def _english_rule(count: int) -> int:
    return int(count != 1)


_translations: Mapping[str, str] = {}
_plural_rule: PluralRule = _english_rule


def sentence(name: str, /, **values: object) -> str:
    """The text in the user's words, filled in. Do not keep it in a constant: it can change."""
    if name in _translations:
        return _fill(_translations[name], values, _plural_rule)
    return _fill(english()[name], values, _english_rule)


def with_stop(text: str) -> str:
    return text if text.endswith(_STOPS) else sentence("fullStop", text=text)


def fill_letters(text: str, **values: object) -> str:
    """Fill in a program's own resource, such as minesStatus, in which %d is short for %{d}."""
    for letter in values:
        text = text.replace(f"%{letter}", f"%{{{letter}}}")
    return _fill(text, values, _plural_rule)


def _fill(text: str, values: Mapping[str, object], rule: PluralRule) -> str:
    def fill(found: re.Match[str]) -> str:
        key, *forms = found[1].split("|")
        if (key := key.strip()) not in values:
            return found[0]
        value = str(values[key])
        if not forms:
            return value
        digits = value.replace(",", "").strip()
        if not digits.isdecimal():
            warn(f"{excerpt(found[0])}: {key} is no count, so the last form is used")
        place = rule(int(digits)) if digits.isdecimal() else -1
        return (forms[place] if 0 <= place < len(forms) else forms[-1]).replace("#", value)

    return re.sub(_PLACEHOLDER, fill, text) if "%{" in text else text


@cache
def english() -> dict[str, str]:
    """By name. The file keeps to one plain line a sentence, so this needs no resource parser."""
    with open(packaged("app-defaults", "common", "sentences"), encoding="utf-8") as file:
        lines = [line[1:].partition(f"{SUFFIX}:") for line in file if line[0] == "*"]
    return {name: text.strip() for name, found, text in lines if found}


def translate(texts: Mapping[str, str], plural_rule: PluralRule = _english_rule) -> None:
    """Use these texts, which must have no fault, for the English ones from now on."""
    global _translations, _plural_rule
    _translations = {name: text for name, text in texts.items() if text != english()[name]}
    _plural_rule = plural_rule


def placeholders(text: str) -> list[str]:
    names = (found.partition("|")[0].strip() for found in re.findall(_PLACEHOLDER, text))
    return list(dict.fromkeys(names))


def fault_of(name: str, text: str) -> str:
    """Why the text cannot stand for this sentence, or nothing. It may leave placeholders out."""
    return placeholder_fault(text, placeholders(english()[name])) if text else "it is empty"


def placeholder_fault(text: str, known: Sequence[str]) -> str:
    if "%{" in re.sub(_PLACEHOLDER, " ", text):
        return "a %{ has no } of its own"
    for key in placeholders(text):
        if key not in known:
            offer = ", ".join(f"%{{{each}}}" for each in known) or "none"
            return f"%{{{excerpt(key)}}} is no placeholder of this sentence, which has {offer}"
    return ""
