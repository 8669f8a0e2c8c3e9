"""Where the layers of a box, and the places in them, lie in a window."""

from __future__ import annotations

from xpygames.rules.cubes import Box
from xpygames.xt.bitmap import Rectangle
from xpygames.xt.scale import scaled


class Layout:
    """A grid of trays, one for each layer, with a slot in them for each place."""

    def __init__(self, box: Box, across: int, is_wide: bool, unit: float, caption: int) -> None:
        """`across` layers lie side by side. A wide layout fills rows first, a tall one columns."""
        self.box = box
        self.across, self.down = across, -(-box.z // across)
        self.is_wide = is_wide
        self.rim = scaled(3, unit)
        self.gap = scaled(14, unit) if box.z > 1 else 0
        self.caption = caption + scaled(2, unit) if box.z > 1 else 0
        self._margin = scaled(4, unit)
        self.brick_side = 0
        self._origin = (0, 0)

    def size_for(self, brick_side: int) -> tuple[int, int]:
        across, down = self._pitch(brick_side)
        spare = 2 * self._margin - self.gap
        return self.across * across + spare, self.down * down + spare

    def _pitch(self, brick_side: int) -> tuple[int, int]:
        extra = 2 * self.rim + self.gap
        return self.box.x * brick_side + extra, self.box.y * brick_side + extra + self.caption

    def fit(self, width: int, height: int) -> Layout:
        """Make the bricks as large as this size allows, and centre them at its top."""
        spent = self.size_for(0)
        columns, rows = self.across * self.box.x, self.down * self.box.y
        self.brick_side = max(1, min((width - spent[0]) // columns, (height - spent[1]) // rows))
        used = self.size_for(self.brick_side)
        self._origin = (
            (width - used[0]) // 2 + self._margin,
            self._margin,  # in a tall window it stays by the status
        )
        return self

    def tray(self, layer: int) -> Rectangle:
        """The room of a layer's bricks."""
        row, column = divmod(layer, self.across) if self.is_wide else divmod(layer, self.down)[::-1]
        across, down = self._pitch(self.brick_side)
        x = self._origin[0] + column * across + self.rim
        y = self._origin[1] + row * down + self.caption + self.rim
        return x, y, self.box.x * self.brick_side, self.box.y * self.brick_side

    def slot(self, place: int) -> Rectangle:
        x, y, layer = self.box.coordinates(place)
        left, top, _, _ = self.tray(layer)
        return (
            left + x * self.brick_side,
            top + y * self.brick_side,
            self.brick_side,
            self.brick_side,
        )

    def place_at(self, x: int, y: int) -> int | None:
        for layer in range(self.box.z):
            left, top, width, height = self.tray(layer)
            if 0 <= x - left < width and 0 <= y - top < height:
                row, column = (y - top) // self.brick_side, (x - left) // self.brick_side
                return (layer * self.box.y + row) * self.box.x + column
        return None

    def places_entered(self, start: tuple[int, int], end: tuple[int, int]) -> list[int]:
        """List the places that a straight line enters, in order."""
        (x, y), (across, down) = start, (end[0] - start[0], end[1] - start[1])
        # A pixel at a time along one axis, so that it never cuts a corner.
        steps = [((i + 0.5) / abs(across), across // abs(across), 0) for i in range(abs(across))]
        steps += [((i + 0.5) / abs(down), 0, down // abs(down)) for i in range(abs(down))]
        places = [self.place_at(x, y)]
        for _, right, lower in sorted(steps):
            x, y = x + right, y + lower
            if (place := self.place_at(x, y)) != places[-1]:
                places.append(place)
        return [place for place in places[1:] if place is not None]


def arrangements(box: Box, is_wide: bool, unit: float, caption: int) -> list[Layout]:
    """All layers in one line, then in two, and so on."""
    counts = dict.fromkeys(-(-box.z // lines) for lines in range(1, box.z + 1))
    return [Layout(box, n if is_wide else -(-box.z // n), is_wide, unit, caption) for n in counts]
