"""Tens of thousands of sibling windows, made and changed in bulk.

Packed requests do that five times faster than python-xlib's objects.
"""

from __future__ import annotations

from collections.abc import Iterable

from xpygames.xt.connection import Connection
from xpygames.xt.server import packed

_WINDOWS_PER_BATCH = 16_000


class WindowBlock:
    """Square windows with consecutive ids. Each shows a pixmap, which the server repaints."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self.first_id = connection.reserve_ids()

    def create(
        self,
        parent: int,
        windows: Iterable[tuple[tuple[int, int], int]],
        size: int,
        border_width: int,
        border_pixel: int,
        event_mask: int,
    ) -> None:
        """Create the windows, unmapped. Each of `windows` is a corner and a pixmap."""
        looks = (size, border_width, border_pixel, event_mask)
        self._send(packed.create_squares(self.first_id, parent, windows, *looks))

    def tile_borders(self, count: int, pixmap: int) -> None:
        windows = range(self.first_id, self.first_id + count)
        self._send([packed.set_border_pixmap(window, pixmap) for window in windows])

    def arrange(self, corners: Iterable[tuple[int, int]], size: int) -> None:
        self._send(packed.place_squares(self.first_id, corners, size))

    def show(self, pixmaps: Iterable[tuple[int, int]]) -> None:
        """Repaint windows. Each of `pixmaps` is a window's index and its new pixmap."""
        self._send(packed.show_pixmaps(self.first_id, pixmaps), requests_each=2)

    def _send(self, by_window: list[bytes], requests_each: int = 1) -> None:
        for start in range(0, len(by_window), _WINDOWS_PER_BATCH):
            batch = by_window[start : start + _WINDOWS_PER_BATCH]
            self._connection.send_packed(b"".join(batch), len(batch) * requests_each)
