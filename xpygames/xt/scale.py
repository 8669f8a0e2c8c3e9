"""Lengths and pictures at a scale that may be a fraction."""

PLAIN_DPI = 96
LARGEST_MAGNIFY = 8


def scaled(length: int, scale: float) -> int:
    """The length times the scale, in whole pixels. A half is rounded away from zero."""
    size = int(abs(length) * float(scale) + 0.5)
    return size if length >= 0 else -size


class FractionalScale(float):
    """A float whose product with an int is an int, so that `100 * app.magnify` is whole pixels."""

    def __mul__(self, other: float) -> float:
        return scaled(other, float(self)) if isinstance(other, int) else float(self) * other

    __rmul__ = __mul__


def as_scale(number: float) -> float:
    return int(number) if number == int(number) else FractionalScale(number)


def source_pixels(length: int, scale: float) -> list[int]:
    """For each pixel along an enlarged picture, the pixel of the original that lies under it."""
    size = scaled(length, scale)
    return [(2 * at + 1) * length // (2 * size) for at in range(size)]


def scale_for_dpi(dpi: float) -> float:
    """The default of the resource magnify on a desktop with this resolution."""
    scale = max(1, min(dpi / PLAIN_DPI, LARGEST_MAGNIFY))
    # Snap to a whole scale: 100 dpi means 1, and 190 dpi means 2.
    return round(scale) if abs(scale - round(scale)) < 0.05 else scale
