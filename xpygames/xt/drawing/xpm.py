"""XPM files: pictures in colour, as C source (version 3) or as plain lines (version 2)."""

import re
from typing import NamedTuple

from xpygames.xt.bitmap import SIDE_LIMIT

SIZE_LIMIT = 4 << 20
COLOR_LIMIT = 1 << 15

_CODE_LIMIT = 8
# A comment that never ends takes the rest, so that no text is scanned twice.
_COMMENT_OR_STRING = re.compile(r'/\*.*?(?:\*/|\Z)|"([^"]*)"', re.DOTALL)
_KEYS_BY_PREFERENCE = ("c", "g", "g4", "m")
_KEYS = {*_KEYS_BY_PREFERENCE, "s"}


class Xpm(NamedTuple):
    """The content of an XPM file, before its colours are looked up."""

    color_names: list[str]
    """The name "none" stands for a transparent pixel."""
    rows: list[list[int]]
    """For each pixel, an index into the colours."""


def parse_xpm(text: str) -> Xpm:
    """Read an XPM picture's colours and rows. Raises ValueError with the cause."""
    if len(text) > SIZE_LIMIT:
        raise ValueError(f"it may have {SIZE_LIMIT >> 20} MB")
    head, *lines = _strings(text) or [""]
    try:
        width, height, count, step = map(int, head.split()[:4])
    except ValueError:
        raise ValueError("it is no XPM file") from None
    if not (0 < width <= SIDE_LIMIT and 0 < height <= SIDE_LIMIT):
        raise ValueError(f"it may have 1 to {SIDE_LIMIT} pixels a side")
    if not (0 < count <= COLOR_LIMIT and 0 < step <= _CODE_LIMIT):
        raise ValueError(f"it may have {COLOR_LIMIT} colours, of {_CODE_LIMIT} characters each")
    table, picture = lines[:count], lines[count : count + height]
    if len(picture) < height or any(len(line) < width * step for line in picture):
        raise ValueError("it is cut short")
    indexes = {line[:step]: index for index, line in enumerate(table)}
    starts = range(0, width * step, step)
    try:
        rows = [[indexes[line[at : at + step]] for at in starts] for line in picture]
    except KeyError:
        raise ValueError("a pixel is not among its colours") from None
    return Xpm([_color_name(line[step:]) for line in table], rows)


def _strings(text: str) -> list[str]:
    if re.match(r"\s*!\s*XPM2", text):
        return [line for line in text.strip("\r\n").splitlines() if not line.startswith("! ")]
    return [found[1] for found in _COMMENT_OR_STRING.finditer(text) if found[1] is not None]


def _color_name(definition: str) -> str:
    """A definition has a name for each kind of screen, as in "m white c light blue"."""
    names: dict[str, list[str]] = {}
    words: list[str] | None = None
    for word in definition.split():
        if word in _KEYS and words != []:
            words = names[word] = []
        elif words is not None:
            words.append(word)
    for key in _KEYS_BY_PREFERENCE:
        if names.get(key):
            return " ".join(names[key]).lower()
    raise ValueError("one of its colours has no name")
