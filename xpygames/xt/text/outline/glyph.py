"""The values that FreeType makes, the cache keeps, and the server is sent."""


class UnavailableError(Exception):
    """Outline fonts cannot be used at all, as without RENDER or FreeType. The message says why."""


class Glyph:
    """One character's picture: a byte of coverage for each pixel, in rows padded to four bytes."""

    __slots__ = ("advance", "height", "is_known", "left", "pixels", "top", "width")

    def __init__(
        self,
        width: int,
        height: int,
        left: int,
        top: int,
        advance: int,
        is_known: bool,
        pixels: bytes,
    ) -> None:
        """`left` and `top` place it right of the pen and above the baseline.

        `is_known` is false for the stand-in that is drawn when no font has the character.
        """
        self.width, self.height = width, height
        self.left, self.top = left, top
        self.advance = advance
        self.is_known = is_known
        self.pixels = pixels


def row_bytes(width: int) -> int:
    return (width + 3) & ~3


class Strike:
    """One font at one size: its measures, and the glyphs that have been made so far."""

    def __init__(self, title: str, pixel_size: float, ascent: int, descent: int) -> None:
        self.title = title
        self.pixel_size = pixel_size
        self.ascent, self.descent = ascent, descent
        self.files: list[str] = []
        """The font files that the glyphs came from: the font's own, and then its fallbacks."""
        self.stamp = 0
        """A checksum of those files' state, to tell a stale cache. Zero until it is first saved."""
        self.glyphs: dict[int, Glyph] = {}
