"""Keysyms: their names, their characters and their case."""

from __future__ import annotations

from importlib import import_module

from Xlib.keysymdef import latin1, miscellany

NO_SYMBOL = 0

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
    0x06: "koi8-u",
    0x0C: "iso8859-8",
    0x0D: "tis-620",
    0x13: "iso8859-15",
}
_KEYPAD_PAGE = 0xFF80
_EURO = 0x20AC


def from_name(name: str) -> int:
    """As XStringToKeysym does."""
    attribute = "XK_" + (name.replace("XF86", "XF86_") if "XF86_" not in name else name)
    keysym = getattr(latin1, attribute, None) or getattr(miscellany, attribute, None)
    for group in _RARE_GROUPS:
        if not keysym:
            keysym = getattr(import_module(f"Xlib.keysymdef.{group}"), attribute, None)
    if keysym:
        return int(keysym)
    if name == "EuroSign":
        return _EURO
    if name[:1] == "U" and name[1:] and not name[1:].strip("0123456789abcdefABCDEF"):
        code = int(name[1:], 16)
        return from_character(chr(code)) if code <= 0x10FFFF else NO_SYMBOL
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


def upper(keysym: int) -> int:
    return _with_case(keysym, character(keysym).upper())


def lower(keysym: int) -> int:
    return _with_case(keysym, character(keysym).lower())


def _with_case(keysym: int, text: str) -> int:
    if len(text) != 1 or text == character(keysym):
        return keysym
    if keysym >= _UNICODE:
        return ord(text) | _UNICODE
    page = keysym >> 8
    encoded = text.encode(_PAGE_CODECS.get(page, "latin-1"), "ignore")
    return page << 8 | encoded[0] if encoded and (not page or encoded[0] > 0xA0) else keysym
