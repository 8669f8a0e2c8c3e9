"""The look of one brick: its number, its colour and its arrows."""

from functools import lru_cache
from typing import NamedTuple

from xpygames.rules.cubes import DOWN, IN, LEFT, OUT, RIGHT, UP
from xpygames.xt.bitmap import Bitmap, Rectangle
from xpygames.xt.canvas import Canvas
from xpygames.xt.color import Color
from xpygames.xt.drawing.smooth import filled
from xpygames.xt.fonts import Font

_DIGITS = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"
_DIGITS_PER_LINE = 3
_ROOM_FOR_ARROWS = 16


def numeral(number: int, base: int) -> str:
    rest, digit = divmod(number, base)
    return (numeral(rest, base) if rest else "") + _DIGITS[digit]


def numeral_lines(number: int, base: int) -> list[str]:
    """A long numeral, as in base 2, is broken into lines."""
    text = numeral(number, base)
    step = len(text) if len(text) <= _DIGITS_PER_LINE + 1 else _DIGITS_PER_LINE
    return [text[start : start + step] for start in range(0, len(text), step)]


def arrow(direction: int, x: int, y: int, size: int) -> list[Rectangle]:
    """A triangle with its tip at (x, y), pointing up, right, down or left."""
    back = -1 if direction in (RIGHT, DOWN) else 1
    if direction in (UP, DOWN):
        return [(x - i, y + back * i, 2 * i + 1, 1) for i in range(size)]
    return [(x + back * i, y - i, 1, 2 * i + 1) for i in range(size)]


class Arrow(NamedTuple):
    """A triangle, with the arguments of arrow()."""

    direction: int
    x: int
    y: int
    size: int

    def draw(self, canvas: Canvas, target: int, ink: Color, paper: Color, is_smooth: bool) -> None:
        rows = arrow(*self)
        if is_smooth:
            left, top = min(row[0] for row in rows), min(row[1] for row in rows)
            canvas.picture(target, _triangle(self.direction, self.size), ink, paper, left, top)
        else:
            canvas.fill(target, ink, rows)


@lru_cache(maxsize=16)
def _triangle(direction: int, size: int) -> Bitmap:
    base = 2 * size - 1
    width, height = (base, size) if direction in (UP, DOWN) else (size, base)
    turn = {UP: 1, RIGHT: 1j, DOWN: -1, LEFT: -1j}[direction]
    corners = (complex(0, -size), complex(base, size), complex(-base, size))
    points = [(complex(width, height) + corner * turn) / 2 for corner in corners]
    return Bitmap("arrow", width, height, *filled([points], width, height))


class Brick(NamedTuple):
    """All that is needed to draw one brick, wherever it is."""

    lines: list[str]
    shade: Color
    ink: Color
    border: Color
    direction: int | None
    """Where it can move, or None if it is not in line with the space."""
    is_smooth: bool = False

    def draw(self, canvas: Canvas, target: int, slot: Rectangle, font: Font, is_wide: bool) -> None:
        x, y, side, _ = slot
        gap, line = side // 24, max(1, side // 40)
        body = (x + gap, y + gap, side - 2 * gap, side - 2 * gap)
        canvas.fill(target, self.shade, [body])
        thickness = line if self.direction is None else 2 * line + (side > 30)
        canvas.frame(target, self.border, body, min(thickness, side))
        width, height = max(map(font.width, self.lines)), font.height * len(self.lines)
        if self.direction is not None and side - max(width, height) >= _ROOM_FOR_ARROWS:
            for each in _arrows(self.direction, body, 2 * line + 2, is_wide):
                each.draw(canvas, target, self.ink, self.shade, self.is_smooth)
        if width <= side and height <= side + font.descent:
            top = y + (side - height + 1) // 2 + font.ascent
            for number, text in enumerate(self.lines):
                left = x + (side - font.width(text) + 1) // 2
                canvas.text(target, self.ink, font, left, top + number * font.height, text)


def _arrows(direction: int, body: Rectangle, inset: int, is_wide: bool) -> list[Arrow]:
    """An arrow toward the space, or two toward its layer."""
    x, y, side, _ = body
    size, middle, far = max(3, side // 10), side // 2, side - 1 - inset
    if direction in (IN, OUT):
        forward, backward = (RIGHT, LEFT) if is_wide else (DOWN, UP)
        shown, tip = (forward, size - 1) if direction == IN else (backward, 0)
        steps = [(middle - size + i * size + tip, far - size + 1) for i in range(2)]
        tips = [(x + a, y + b) if is_wide else (x + b, y + a) for a, b in steps]
        return [Arrow(shown, *at, size) for at in tips]
    tip_x, tip_y = {
        UP: (middle, inset),
        DOWN: (middle, far),
        LEFT: (inset, middle),
        RIGHT: (far, middle),
    }[direction]
    return [Arrow(direction, x + tip_x, y + tip_y, size)]
