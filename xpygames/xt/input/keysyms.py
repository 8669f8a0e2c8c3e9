"""Keysyms: their names, their characters and their case."""

from __future__ import annotations

import re
from importlib import import_module

from Xlib.keysymdef import latin1, miscellany

NO_SYMBOL = 0
VOID_SYMBOL = 0xFFFFFF

_UNICODE = 0x1000000
_RARE_GROUPS = (
    *("xkb", "xf86", "latin2", "latin3", "latin4", "cyrillic", "greek", "hebrew", "arabic"),
    *("thai", "katakana", "korean", "technical", "special", "publishing", "apl", "xk3270"),
)
# Older keysyms are an 8-bit character set with a page number in front.
_PAGE_CODECS = {
    0x01: "iso8859-2",
    0x02: "iso8859-3",
    0x03: "iso8859-4",
    0x05: "iso8859-6",
    0x06: "koi8-r",
    0x0C: "iso8859-8",
    0x0D: "tis-620",
    0x13: "iso8859-15",
}
# Where no codec fits: a first keysym, and the characters of it and those after it. A space is none.
# ruff: noqa: RUF001
_RUNS = {
    0x6A1: "ђѓёєѕіїјљњћќґўџ№ЂЃЁЄЅІЇЈЉЊЋЌҐЎЏ",
    0x7A1: "ΆΈΉΊΪ ΌΎΫ Ώ  ΅― άέήίϊΐόύϋΰώ",
    0x7C1: "ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣ ΤΥΦΧΨΩ       αβγδεζηθικλμνξοπρσςτυφχψω",
    0x8A4: "⌠⌡ ⌜⌝⌞⌟",
    0x8BC: "≤≠≥∫∴ ∞  ∇  ≅≆    ⇒       √   ⊂⊃∩∪∧∨",
    0x8EF: "∂      ƒ    ←↑→↓",
    0xAA9: "—–   …‥⅓⅔⅕⅖⅗⅘⅙⅚℅  ‒‹․›    ⅛⅜⅝⅞  ™℠ ◁▷○▭",
    0xAD0: "‘’“”℞‰′″ ✝ ∎◂‣●▬◦▫▮▵▿☆•▪▴▾☚☛♣♦♥ ✠†‡✓☒♯♭♂♀℡⌕℗‸‚„",
    0xFE50: "`´^~¯˘˙¨°˝ˇ¸˛ι゛゜",
}
_KEYPAD_PAGE = 0xFF80
_KEYPAD_TWINS = {
    getattr(miscellany, f"XK_KP_{name}"): getattr(miscellany, f"XK_{name}")
    for name in ("Home", "End", "Left", "Up", "Right", "Down", "Prior", "Next", "Insert", "Delete")
} | {miscellany.XK_KP_Enter: miscellany.XK_Return}
_DEAD_KEYS = range(0xFE50, 0xFE94)
_ISO_MODIFIERS = range(0xFE01, 0xFE14)
_EURO = 0x20AC
# The only letter whose small and capital keysyms have different page numbers.
_Y_DIAERESIS = {"ÿ": 0xFF, "Ÿ": 0x13BE}


def from_name(name: str) -> int:
    """The keysym of this name, or NO_SYMBOL, as XStringToKeysym gives it."""
    attribute = "XK_" + (name.replace("XF86", "XF86_") if "XF86_" not in name else name)
    keysym = getattr(latin1, attribute, None) or getattr(miscellany, attribute, None)
    for group in _RARE_GROUPS:
        if not keysym:
            keysym = getattr(import_module(f"Xlib.keysymdef.{group}"), attribute, None)
    # Loaded this late because no default binding needs it.
    keysym = keysym or import_module("xpygames.xt.input.keysymnames").KEYSYM_OF.get(name)
    if keysym:
        return int(keysym)
    if re.fullmatch("0x[0-9a-fA-F]+", name):
        return int(name, 16)
    if re.fullmatch("U[0-9a-fA-F]+", name):
        code = int(name[1:], 16)
        if 0x20 <= code < 0x7F or 0xA0 <= code <= 0x10FFFF:
            return from_character(chr(code))
    return NO_SYMBOL


def from_character(text: str) -> int:
    code = ord(text)
    return code if code < 0x100 else code | _UNICODE


def character(keysym: int) -> str:
    """What the key types, or nothing."""
    page, low = divmod(keysym, 256)
    if 0x20 <= keysym <= 0xFF or keysym == _EURO:
        text = chr(keysym)
    elif _UNICODE <= keysym <= _UNICODE + 0x10FFFF:
        text = chr(keysym - _UNICODE)
    elif starts := [first for first, run in _RUNS.items() if 0 <= keysym - first < len(run)]:
        text = _RUNS[starts[0]][keysym - starts[0]].strip()
    elif page in _PAGE_CODECS and low > 0xA0:
        text = bytes([low]).decode(_PAGE_CODECS[page], "ignore")
    elif miscellany.XK_KP_Multiply <= keysym <= miscellany.XK_KP_9 or keysym in (
        miscellany.XK_KP_Equal,
        miscellany.XK_KP_Space,
    ):
        text = chr(keysym - _KEYPAD_PAGE or 0x20)
    else:
        text = ""
    return text if text.isprintable() else ""


def is_keypad(keysym: int) -> bool:
    return miscellany.XK_KP_Space <= keysym <= miscellany.XK_KP_Equal


def keypad_twin(keysym: int) -> int:
    """Return the key of the main block that a keypad key repeats, or NO_SYMBOL."""
    return int(_KEYPAD_TWINS.get(keysym, NO_SYMBOL))


def is_dead(keysym: int) -> bool:
    """Whether the key is an accent that waits for its letter."""
    return keysym in _DEAD_KEYS


def is_modifier(keysym: int) -> bool:
    """Whether the key only changes what others mean, as Shift, AltGr and the locks do."""
    return (
        miscellany.XK_Shift_L <= keysym <= miscellany.XK_Hyper_R
        or keysym in _ISO_MODIFIERS
        or keysym in (miscellany.XK_Mode_switch, miscellany.XK_Num_Lock)
    )


def upper(keysym: int) -> int:
    return _with_case(keysym, character(keysym).upper())


def lower(keysym: int) -> int:
    return _with_case(keysym, character(keysym).lower())


def _with_case(keysym: int, text: str) -> int:
    if len(text) != 1 or text == character(keysym):
        return keysym
    if keysym >= _UNICODE:
        return ord(text) | _UNICODE
    if keysym < 0x80:
        return ord(text)
    if text in _Y_DIAERESIS:
        return _Y_DIAERESIS[text]
    page = keysym & ~0xFF
    others = range(page + 0xA1, page + 0x100)
    return next((other for other in others if character(other) == text), keysym)
