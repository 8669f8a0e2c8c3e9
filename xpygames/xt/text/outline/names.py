"""fontconfig's names, such as "DejaVu Sans-10:bold", and the Xft resources that add to them."""

from __future__ import annotations

from collections.abc import Callable

LARGEST_PIXELS = 400

_TRUTHS = {
    **dict.fromkeys(("1", "true", "yes", "on"), "true"),
    **dict.fromkeys(("0", "false", "no", "off"), "false"),
}
_STYLES = ("hintnone", "hintslight", "hintmedium", "hintfull")
XFT_RESOURCES = {
    "antialias": _TRUTHS,
    "hinting": _TRUTHS,
    "autohint": _TRUTHS,
    "hintstyle": {word: str(n) for n, style in enumerate(_STYLES) for word in (style, str(n))},
}
"""For each, what a user may write, and the same in fontconfig's words."""


def xft_properties(lookup: Callable[[str], str]) -> str:
    """What to add to a name. Where the name has a value of its own, that comes first and wins."""
    values = {key: words.get(lookup(key).strip().lower()) for key, words in XFT_RESOURCES.items()}
    return "".join(f":{key}={value}" for key, value in values.items() if value)


def without_size(name: str) -> str:
    families, *properties = name.split(":")
    family, dash, size = families.rpartition("-")
    if dash and not family.endswith("\\") and size.strip().replace(".", "", 1).isdecimal():
        families = family
    kept = (p for p in properties if p.partition("=")[0].strip() not in ("size", "pixelsize"))
    return ":".join([families, *kept])


def has_size(name: str) -> bool:
    return without_size(name) != name


def at_pixel_size(name: str, pixels: float) -> str:
    return f"{without_size(name)}:pixelsize={min(max(pixels, 1), LARGEST_PIXELS):.4g}"
