"""Tens of thousands of sibling windows, made and changed in bulk.

The requests are packed with `struct`, which is five times faster than python-xlib's objects.
"""

from __future__ import annotations

import struct
from collections.abc import Iterable

from Xlib import X

from xpygames.xt.connection import Connection

_CREATE = struct.Struct("=BxHIIhhHHH6xIIII")
_MOVE_AND_RESIZE = struct.Struct("=BxHIH2xiiII")
_SET_BACKGROUND_AND_CLEAR = struct.Struct("=BxHIII BxHI8x")
_CREATE_WINDOW, _CHANGE_ATTRIBUTES, _CONFIGURE_WINDOW, _CLEAR_AREA = 1, 2, 12, 61
_ATTRIBUTES = X.CWBackPixmap | X.CWBorderPixel | X.CWEventMask
_GEOMETRY = X.CWX | X.CWY | X.CWWidth | X.CWHeight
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
        """Each of `windows` is a corner and a pixmap."""
        pack = _CREATE.pack
        shape, rest = (size, size, border_width, _ATTRIBUTES), (border_pixel, event_mask)
        self._send(
            [
                pack(_CREATE_WINDOW, 11, window, parent, x, y, *shape, pixmap, *rest)
                for window, ((x, y), pixmap) in enumerate(windows, self.first_id)
            ]
        )

    def arrange(self, corners: Iterable[tuple[int, int]], size: int) -> None:
        pack = _MOVE_AND_RESIZE.pack
        self._send(
            [
                pack(_CONFIGURE_WINDOW, 7, window, _GEOMETRY, x, y, size, size)
                for window, (x, y) in enumerate(corners, self.first_id)
            ]
        )

    def show(self, pixmaps: Iterable[tuple[int, int]]) -> None:
        """Each of `pixmaps` is the index of a window and what it now shows."""
        pack, first, mask = _SET_BACKGROUND_AND_CLEAR.pack, self.first_id, X.CWBackPixmap
        self._send(
            [
                pack(_CHANGE_ATTRIBUTES, 4, first + i, mask, pixmap, _CLEAR_AREA, 4, first + i)
                for i, pixmap in pixmaps
            ],
            requests_each=2,
        )

    def _send(self, packed: list[bytes], requests_each: int = 1) -> None:
        for start in range(0, len(packed), _WINDOWS_PER_BATCH):
            batch = packed[start : start + _WINDOWS_PER_BATCH]
            self._connection.send_packed(b"".join(batch), len(batch) * requests_each)
