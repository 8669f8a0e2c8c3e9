"""The top left pixel of the screen, as a window of its own."""

from __future__ import annotations

from Xlib import X

from xpygames.xt.connection import Connection
from xpygames.xt.server import packed


class ScreenPixel:
    """A one-pixel window in the screen's top left corner, either black or white."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        screen = connection.screen
        window = connection.root.create_window(
            *(0, 0, 1, 1, 0, X.CopyFromParent), override_redirect=True
        )
        window.map()
        # It follows every move of the pointer, so the requests are packed once.
        self._requests = [
            packed.set_background_pixel(window.id, pixel)
            + packed.raise_window(window.id)
            + packed.clear_window(window.id)
            for pixel in (screen.black_pixel, screen.white_pixel)
        ]

    def show(self, is_white: bool) -> None:
        """Paint it, and raise it above all other windows."""
        self._connection.send_packed(self._requests[is_white], 3)
