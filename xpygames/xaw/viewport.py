"""Showing part of a window that is larger than its room."""

from __future__ import annotations

from xpygames.xt.bitmap import Rectangle
from xpygames.xt.core import Core, clamp
from xpygames.xt.server.helperwindow import HelperWindow


class Viewport:
    """Clips a widget, and marks the part in view with a bar below and one beside it.

    It is no widget, so that the tree is the same whether or not the content fits.
    """

    def __init__(self, content: Core) -> None:
        self._content = content
        self._view: Rectangle = (0, 0, 1, 1)
        self._offset = [0, 0]
        self._size = (1, 1)
        self._windows: list[HelperWindow] = []

    @property
    def is_scrolling(self) -> bool:
        return self._view[2:] != self._size

    @property
    def origin(self) -> tuple[int, int]:
        """Where the content's inside begins in its parent, in view or not."""
        border = self._content.border_width
        return self._view[0] + border - self._offset[0], self._view[1] + border - self._offset[1]

    def shows(self, x: int, y: int) -> bool:
        """Whether this point of the content is in view."""
        return 0 <= x - self._offset[0] < self._view[2] and 0 <= y - self._offset[1] < self._view[3]

    def place(self, room: Rectangle, size: tuple[int, int]) -> None:
        """Put content of this size, or as much as fits, in the middle of the room's top edge."""
        x, y, room_width, room_height = room
        width, height = clamp(room_width, 1, size[0]), clamp(room_height, 1, size[1])
        left = x + max(0, room_width - width) // 2
        self._view, self._size = (left, y, width, height), size
        self.scroll(0, 0)

    def scroll(self, right: int, down: int) -> None:
        x, y, width, height = self._view
        self._offset = [
            clamp(self._offset[0] + right, 0, self._size[0] - width),
            clamp(self._offset[1] + down, 0, self._size[1] - height),
        ]
        content = self._content
        if self.is_scrolling and content.window_id and not self._windows:
            self._make_windows()
        if self._windows:
            self.arrange_windows()
            x, y = (-offset - content.border_width for offset in self._offset)
        Core.configure(content, x, y, *self._size)

    def scroll_pages(self, right: float, down: float) -> None:
        self.scroll(int(right * self._view[2]), int(down * self._view[3]))

    def reveal(self, box: Rectangle, margin: int) -> None:
        """Scroll as little as will show this part of the content, and some around it."""
        steps = []
        for start, length, offset, room in zip(
            box[:2], box[2:], self._offset, self._view[2:], strict=True
        ):
            spare = clamp((room - length) // 2, 0, margin)
            steps.append(clamp(offset, start + length + spare - room, start - spare) - offset)
        if self.is_scrolling and any(steps):
            self.scroll(*steps)

    def _make_windows(self) -> None:
        content = self._content
        assert content.parent
        parent, color = content.parent, content.border_color
        clip = HelperWindow(parent, content.ground(), content.border_width, color)
        self._windows = [clip, HelperWindow(parent, color), HelperWindow(parent, color)]
        clip.take_in(content)

    def arrange_windows(self) -> None:
        """Place the clipping frame and the bars, or hide them while the content is unmapped."""
        if not (self._windows and self._content.mapped_when_managed):
            for window in self._windows:
                window.show(None)
            return
        clip, bar_below, bar_beside = self._windows
        x, y, width, height = self._view
        unit, borders = self._content.app.scaled(1), 2 * self._content.border_width
        clip.show(self._view)
        left, long = self._thumb(0, width, borders)
        top, high = self._thumb(1, height, borders)
        bar_below.show((x + left, y + height + borders + unit, long, 2 * unit) if long else None)
        bar_beside.show((x + width + borders + unit, y + top, 2 * unit, high) if high else None)

    def _thumb(self, axis: int, room: int, borders: int) -> tuple[int, int]:
        """The start and length of the bar along one axis. The length is 0 if all is in view."""
        whole, track = self._size[axis], room + borders
        length = max(8, track * room // whole) if room < whole else 0
        return (track - length) * self._offset[axis] // max(1, whole - room), length
