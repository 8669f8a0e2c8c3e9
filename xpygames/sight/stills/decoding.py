"""From the bytes of a PNG or JPEG file to its pixels."""

from __future__ import annotations

import struct
from io import BytesIO

from PIL import Image
from PIL.JpegImagePlugin import JpegImageFile
from PIL.PngImagePlugin import PngImageFile

MOST_PIXELS = 36_000_000
"""An 8K screen has a few less."""
_FAULTS = (OSError, SyntaxError, ValueError, EOFError, IndexError, struct.error)


def decode(data: bytes) -> Image.Image:
    """Give the picture in RGB, on white where it is clear, or raise ValueError."""
    try:
        image = (PngImageFile if data.startswith(b"\x89") else JpegImageFile)(BytesIO(data))
        if image.width * image.height <= MOST_PIXELS:
            return _in_rgb(image)
    except _FAULTS as problem:
        raise ValueError(f"the picture is broken: {problem}") from None
    size = f"{image.width:,} by {image.height:,}"
    raise ValueError(f"the picture is too large, {size}: the limit is {MOST_PIXELS:,} pixels")


def _in_rgb(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):  # sixteen bits of grey, which Pillow would clip
        image = image.point(lambda level: level / 257)
    if not image.has_transparency_data:
        return image.convert("RGB")
    white = Image.new("RGBA", image.size, "white")
    return Image.alpha_composite(white, image.convert("RGBA")).convert("RGB")
