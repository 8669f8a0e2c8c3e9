"""From colour names to colours, and from colours to the screen's pixel values."""

from __future__ import annotations

from functools import cache

from Xlib import X, error
from Xlib.protocol import request

from xpygames.xt.color import FULL, Color, parse_numeric
from xpygames.xt.connection import Connection, answer

_LONGEST_NAME = 100


class Colormap:
    """The screen's default colormap: looks up colour names, and finds each colour's pixel."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._id = connection.screen.default_colormap
        self._visual = connection.root_visual()
        self.is_computed = self._visual.visual_class == X.TrueColor
        """Whether a pixel follows from its colour. If not, each colour has to be allocated."""
        self._names: dict[str, request.LookupColor] = {}
        self._allocations: dict[Color, request.AllocColor] = {}
        self.pixel = cache(self._compute if self.is_computed else self._allocate)
        self._palette: list[Color] = []

    def ask_for_name(self, name: str) -> None:
        """Send the question now, so that many names cost one round trip."""
        name = name.lower()
        possible = name[:1].isalpha() and name.isascii() and len(name) <= _LONGEST_NAME
        if possible and ":" not in name and name not in self._names:
            self._names[name] = self._connection.ask(request.LookupColor, cmap=self._id, name=name)

    def parse(self, text: str) -> Color:
        """Turn a colour's name or numbers into a Color. Raises ValueError for any other text."""
        color = parse_numeric(text)
        if color is not None:
            return color
        self.ask_for_name(text)
        try:
            found = answer(self._names[text.lower()])
        except (KeyError, error.XError):
            raise ValueError(text) from None
        return Color(found.exact_red, found.exact_green, found.exact_blue)

    def reserve(self, *colors: Color) -> None:
        """On a screen with a palette, ask for these colours now, so that drawing need not wait."""
        if not self.is_computed:
            for color in colors:
                if color not in self._allocations:
                    self._allocations[color] = self._connection.ask(
                        request.AllocColor, cmap=self._id, **color._asdict()
                    )

    def _compute(self, color: Color) -> int:
        visual = self._visual
        bits = visual.bits_per_rgb_value
        masks = (visual.red_mask, visual.green_mask, visual.blue_mask)
        pixel = 0
        for channel, mask in zip(color, masks, strict=True):
            unit = mask & -mask
            pixel |= _nearest_level(channel, mask // unit, bits) * unit
        # On a 32-bit screen the other bits are alpha.
        return int(pixel | self._connection.screen.black_pixel)

    def _allocate(self, color: Color) -> int:
        self.reserve(color)
        try:
            return int(answer(self._allocations[color]).pixel)
        except error.XError:
            return self._nearest(color)

    def _nearest(self, color: Color) -> int:
        """The palette is full, so make do with what other programs put there."""
        if not self._palette:
            pixels = list(range(self._visual.colormap_entries))
            found = answer(self._connection.ask(request.QueryColors, cmap=self._id, pixels=pixels))
            self._palette = [Color(each.red, each.green, each.blue) for each in found.colors]
        distances = [
            sum((a - b) ** 2 for a, b in zip(color, other, strict=True)) for other in self._palette
        ]
        return distances.index(min(distances))


def _nearest_level(channel: int, top: int, bits: int) -> int:
    """The level from 0 to `top` that the server picks. It compares only the first `bits` bits."""

    def distance(level: int) -> int:
        return abs((level * FULL // top >> (16 - bits)) - (channel >> (16 - bits)))

    below = channel * top // FULL
    return min(range(max(below - 1, 0), min(below + 1, top) + 1), key=distance)
