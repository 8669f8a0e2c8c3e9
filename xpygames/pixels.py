"""Values that the screen reader and the readers of pictures share."""

from __future__ import annotations

from typing import NamedTuple

Planes = tuple[bytes, bytes, bytes]
"""Red, green and blue, with a byte for each pixel."""


class Area(NamedTuple):
    """A rectangle of pixels."""

    x: int
    y: int
    width: int
    height: int

    def meets(self, other: Area) -> bool:
        """Whether the two overlap."""
        return (
            -self.width < self.x - other.x < other.width
            and -self.height < self.y - other.y < other.height
        )

    def holds(self, other: Area) -> bool:
        """Whether the other lies wholly inside this one."""
        return (
            0 <= other.x - self.x <= self.width - other.width
            and 0 <= other.y - self.y <= self.height - other.height
        )

    def within(self, other: Area) -> Area:
        """The part of this one that lies in the other. It may be empty."""
        x, y = max(self.x, other.x), max(self.y, other.y)
        right = min(self.x + self.width, other.x + other.width)
        bottom = min(self.y + self.height, other.y + other.height)
        return Area(x, y, max(0, right - x), max(0, bottom - y))

    def moved(self, right: int, down: int) -> Area:
        return Area(self.x + right, self.y + down, self.width, self.height)


def cut(plane: bytes, width: int, box: Area) -> bytes:
    """Take a part out of rows that are `width` bytes long."""
    first = box.y * width + box.x
    starts = range(first, first + box.height * width, width)
    return b"".join([plane[start : start + box.width] for start in starts])
