"""Screenshots of made-up minesweepers, rescaled and compressed, with no code of the product."""

import colorsys
import random
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFilter, ImageFont

from tests.support.paintedfield import COLORED, FACES, FONTS

KINDS = ("classic", "bevelled", "flat", "checkered", "classic", "dark", "rounded", "glossy")
URW = ("NimbusSans-Bold", "NimbusSans-Regular", "NimbusRoman-Bold", "URWGothic-Demi", "C059-Bold")
FONT_FILES = [FONTS.format(face) for face in FACES]
FONT_FILES += filter(
    Path.exists, (Path(f"/usr/share/fonts/opentype/urw-base35/{name}.otf") for name in URW)
)
SIZES = ((8, 8), (9, 9), (9, 9), (8, 10), (10, 10), (14, 18), (16, 16), (16, 16), (16, 30))
FINE = 3
"""Cells are drawn this many times too large, for smooth edges."""


class Shot(NamedTuple):
    data: bytes
    rows: list
    """0 to 8 for an open cell, H for a covered one, F for a flag."""
    remark: str


def position(chance):
    """Play a game for a while, with no mistake."""
    rows, columns = chance.choice(SIZES)
    cells = [(y, x) for y in range(rows) for x in range(columns)]
    mines = set(chance.sample(cells, round(len(cells) * chance.uniform(0.12, 0.23))))
    steps = [(down, right) for down in (-1, 0, 1) for right in (-1, 0, 1)]
    around = {(y, x): [(y + down, x + right) for down, right in steps] for y, x in cells}
    safe, shown = [cell for cell in cells if cell not in mines], {}
    wanted = chance.uniform(0.05, 0.9) * len(safe)
    while len(shown) < wanted:
        closed = [cell for cell in safe if cell not in shown]
        near = [cell for cell in closed if not shown.keys().isdisjoint(around[cell])]
        todo = [chance.choice(near if near and chance.random() < 0.93 else closed)]
        for cell in todo:
            if cell in around and cell not in shown:
                shown[cell] = str(len(mines.intersection(around[cell])))
                todo += around[cell] if shown[cell] == "0" else []
    share = chance.choice((0, 0.3, 0.8, 1))
    seen = [cell for cell in sorted(mines) if not shown.keys().isdisjoint(around[cell])]
    shown |= {cell: "F" for cell in seen if chance.random() < share}
    return ["".join(shown.get((y, x), "H") for x in range(columns)) for y in range(rows)]


def shade(color, by):
    return tuple(min(255, max(0, round(level + by))) for level in color)


def tint(chance, light, strength):
    levels = colorsys.hls_to_rgb(chance.random(), chance.uniform(*light), chance.uniform(*strength))
    return tuple(round(255 * level) for level in levels)


def bevel(draw, box, width, light, dark):
    left, top, right, bottom = box
    for n in range(width):
        a, b, c, d = left + n, top + n, right - 1 - n, bottom - 1 - n
        draw.line([(a, d), (c, d), (c, b)], dark)
        draw.line([(a, d), (a, b), (c, b)], light)


class Style:
    """How one made-up program draws its cells."""

    def __init__(self, chance, kind):
        self.kind, pick = kind, chance.choice
        self.height = self.width = pick((16, 16, 20, 24, 25, 28, 32, 40, 48))
        if kind in ("bevelled", "flat") and chance.random() < 0.2:
            self.width = round(self.height * chance.uniform(1.05, 1.3))
        is_dark = kind == "dark" or (kind in ("rounded", "flat") and chance.random() < 0.3)
        self.inks = COLORED if chance.random() < 0.8 else [(40, 40, 40)] * 8
        self.opened = tint(chance, (0.78, 0.95), (0, 0.5))
        self.covered = tint(chance, (0.45, 0.65), (0, 0.7))
        self.window = tint(chance, (0.7, 1), (0, 0.3))
        self.lines = pick((shade(self.opened, -chance.uniform(25, 110)), shade(self.covered, -50)))
        if is_dark:
            self.opened = tint(chance, (0.1, 0.22), (0, 0.25))
            self.covered = shade(self.opened, chance.uniform(20, 70))
            self.window = tint(chance, (0.05, 0.3), (0, 0.2))
            self.lines = shade(self.opened, -22)
            self.inks = [shade(ink, 130) for ink in self.inks]
        self.bevel = pick((1, 2, self.height // 8)) if kind in ("bevelled", "dark") else 0
        self.relief = 40 if is_dark else 64
        self.line, self.corner = pick((1, 1, 2)), 0
        self.has_open_lines = kind != "flat" or chance.random() < 0.6
        self.is_tinted = kind == "rounded" and not is_dark and chance.random() < 0.5
        if kind == "classic":
            self.covered = self.opened = self.window = (pick((189, 192, 198, 205)),) * 3
            self.lines, self.inks = shade(self.opened, -64), COLORED
            self.bevel, self.line = self.height // 8, max(1, self.height // 16)
        elif kind == "rounded":
            self.line = max(2, round(self.height * chance.uniform(0.05, 0.14)))
            self.corner = self.height * chance.uniform(0.08, 0.25)
        self.checker = chance.uniform(7, 14) if kind == "checkered" else 0
        self.font, self.digit = pick(FONT_FILES), chance.uniform(0.62, 0.85)
        self.is_blocky = kind == "classic" and chance.random() < 0.6
        if self.is_blocky:
            self.font = FONTS.format(pick(("Sans-Bold", "SansMono-Bold")))
        self.pole = (230, 230, 230) if is_dark else self.inks[6]
        self.flag = pick((1, -1)), chance.random() < 0.6, pick(((230, 20, 10), self.pole))

    def tile(self, sign, is_odd):
        is_open, width, height = sign.isdigit(), self.width * FINE, self.height * FINE
        ground = shade(self.opened if is_open else self.covered, -self.checker * is_odd)
        if self.is_tinted and is_open and sign != "0":
            ground = (190 + 8 * int(sign), 255 - 14 * int(sign), 195 - 8 * int(sign))
        image = Image.new("RGB", (width, height), self.lines)
        draw, line = ImageDraw.Draw(image), self.line * FINE
        if self.checker or (is_open and not self.has_open_lines) or (self.bevel and not is_open):
            line = 0
        draw.rounded_rectangle((line, line, width - 1, height - 1), self.corner * FINE, ground)
        if self.kind == "glossy" and not is_open:
            for y in range(line, height):
                draw.line((line, y, width, y), shade(ground, 25 - 50 * y / height))
        if self.bevel and not is_open:
            light, dark = shade(ground, self.relief), shade(ground, -self.relief)
            bevel(draw, (0, 0, width, height), self.bevel * FINE, light, dark)
        x, y, side = (width + line) / 2, (height + line) / 2, height - line
        if sign == "F":
            self.draw_flag(draw, x, y, side * 0.3)
        elif sign not in "0H":
            self.draw_digit(image, sign, x, y, side)
        return image.reduce(FINE)

    def draw_digit(self, image, sign, x, y, side):
        font = ImageFont.truetype(str(self.font), round(side * self.digit))
        mask = Image.new("L", image.size)
        ImageDraw.Draw(mask).text((x, y + side * self.digit * 0.36), sign, 255, font, "ms")
        if self.is_blocky:  # ten by ten large pixels
            small = mask.crop(mask.getbbox()).resize((7 if sign == "1" else 10, 10))
            mask = Image.new("L", (16, 16))
            mask.paste(small.point(lambda level: 255 * (level > 110)), (5 if sign == "1" else 3, 3))
            mask = mask.resize(image.size, Image.Resampling.NEAREST)
        image.paste(self.inks[int(sign) - 1], mask=mask)

    def draw_flag(self, draw, x, y, reach):
        way, has_foot, cloth = self.flag
        pole, thick = x - way * reach * (0.2 if has_foot else 0.6), max(FINE, round(reach / 4))
        draw.line((pole, y - reach, pole, y + reach), self.pole, thick)
        tip = pole + way * reach * (1.1 if has_foot else 1.4), y - reach * 0.45
        draw.polygon([(pole, y - reach), tip, (pole, y + reach * 0.1)], cloth)
        if has_foot:
            foot = x - reach * 0.8, y + reach * 0.7, x + reach * 0.8, y + reach
            draw.rectangle(foot, self.pole)


def field_of(style, rows):
    image = Image.new("RGB", (style.width * len(rows[0]), style.height * len(rows)))
    tiles = {(sign, odd): style.tile(sign, odd) for sign in set("".join(rows)) for odd in (0, 1)}
    for y, row in enumerate(rows):
        for x, sign in enumerate(row):
            image.paste(tiles[sign, (x + y) % 2], (x * style.width, y * style.height))
    return image


def in_window(chance, style, field):
    """Put a frame around the field, and counters or a caption above it."""
    cell = style.height
    side, head = round(cell * chance.uniform(0.3, 1.4)), round(cell * chance.uniform(1.6, 3))
    width, height = field.width + 2 * side, field.height + head + 3 * side
    image = Image.new("RGB", (width, height), style.window)
    draw, top = ImageDraw.Draw(image), head + 2 * side
    font = ImageFont.truetype(FONTS.format("SansMono-Bold"), cell)
    edge, middle = max(1, cell // 7), side + head // 2
    light, dark = shade(style.window, 63), shade(style.window, -64)
    if style.bevel:
        bevel(draw, (0, 0, width, height), edge, light, dark)
        for upper, lower in (side, side + head), (top, top + field.height):
            box = side - edge, upper - edge, width - side + edge, lower + edge
            bevel(draw, box, edge, dark, light)
        for x in side + 1.3 * cell, width - side - 1.3 * cell:
            draw.rectangle((x - cell, middle - 0.7 * cell, x + cell, middle + 0.7 * cell), "black")
            draw.text((x, middle), f"{chance.randrange(200):03}", "red", font, "mm")
        draw.circle((width / 2, middle), cell * 0.6, "yellow", "black")
    else:
        if chance.random() < 0.5:
            draw.rectangle((0, 0, width, top - 1), shade(style.covered, -60))
        caption = f"Mines {chance.randrange(100)}  1:{chance.randrange(60):02}"
        draw.text((side, top - cell), caption, style.inks[6], font.font_variant(size=cell * 0.7))
    image.paste(field, (side, top))
    return image


def on_desktop(chance, window):
    left, top, right, bottom = (chance.randrange(30, 160) for _ in range(4))
    size = window.width + left + right, window.height + top + bottom
    colors = bytes(level for _ in range(9) for level in tint(chance, (0.3, 1), (0, 0.6)))
    image = Image.frombytes("RGB", (3, 3), colors).resize(size, Image.Resampling.BILINEAR)
    shadow = Image.new("L", size)
    shadow.paste(150, (left, top - 14, left + window.width, top + window.height + 10))
    image.paste("black", mask=shadow.filter(ImageFilter.BoxBlur(12)))
    image.paste((225, 225, 228), (left, top - 24, left + window.width, top))
    ImageDraw.Draw(image).text((left + 8, top - 20), "Minesweeper  Game  Help", "black")
    image.paste(window, (left, top))
    return image


def shot_of(seed):
    """Paint a game in a look of its own, and spoil the picture as sharing it would."""
    chance, kind = random.Random(seed), KINDS[seed % len(KINDS)]
    rows, style = position(chance), Style(chance, kind)
    image, setting = field_of(style, rows), chance.random()
    if setting > 0.15:
        image = in_window(chance, style, image)
    if setting > 0.6:
        image = on_desktop(chance, image)
    scale = 1
    if chance.random() < 0.7:
        scale = chance.uniform(max(0.5, 14 / style.height), min(2.5, 56 / style.height))
        ways = ("BILINEAR", "BICUBIC", "LANCZOS", "NEAREST" if scale > 1 else "BOX")
        size = round(image.width * scale), round(image.height * scale)
        image = image.resize(size, Image.Resampling[chance.choice(ways)])
    file, quality = BytesIO(), chance.choice((0, chance.randrange(50, 96)))
    if quality:
        image.save(file, "JPEG", quality=quality)
    else:
        image.save(file, "PNG", compress_level=1)
    remark = f"{kind}, {style.height} pixels times {scale:.2f}, quality {quality or 'full'}"
    return Shot(file.getvalue(), rows, remark)


def rows_of(read):
    """Write what the reader saw as a Shot has it, with ? for a cell in doubt."""
    signs = ["012345678H"[value] for value in read.cells]
    for cells, sign in (read.flags, "F"), (read.doubts, "?"):
        for cell in cells:
            signs[cell] = sign
    columns = read.grid.columns
    return ["".join(signs[at : at + columns]) for at in range(0, len(signs), columns)]


def verdict(seen, rows):
    if seen == rows:
        return "right"
    pairs = zip("/".join(seen), "/".join(rows), strict=False)
    is_same_size = list(map(len, seen)) == list(map(len, rows))
    return "in doubt" if is_same_size and all(a in (b, "?") for a, b in pairs) else "wrong"
