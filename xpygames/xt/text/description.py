"""The names by which GTK desktops announce their font, such as "Noto Sans Bold 10"."""

import re

from xpygames.xt.scale import PLAIN_DPI

_USUAL_FAMILY, _USUAL_POINTS = "sans-serif", 10
_FEWEST_PIXELS, _MOST_PIXELS = 6, 96
_LONGEST = 200
_STYLES = {
    *("regular", "book", "light", "medium", "semibold", "bold"),
    *("italic", "oblique", "condensed"),
}


def parse_font_description(description: str) -> tuple[str, float]:
    """Return the font's name for fontconfig, and its size in pixels at 96 dpi.

    What the description leaves out is that of GTK's own default, Sans 10.
    """
    is_sound = len(description) <= _LONGEST and description.isprintable()
    words = description.partition("@")[0].split() if is_sound else []
    pixels = _USUAL_POINTS * PLAIN_DPI / 72
    if words and (size := re.fullmatch(r"([0-9]+(?:\.[0-9]+)?)(px)?", words[-1])):
        words.pop()
        pixels = float(size[1]) * (1 if size[2] else PLAIN_DPI / 72)
    styles = ""
    while words and words[-1].lower() in _STYLES:
        styles += f":{words.pop().lower()}"
    families = (re.sub(r"[-:\\]", r"\\\g<0>", each.strip()) for each in " ".join(words).split(","))
    name = ",".join([*filter(None, families), _USUAL_FAMILY]) + styles
    return name, min(max(pixels, _FEWEST_PIXELS), _MOST_PIXELS)
