"""Xaw's names for pixmaps: [type:]name[?argument=value&...]."""

import re
from typing import NamedTuple

from xpygames.messages import excerpt

LENGTH_LIMIT = 4096
NUMBER_LIMIT = 0x7FFF

_TYPES = ("bitmap", "gradient", "xpm")


class PixmapName(NamedTuple):
    """A pixmap's name, taken apart."""

    kind: str
    name: str
    arguments: dict[str, str]

    def number(self, argument: str, default: int) -> int:
        """Read a numeric argument, or raise ValueError. Like Xaw, it reads "20px" as 20."""
        if argument not in self.arguments:
            return default
        digits = re.match(r"\+?([0-9]+)", self.arguments[argument])
        if not (digits and 0 < int(digits[1]) <= NUMBER_LIMIT):
            raise ValueError(f"{argument} must be from 1 to {NUMBER_LIMIT}")
        return int(digits[1])


def parse_pixmap_name(text: str) -> PixmapName:
    """Take a pixmap's name apart, or raise ValueError. A backslash escapes ":" and "?"."""
    if len(text) > LENGTH_LIMIT:
        raise ValueError(f"it may have {LENGTH_LIMIT} characters")
    head, *query = re.split(r"(?<!\\)\?", text, maxsplit=1)
    *prefix, name = re.split(r"(?<!\\):", head, maxsplit=1)
    name = re.sub(r"\\([:?])", r"\1", name)
    kind = prefix[0] if prefix else "xpm" if name.endswith(".xpm") else "bitmap"
    if kind not in _TYPES:
        raise ValueError(f'"{excerpt(kind)}" is not bitmap, gradient or xpm')
    pairs = (pair.partition("=") for pair in "".join(query).split("&"))
    return PixmapName(kind, name, {key: value.strip() for key, _, value in pairs if value})
