"""Where the parts of a cell lie: for the games to draw them, and for the bot to read them."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache

from xpygames.xt.bitmap import Bitmap, Rectangle, find_bitmap

SMALL_SET, LARGE_SET, FINE_SET = 16, 32, 96
"""The sides of the sets of pictures in bitmaps/. The fine one is only ever shown smoothed."""

_SMALLEST_BEVELLED = 8


class CellShape:
    """The bevel, the cursor and the pictures that suit a cell's size."""

    def __init__(self, size: int, picture_size: int, is_smooth: bool = False) -> None:
        """Pictures that are not smooth are those of one set, pixel for pixel."""
        self.size, self.picture_size, self.is_smooth = size, picture_size, is_smooth
        bevel = max(1, (picture_size + SMALL_SET // 2) // SMALL_SET)
        self.bevel = bevel if size >= _SMALLEST_BEVELLED else 0
        self.cursor = max(1, min(self.bevel + 1, (size - picture_size) // 2 + self.bevel))
        self.halo = max(1, round(picture_size / LARGE_SET))
        self.top_and_left: list[Rectangle] = [
            box
            for i in range(self.bevel)
            for box in ((0, i, size - 1 - i, 1), (i, 0, 1, size - 1 - i))
        ]
        is_small = picture_size <= SMALL_SET if is_smooth else picture_size % LARGE_SET
        self.picture_set = SMALL_SET if is_small else LARGE_SET
        self.scale = picture_size // self.picture_set

    @classmethod
    def fitting(cls, size: int, opening_size: int, magnify: float) -> CellShape:
        """The shape of a cell of `size`, in a field that opened with cells of `opening_size`."""
        if magnify == 1 and size <= opening_size:
            return cls(size, LARGE_SET if size >= LARGE_SET else SMALL_SET)
        opening_set = LARGE_SET if opening_size >= LARGE_SET * magnify else SMALL_SET
        # Equal margins on both sides keep the picture in the very middle.
        margin = min(_widest_margin(size), max(0, size - round(opening_set * magnify)) // 2)
        return cls(size, size - 2 * margin, is_smooth=True)

    @classmethod
    def possible(cls, size: int) -> list[CellShape]:
        """All that `fitting` can give for this size, the usual ones first."""
        margins = range(_widest_margin(size), -1, -1)
        return [cls.fitting(size, size, 1), *(cls(size, size - 2 * n, True) for n in margins)]

    def picture(self, name: str, find: Callable[[str], Bitmap]) -> Bitmap:
        """A picture as the cell shows it, centred. `find` reads a file, the user's or ours."""
        if not self.is_smooth:
            return find(f"{self.picture_set}/{name}.xbm").scaled(self.scale)
        paths = {side: f"{side}/{name}.xbm" for side in (FINE_SET, LARGE_SET, SMALL_SET)}
        side = self.picture_set  # another program's picture need not have a fine edition
        if _packaged(paths[FINE_SET]):
            # The user's own picture wins, whichever set it is in.
            own = (each for each, path in paths.items() if find(path) != _packaged(path))
            side = next(own, FINE_SET if self.picture_size > SMALL_SET else SMALL_SET)
        return find(paths[side]).smoothed(self.picture_size / side)


def _widest_margin(size: int) -> int:
    return (size + 4) // 8


@cache
def _packaged(path: str) -> Bitmap | None:
    try:
        return find_bitmap(path, "")
    except ValueError:
        return None
