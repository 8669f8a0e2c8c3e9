"""Geometry strings such as 400x300-0+20."""

import re
from typing import NamedTuple

# As in XParseGeometry, each number but the first may carry a sign of its own, a sign alone is 0,
# and a capital X needs a width before it.
_SIGNED = r"([+-][0-9]{0,9}|[0-9]{1,9})"
_SYNTAX = rf"=?(?!X)([0-9]{{1,9}})?(?:[xX]{_SIGNED})?(?:([+-]){_SIGNED}(?:([+-]){_SIGNED})?)?"


class Geometry(NamedTuple):
    """A parsed geometry string. What it leaves out is None."""

    width: int | None = None
    height: int | None = None
    x: int | None = None
    y: int | None = None
    from_right: bool = False
    from_bottom: bool = False


def parse_geometry(text: str) -> Geometry:
    """Read a geometry such as 300x200+10-0. Raises ValueError for any other text."""
    if not text:  # the usual case, which need not wait for the pattern to compile
        return Geometry()
    found = re.fullmatch(_SYNTAX, text.strip())
    if not found:
        raise ValueError(text)
    width, height, x_sign, x, y_sign, y = found.groups()

    def number(digits: str | None, sign: str | None = None) -> int | None:
        if digits is None:
            return None
        return 0 if digits in ("+", "-") else int(digits) * (-1 if sign == "-" else 1)

    return Geometry(
        number(width),
        number(height),
        number(x, x_sign),
        number(y, y_sign),
        x_sign == "-",
        y_sign == "-",
    )
