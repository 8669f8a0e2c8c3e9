"""The top left pixel of the screen, as a window of its own."""

from __future__ import annotations

import struct

from Xlib import X

from xpygames.xt.connection import Connection

_CHANGE_ATTRIBUTES, _CONFIGURE_WINDOW, _CLEAR_AREA = 2, 12, 61


class ScreenPixel:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        screen = connection.screen
        window = connection.root.create_window(
            *(0, 0, 1, 1, 0, X.CopyFromParent), override_redirect=True
        )
        window.map()
        # It follows every move of the pointer, so the requests are packed once.
        self._requests = [
            struct.pack("=BxHIII", _CHANGE_ATTRIBUTES, 4, window.id, X.CWBackPixel, pixel)
            + struct.pack("=BxHIH2xI", _CONFIGURE_WINDOW, 4, window.id, X.CWStackMode, X.Above)
            + struct.pack("=BxHI8x", _CLEAR_AREA, 4, window.id)
            for pixel in (screen.black_pixel, screen.white_pixel)
        ]

    def show(self, is_white: bool) -> None:
        """Paint it, and raise it above all other windows."""
        self._connection.send_packed(self._requests[is_white], 3)
