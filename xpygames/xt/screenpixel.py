"""The top left pixel of the screen, as a window of its own."""

from __future__ import annotations

from Xlib import X

from xpygames.xt.connection import Connection


class ScreenPixel:
    def __init__(self, connection: Connection) -> None:
        self._screen = connection.screen
        self._window = connection.root.create_window(
            *(0, 0, 1, 1, 0, X.CopyFromParent), override_redirect=True
        )

    def show(self, is_white: bool) -> None:
        pixel = self._screen.white_pixel if is_white else self._screen.black_pixel
        self._window.change_attributes(background_pixel=pixel)
        self._window.raise_window()
        self._window.map()
        self._window.clear_area()
