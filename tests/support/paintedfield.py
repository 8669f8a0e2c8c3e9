"""Minesweepers in made-up themes, painted with no code of the product."""

import random
from functools import cache
from typing import NamedTuple

import freetype

FONTS = "/usr/share/fonts/truetype/dejavu/DejaVu{}.ttf"
FACES = ("Sans", "Sans-Bold", "SansMono", "SansMono-Bold", "Serif", "Serif-Bold")
COLORED = [(0, 0, 255), (0, 120, 0), (220, 0, 0), (0, 0, 120), (120, 0, 0), (0, 120, 120)]
COLORED += [(0, 0, 0), (90, 90, 90)]


class Theme(NamedTuple):
    pitch: float = 24
    gap: int = 1
    bevel: int = 2
    corner: int = 0
    """The radius of a cell's corners."""
    gradient: int = 0
    """How much darker a cell is at its bottom right than at its top left."""
    checker: int = 0
    """How much darker every other cell is."""
    window: tuple = (225, 225, 225)
    lines: tuple = (120, 120, 120)
    covered: tuple = (190, 190, 190)
    opened: tuple = (190, 190, 190)
    inks: tuple = tuple(COLORED)
    face: str = "Sans-Bold"
    digit: float = 0.7
    """The size of the font, as a share of a cell."""
    has_open_lines: bool = True
    margin: int = 12


def random_theme(seed):
    chance = random.Random(seed)
    pitch = chance.choice((16, 18, 20, 24, 25, 31, 40, 56)) + chance.choice((0, 0, 0.3, 0.5))
    is_dark, bevel = chance.random() < 0.4, chance.choice((0, 0, 1, 2, round(pitch / 8)))

    def tint(level):
        return tuple(level + chance.randint(-10, 10) for _ in range(3))

    covered = tint(chance.choice((95, 120)) if is_dark else chance.choice((150, 180)))
    opened = covered if bevel > 1 and not is_dark else tint(50 if is_dark else 220)
    window = tint(20) if is_dark else (255, 255, 255)
    gap = chance.choice((1, 1, 2, round(pitch / 7)))
    light_inks = tuple(tuple(255 - (255 - level) * 2 // 5 for level in ink) for ink in COLORED)
    one_ink = ((235, 235, 235) if is_dark else (30, 30, 30),) * 8
    return Theme(
        pitch=pitch,
        gap=gap,
        bevel=bevel,
        corner=0 if bevel else chance.choice((0, round(pitch / 8))),
        gradient=chance.choice((0, 0, 25)),
        checker=chance.choice((0, 0, 0, 9)),
        window=window,
        lines=window if gap > 1 or is_dark else tint(90),
        covered=covered,
        opened=opened,
        inks=chance.choice((light_inks if is_dark else tuple(COLORED), one_ink)),
        face=chance.choice(FACES),
        digit=max(11 / pitch, chance.choice((0.5, 0.65, 0.8))),
        has_open_lines=opened == covered or chance.random() < 0.8,
        margin=chance.choice((3, 12, 50)),
    )


@cache
def _glyph(face_name, size, character):
    face = freetype.Face(FONTS.format(face_name))
    face.set_pixel_sizes(0, size)
    face.load_char(character)
    bitmap = face.glyph.bitmap
    data = bitmap.buffer
    return [data[y * bitmap.pitch :][: bitmap.width] for y in range(bitmap.rows)]


def _mixed(one, other, share):
    return tuple(round(a + (b - a) * share) for a, b in zip(one, other, strict=True))


def _shaded(color, change):
    return tuple(min(255, max(0, round(level + change))) for level in color)


def _write(rows, x, y, glyph, color):
    for down, line in enumerate(glyph, y):
        for across, ink in enumerate(line, x):
            rows[down][across] = _mixed(rows[down][across], color, ink / 255)


def _face_pixel(theme, x, y, width, height, is_covered, shade):
    inner = min(x, y, width - 1 - x, height - 1 - y)
    off = [max(0, theme.corner - min(at, end - 1 - at)) for at, end in ((x, width), (y, height))]
    if inner < 0 or off[0] ** 2 + off[1] ** 2 > theme.corner**2:
        if is_covered or theme.has_open_lines:
            return theme.lines
    elif is_covered and inner < theme.bevel:
        return _shaded(theme.covered, 55 if inner in (x, y) else -55)
    slope = theme.gradient * (is_covered or theme.has_open_lines) * (x + y) / (width + height)
    return _shaded(theme.covered if is_covered else theme.opened, shade - slope)


@cache
def tile(theme, sign, width, height, shade=0, fade=1):
    """Rows of colours. `sign` is H for a covered cell, F for a flag, or a character to write.

    An f is a flag that is written as the letter F.
    """
    before, is_covered = theme.gap // 2, sign in "HFf?"
    size = width - theme.gap, height - theme.gap
    rows = [
        [_face_pixel(theme, x - before, y - before, *size, is_covered, shade) for x in range(width)]
        for y in range(height)
    ]
    if sign == "F":
        pole, top, tall = width // 2 - width // 8, height // 4, height // 2
        for y in range(tall):
            rows[top + y][pole - 1 : pole + 1] = [theme.inks[6]] * 2
            cloth = max(0, round(width / 3 * (1 - abs(y - tall / 3.5) / (tall / 3.5))))
            rows[top + y][pole + 1 : pole + 1 + cloth] = [(255, 30, 30)] * cloth
    elif sign not in "H0":
        glyph = _glyph(theme.face, round(theme.digit * theme.pitch), sign.replace("f", "F"))
        ink = theme.inks[int(sign) - 1 if sign in "12345678" else 6]
        glyph = [[level * fade for level in line] for line in glyph]
        x, y = before + (size[0] - len(glyph[0])) // 2, before + (size[1] - len(glyph)) // 2
        _write(rows, x, y, glyph, ink)
    return rows


HEADER = 34


def cell_box(theme, row, column):
    left, right = (theme.margin + round(n * theme.pitch) for n in (column, column + 1))
    top, bottom = (HEADER + theme.margin + round(n * theme.pitch) for n in (row, row + 1))
    return left, top, right - left, bottom - top


def paint(theme, signs):
    """A window with a bar of buttons above the field. `signs` has a string for each row."""
    x, y, width, height = cell_box(theme, len(signs) - 1, len(signs[0]) - 1)
    width, height = x + width + theme.margin, y + height + theme.margin
    rows = [[theme.window] * width for _ in range(height)]
    for left, caption in zip(range(5, width - 50, 53), ("New", "010", "Help"), strict=False):
        for row in rows[5:29]:
            row[left : left + 47] = [theme.covered] * 47
        for at, letter in enumerate(caption):
            _write(rows, left + 3 + 10 * at, 11, _glyph("Sans", 13, letter), theme.inks[6])
    for row, line in enumerate(signs):
        for column, sign in enumerate(line):
            x, y, *size = cell_box(theme, row, column)
            shade = -theme.checker * ((row + column) % 2)
            for down, pixels in enumerate(tile(theme, sign, *size, shade), y):
                rows[down][x : x + len(pixels)] = pixels
    return rows
