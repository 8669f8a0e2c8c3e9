"""Where the parts of a cell lie: for the games to draw them, and for the bot to read them."""

from __future__ import annotations

from xpygames.xt.bitmap import Rectangle

SMALL_SET, LARGE_SET = 16, 32
"""The sides of the two sets of pictures in bitmaps/."""

_SMALLEST_BEVELLED = 8


class CellShape:
    """The bevel, the cursor and the set of pictures that suit a cell's size."""

    def __init__(self, size: int, picture_size: int) -> None:
        self.bevel = picture_size // SMALL_SET if size >= _SMALLEST_BEVELLED else 0
        self.cursor = max(1, min(self.bevel + 1, (size - picture_size) // 2 + self.bevel))
        self.top_and_left: list[Rectangle] = [
            box
            for i in range(self.bevel)
            for box in ((0, i, size - 1 - i, 1), (i, 0, 1, size - 1 - i))
        ]
        # The large set, where it fits, is sharper than the small one doubled.
        self.picture_set = SMALL_SET if picture_size % LARGE_SET else LARGE_SET
        self.scale = picture_size // self.picture_set
