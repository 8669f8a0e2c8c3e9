"""Screenshots, and reading text and bitmaps from them. This shares no code with the product."""

import re
import struct
import zlib
from collections import Counter
from functools import cache
from itertools import chain

from tests.support import ROOT

BLACK, WHITE = (0, 0, 0), (255, 255, 255)
PROPORTIONAL = "-mutt-clearlyu-medium-r-normal--17-120-100-100-p-*-iso10646-1"


class Picture:
    def __init__(self, rows):
        """`rows` are lists of (red, green, blue), each from 0 to 255."""
        self.rows = rows
        self.width, self.height = len(rows[0]), len(rows)

    def __eq__(self, other):
        return self.rows == other.rows

    def crop(self, x, y, width, height):
        return Picture([row[x : x + width] for row in self.rows[y : y + height]])

    def inset(self, margin):
        return self.crop(margin, margin, self.width - 2 * margin, self.height - 2 * margin)

    @property
    def colors(self):
        """The most frequent first."""
        return [color for color, _ in Counter(chain(*self.rows)).most_common()]

    @property
    def ground(self):
        return self.colors[0]

    @property
    def text_contrast(self):
        """That of the ground and the strongest ink, since smooth text has every shade between."""
        ground, *inks = self.colors
        return max(contrast(ground, ink) for ink in inks)

    def ink(self, ground=None):
        ground = ground or self.ground
        return frozenset(
            (x, y) for y, row in enumerate(self.rows) for x, p in enumerate(row) if p != ground
        )

    def save(self, path):
        def chunk(kind, data):
            return (
                struct.pack(">I", len(data))
                + kind
                + data
                + struct.pack(">I", zlib.crc32(kind + data))
            )

        lines = b"".join(b"\0" + bytes(c for pixel in row for c in pixel) for row in self.rows)
        header = struct.pack(">IIBBBBB", self.width, self.height, 8, 2, 0, 0, 0)
        chunks = (
            chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(lines, 9)) + chunk(b"IEND", b"")
        )
        with open(path, "wb") as file:
            file.write(b"\x89PNG\r\n\x1a\n" + chunks)


def contrast(one, other):
    """The WCAG ratio."""

    def luminance(color):
        shares = [c / 255 for c in color]
        linear = [s / 12.92 if s <= 0.04045 else ((s + 0.055) / 1.055) ** 2.4 for s in shares]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]

    darker, lighter = sorted(map(luminance, (one, other)))
    return (lighter + 0.05) / (darker + 0.05)


@cache
def bitmap(name, side):
    """The set pixels of one of the game's bitmaps."""
    text = (ROOT / "bitmaps" / str(side) / f"{name}.xbm").read_text()
    data = [int(number, 16) for number in re.findall(r"0x\w\w", text)]
    return frozenset(
        (x, y) for y in range(side) for x in range(side) if data[(y * side + x) // 8] >> x % 8 & 1
    )


def centred(names, side, cell_size, scale=1):
    """Where these bitmaps put ink in a cell."""
    offset = (cell_size - side * scale) // 2
    return frozenset(
        (offset + x * scale + dx, offset + y * scale + dy)
        for name in names
        for x, y in bitmap(name, side)
        for dx in range(scale)
        for dy in range(scale)
    )


@cache
def _faces(side, size, scale, margin):
    singles = [(path.stem,) for path in (ROOT / "bitmaps" / "16").iterdir()]
    faces = [
        (),
        *singles,
        ("mine", "wrong"),
        ("winner", "home"),
        *(("man", f"small{n}") for n in range(9)),
    ]
    inside = range(margin, size - margin)
    return {
        frozenset(
            (x - margin, y - margin)
            for x, y in centred(names, side, size, scale)
            if x in inside and y in inside
        ): "+".join(names)
        for names in faces
    }


def read_cell(picture, side=None, scale=1):
    """The names of the bitmaps in a cell, joined by "+", or "?" if it shows something else."""
    side = side or (32 if picture.width >= 32 else 16)
    margin = side * scale // 16
    inside = picture.inset(margin)
    faces = _faces(side, picture.width, scale, margin)
    readings = (faces.get(inside.ink(ground)) for ground in inside.colors)
    return next((reading for reading in readings if reading is not None), "?")


def read_smooth_cell(picture):
    """As read_cell, for a picture of any size with soft edges: the likest of the large set."""
    size = picture.width
    inside = picture.inset(size // 12)
    ground = inside.ground
    distances = {
        color: sum(abs(a - b) for a, b in zip(color, ground, strict=True))
        for color in inside.colors
    }
    ink = {
        (x + size // 12, y + size // 12)
        for x, y in inside.ink()
        if 2 * distances[inside.rows[y][x]] > max(distances.values())
    }
    side = size - 2 * ((size + 4) // 8)
    at = [int((size - side) / 2 + (i + 0.5) * side / 32) for i in range(32)]
    seen = {(x, y) for x in range(32) for y in range(32) if (at[x], at[y]) in ink}
    likeness, name = max(
        (len(seen & face) / len(seen | face) if seen | face else 1, name)
        for face, name in _faces(32, 32, 1, 0).items()
    )
    return name if likeness > 0.6 else "?"


def read_line(picture, glyphs, glyph_size):
    """One line in a font of fixed width. `glyphs` maps each glyph's ink to its character."""
    ink = picture.ink()
    if not ink:
        return ""
    width, height = glyph_size
    first, last = min(x for x, _ in ink), max(x for x, _ in ink)
    top, bottom = min(y for _, y in ink), max(y for _, y in ink)
    for y0 in range(bottom - height + 1, top + 1):
        for x0 in range(first - width + 1, first + 1):
            cells = [set() for _ in range((last - x0) // width + 1)]
            for x, y in ink:
                cells[(x - x0) // width].add(((x - x0) % width, y - y0))
            characters = [glyphs.get(frozenset(cell)) for cell in cells]
            if None not in characters:
                return "".join(characters)
    return "<unreadable>"


def without_left_bitmap(picture):
    """A title's picture, less the sign of a menu at its left end."""
    text = (ROOT / "bitmaps" / "menu.xbm").read_text()
    width = int(re.search(r"_width (\d+)", text)[1])
    return picture.crop(width + 4, 0, picture.width, picture.height)
