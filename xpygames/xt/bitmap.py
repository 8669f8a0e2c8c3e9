"""XBM files, and the search for them."""

import os
import re
from functools import lru_cache
from typing import NamedTuple

from xpygames.files import expand_home, packaged, read_limited
from xpygames.xt.color import SOLID

SIZE_LIMIT = 1 << 20
SIDE_LIMIT = 1024

Rectangle = tuple[int, int, int, int]


class Bitmap(NamedTuple):
    """A picture of one bit a pixel, as an XBM file holds it."""

    name: str
    width: int
    height: int
    rows: tuple[int, ...]
    """Bit x of a row is the pixel in column x."""
    coverage: bytes = b""
    """Of a smoothed picture: each pixel's ink from 0 to SOLID, row after row."""

    def __str__(self) -> str:
        return self.name

    def rectangles(self, x: int = 0, y: int = 0, scale: int = 1) -> list[Rectangle]:
        """The set pixels as horizontal runs. Unlike an image, these suit any screen as they are."""
        runs = []
        for line, bits in enumerate(self.rows):
            while bits:
                lowest = bits & -bits
                past = (bits + lowest) & ~bits
                start, end = lowest.bit_length() - 1, past.bit_length() - 1
                runs.append((x + start * scale, y + line * scale, (end - start) * scale, scale))
                bits &= ~(past - 1)
        return runs

    def shades(self, x: int = 0, y: int = 0) -> dict[int, list[Rectangle]]:
        """For each level of coverage but 0, the horizontal runs of pixels that have it."""
        if not self.coverage:
            return {SOLID: self.rectangles(x, y)}
        shades: dict[int, list[Rectangle]] = {}
        runs = re.compile(rb"([^\0])\1*", re.DOTALL)
        for line in range(self.height):
            for run in runs.finditer(self.coverage[line * self.width : (line + 1) * self.width]):
                start, end = run.span()
                shades.setdefault(run[1][0], []).append((x + start, y + line, end - start, 1))
        return shades

    def scaled(self, scale: float) -> "Bitmap":
        """The picture at another size, with smooth edges. At scale 1 it keeps its own pixels."""
        return self if scale == 1 else self.smoothed(scale)

    def smoothed(self, scale: float) -> "Bitmap":
        """Like scaled(), but smooth at scale 1 too."""
        return self.resized(*(max(1, int(n * scale + 0.5)) for n in (self.width, self.height)))

    def resized(self, width: int, height: int) -> "Bitmap":
        from xpygames.xt.drawing.smooth import smooth  # pictures at their own size never need it

        return Bitmap(self.name, width, height, *smooth(self.rows, self.width, width, height))


@lru_cache(maxsize=8)
def parse_xbm(name: str, text: str) -> Bitmap:
    """Read an XBM file. Raise ValueError for a text that is no bitmap."""
    head, _, body = re.sub(r"(?s)/\*.*?(?:\*/|\Z)|//[^\r\n]*", " ", text).partition("{")
    words = head.split()
    sizes = {
        macro.rpartition("_")[2]: value
        for directive, macro, value in zip(words, words[1:], words[2:], strict=False)
        if directive.endswith("#define")
    }
    width, height = int(sizes.get("width", "")), int(sizes.get("height", ""))
    if not (0 < width <= SIDE_LIMIT and 0 < height <= SIDE_LIMIT):
        raise ValueError(name)
    unit = 2 if "short" in words else 1
    numbers = re.findall(r"0[xX]([0-9a-fA-F]+)", body.partition("}")[0])
    data = b"".join((int(n, 16) % 256**unit).to_bytes(unit, "little") for n in numbers)
    stride = -(-width // (8 * unit)) * unit
    if len(data) < stride * height:
        raise ValueError(name)
    rows = (int.from_bytes(data[y * stride : (y + 1) * stride], "little") for y in range(height))
    return Bitmap(name, width, height, tuple(row & ((1 << width) - 1) for row in rows))


def folders_of(search_path: str) -> list[str]:
    """Split a path at its colons. Each folder may start with a ~."""
    return [expand_home(folder) for folder in map(str.strip, search_path.split(":")) if folder]


def find_bitmap(name: str, search_path: str) -> Bitmap:
    """Look in the folders of `search_path`, then in ours and X's. Raises ValueError."""
    folders = [*folders_of(search_path), packaged("bitmaps")]
    for folder in (
        [""] if name.startswith(("./", "../")) else [*folders, "/usr/include/X11/bitmaps"]
    ):
        try:
            data = read_limited(os.path.join(folder, expand_home(name)), SIZE_LIMIT)
        except TimeoutError:
            break
        except OSError:
            continue
        return parse_xbm(name, data.decode("latin-1"))
    raise ValueError(name)
