"""What a key types after dead keys, by Unicode's rules of composition."""

from __future__ import annotations

import unicodedata
from collections.abc import Sequence

from xpygames.xt.input import keysyms

# For each dead key, Unicode's name for its mark, and what it types before a space.
# ruff: noqa: RUF001
_ACCENTS = {
    keysyms.from_name(f"dead_{name}"): accent
    for name, accent in {
        "grave": ("GRAVE ACCENT", "`"),
        "acute": ("ACUTE ACCENT", "'"),
        "circumflex": ("CIRCUMFLEX ACCENT", "^"),
        "tilde": ("TILDE", "~"),
        "macron": ("MACRON", "¯"),
        "breve": ("BREVE", "˘"),
        "abovedot": ("DOT ABOVE", "˙"),
        "diaeresis": ("DIAERESIS", '"'),
        "abovering": ("RING ABOVE", "°"),
        "doubleacute": ("DOUBLE ACUTE ACCENT", "˝"),
        "caron": ("CARON", "ˇ"),
        "cedilla": ("CEDILLA", "¸"),
        "ogonek": ("OGONEK", "˛"),
        "iota": ("GREEK YPOGEGRAMMENI", "ͺ"),
        "belowdot": ("DOT BELOW", ""),
        "hook": ("HOOK ABOVE", ""),
        "horn": ("HORN", ""),
        "stroke": ("LONG SOLIDUS OVERLAY", "/"),
        "abovecomma": ("COMMA ABOVE", "᾿"),
        "abovereversedcomma": ("REVERSED COMMA ABOVE", "῾"),
        "doublegrave": ("DOUBLE GRAVE ACCENT", ""),
        "belowring": ("RING BELOW", ""),
        "belowmacron": ("MACRON BELOW", ""),
        "belowcircumflex": ("CIRCUMFLEX ACCENT BELOW", ""),
        "belowtilde": ("TILDE BELOW", ""),
        "belowbreve": ("BREVE BELOW", ""),
        "belowdiaeresis": ("DIAERESIS BELOW", ""),
        "invertedbreve": ("INVERTED BREVE", ""),
        "belowcomma": ("COMMA BELOW", ","),
    }.items()
}
# Pairs that X's Compose tables join, though Unicode has no rule for them.
_CUSTOMARY = {
    keysyms.from_name(f"dead_{name}"): dict(zip(plain, composed, strict=True))
    for name, plain, composed in (
        ("circumflex", "0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹"),
        ("tilde", "αηιϊυϋω", "ᾶῆῖῗῦῧῶ"),
        ("stroke", "bBdDgGhHiIlLoOtTzZ", "ƀɃđĐǥǤħĦɨƗłŁøØŧŦƶƵ"),
        ("hook", "bBdDkK", "ɓƁɗƊƙƘ"),
        ("abovedot", "ilL", "ıŀĿ"),
        ("currency", "cely", "¢€£¥"),
    )
}


def compose(dead_keys: Sequence[int], keysym: int) -> str:
    """The text that a key types after these dead keys.

    Accents that do not combine with its character are typed before it, so `~/` needs no space.
    """
    if keysyms.is_dead(keysym):  # pressed twice
        return "".join(keysyms.character(each) or _accent_alone(each) for each in dead_keys)
    text = keysyms.character(keysym)
    if not text:
        return ""
    for order in (dead_keys[::-1], dead_keys):
        composed = text
        for dead_key in order:
            composed = composed and _with_accent(composed, dead_key)
        if composed:
            return composed
    return "".join(map(_accent_alone, dead_keys)) + text.strip(" ")


def _accent_alone(dead_key: int) -> str:
    return _ACCENTS[dead_key][1] if dead_key in _ACCENTS else ""


def _with_accent(letter: str, dead_key: int) -> str:
    """The letter and the accent as one character, or "" if there is no such character."""
    if customary := _CUSTOMARY.get(dead_key, {}).get(letter):
        return customary
    if dead_key not in _ACCENTS:
        return ""
    mark = unicodedata.lookup(f"COMBINING {_ACCENTS[dead_key][0]}")
    composed = unicodedata.normalize("NFC", letter + mark)
    return composed if len(composed) == 1 else ""
