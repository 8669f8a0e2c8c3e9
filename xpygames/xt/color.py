"""Colours as values: their numeric forms, mixing, and contrast."""

import re
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

FULL = 0xFFFF
SOLID = 15
"""In a smoothed picture, the coverage of a pixel that is all ink."""
# WCAG asks for 4.5. The rest is for screens that round colours.
READABLE_CONTRAST = 4.7

_HEX_DIGITS = frozenset("0123456789abcdef")
_STEPS = 32

_DECIMAL = r"\s*[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)(e[+-]?[0-9]+)?"
# libX11 converts the intensities of "rgbi:r/g/b" by built-in curves for red, green and blue. These
# points are fitted to its answers. A key is 1000 * intensity ** 0.4, and a value is the level out
# of 255.
_CURVE_POWER = 0.4
_CURVES = (
    {0: 9.0, 61: 10.0, 91: 20.7, 160: 40.8, 325: 84.4, 938: 238.6},
    {0: 18.9, 59: 19.9, 123: 33.9, 621: 152.2, 804: 198.5, 939: 236.1},
    {0: 13.9, 71: 14.9, 101: 25.2, 178: 46.1, 389: 97.4, 646: 159.1, 809: 200.5, 943: 237.6},
)


class Color(NamedTuple):
    """Red, green and blue from 0 to 65535."""

    red: int
    green: int
    blue: int

    def __str__(self) -> str:
        return "rgb:" + "/".join(f"{channel:04x}" for channel in self)

    def mix(self, other: "Color", share: float) -> "Color":
        """The colour that lies `share` (0 to 1) of the way from this one to the other."""
        return Color(*(round(a + (b - a) * share) for a, b in zip(self, other, strict=True)))

    @property
    def luminance(self) -> float:
        return _luminance(self)

    def contrast(self, other: "Color") -> float:
        """The WCAG ratio, from 1 for equal colours to 21 for black and white."""
        darker, lighter = sorted((self.luminance, other.luminance))
        return (lighter + 0.05) / (darker + 0.05)

    @property
    def opposite(self) -> "Color":
        """Black or white, whichever stands out more from this colour."""
        return BLACK if self.contrast(BLACK) >= self.contrast(WHITE) else WHITE

    def is_readable_on(self, other: "Color") -> bool:
        """Whether it has enough contrast with `other`, or as much as any colour can have."""
        return self.readable_on(other) == self

    def readable_on(self, other: "Color", least: float = READABLE_CONTRAST) -> "Color":
        """Lighten or darken this colour just enough to be read against `other`."""
        if self.contrast(other) >= least:
            return self
        limit = other.opposite
        for step in range(1, _STEPS):
            candidate = self.mix(limit, step / _STEPS)
            if candidate.contrast(other) >= least:
                return candidate
        return limit


BLACK = Color(0, 0, 0)
WHITE = Color(FULL, FULL, FULL)


@lru_cache(maxsize=1024)
def _luminance(color: Color) -> float:
    red, green, blue = (_linear(channel / FULL) for channel in color)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def _linear(share: float) -> float:
    return share / 12.92 if share <= 0.04045 else float(((share + 0.055) / 1.055) ** 2.4)


def parse_numeric(text: str) -> Color | None:
    """Read `#rgb`, `rgb:` or `rgbi:`. None means a name; a bad number raises ValueError."""
    text = text.lower()
    if text.startswith("#"):
        width, rest = divmod(len(text) - 1, 3)
        if rest:
            raise ValueError(text)
        parts = [text[1 + i * width : 1 + (i + 1) * width] for i in range(3)]
        return Color(*(_hexadecimal(part) << (16 - 4 * width) for part in parts))
    space, colon, numbers = text.partition(":")
    if not colon:
        return None
    parts = numbers.split("/")[:3]
    if len(parts) == 3 and space == "rgb":
        return Color(*(_hexadecimal(part) * FULL // (16 ** len(part) - 1) for part in parts))
    if len(parts) == 3 and space == "rgbi":
        return Color(*map(_from_intensity, parts, _CURVES))
    raise ValueError(text)


def _hexadecimal(digits: str) -> int:
    if not (1 <= len(digits) <= 4 and _HEX_DIGITS.issuperset(digits)):
        raise ValueError(digits)
    return int(digits, 16)


def _from_intensity(number: str, curve: dict[int, float]) -> int:
    if not (re.fullmatch(_DECIMAL, number) and 0 <= float(number) <= 1):
        raise ValueError(number)
    at: float = 1000 * float(number) ** _CURVE_POWER
    if not at:
        return 0
    knots = [*curve.items(), (1000, 255)]
    (left, low), (right, high) = next(span for span in pairwise(knots) if at <= span[1][0])
    return round((low + (high - low) * (at - left) / (right - left)) * FULL / 255)
