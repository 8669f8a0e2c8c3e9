"""The monitors that show the screen, as they are now.

They come from the XINERAMA extension, which a server with RandR answers from its own monitors, and
which servers without RandR have too. Nothing is remembered, so each lookup is one round trip.
"""

from collections.abc import Sequence
from struct import iter_unpack
from typing import NamedTuple

from Xlib import X
from Xlib.protocol import request

from xpygames.xt.bitmap import Rectangle
from xpygames.xt.connection import Connection, PackedQuestion, answer
from xpygames.xt.server import packed

_REPLY_HEAD = 32


class Monitor(NamedTuple):
    """The part of the root window that one monitor shows."""

    x: int
    y: int
    width: int
    height: int

    @property
    def right(self) -> int:
        return self.x + self.width

    @property
    def bottom(self) -> int:
        return self.y + self.height

    def nearest_place(self, x: int, y: int, width: int, height: int) -> tuple[int, int]:
        """The nearest corner at which this box lies on the monitor, or at least its top left."""
        return max(self.x, min(x, self.right - width)), max(self.y, min(y, self.bottom - height))


def best_monitor(monitors: Sequence[Monitor], box: Rectangle) -> Monitor:
    """The monitor that shows most of the box, or else the nearest. On a tie, the smallest."""
    x, y, width, height = box

    def rank(monitor: Monitor) -> tuple[int, int, int]:
        # An overlap below zero is a gap.
        across = min(x + width, monitor.right) - max(x, monitor.x)
        down = min(y + height, monitor.bottom) - max(y, monitor.y)
        shown = max(across, 0) * max(down, 0)
        return -shown, min(across, 0) ** 2 + min(down, 0) ** 2, monitor.width * monitor.height

    return min(monitors, key=rank)


class Monitors:
    """Finds the monitor for a point, a box or a window. Every method waits for the server once."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._extension = connection.ask(request.QueryExtension, name="XINERAMA")
        self.are_several = False
        """Whether the last lookup found more than one monitor."""

    def at(self, x: int, y: int, width: int = 1, height: int = 1) -> Monitor:
        return best_monitor(self._current_monitors(), (x, y, width, height))

    def of_window(self, window_id: int) -> Monitor:
        ask, root = self._connection.ask, self._connection.root
        corner = ask(request.TranslateCoords, src_wid=window_id, dst_wid=root, src_x=0, src_y=0)
        size = ask(request.GetGeometry, drawable=window_id)
        monitors = self._current_monitors()
        box = (answer(corner).x, answer(corner).y, answer(size).width, answer(size).height)
        return best_monitor(monitors, box)

    def for_new_window(self) -> Monitor:
        """Guess where a window will appear: at the pointer, or with no window manager at 0, 0."""
        ask, root = self._connection.ask, self._connection.root
        pointer = ask(request.QueryPointer, window=root)
        attributes = ask(request.GetWindowAttributes, window=root)
        monitors = self._current_monitors()
        is_managed = answer(attributes).all_event_masks & X.SubstructureRedirectMask
        x, y = (answer(pointer).root_x, answer(pointer).root_y) if is_managed else (0, 0)
        return best_monitor(monitors, (x, y, 1, 1))

    def _current_monitors(self) -> list[Monitor]:
        connection, extension = self._connection, answer(self._extension)
        root = connection.ask(request.GetGeometry, drawable=connection.root)
        listed = b""
        if extension.present:
            question = packed.xinerama_query_screens(extension.major_opcode)
            listed = PackedQuestion(connection, question).read()[_REPLY_HEAD:]
        screen = Monitor(0, 0, answer(root).width, answer(root).height)
        # A monitor from xrandr --setmonitor keeps its size when the screen shrinks.
        parts = (_within(screen, Monitor(*box)) for box in iter_unpack("=hhHH", listed))
        monitors = [part for part in parts if part.width > 0 and part.height > 0] or [screen]
        self.are_several = len(monitors) > 1
        return monitors


def _within(screen: Monitor, monitor: Monitor) -> Monitor:
    x, y = max(monitor.x, 0), max(monitor.y, 0)
    right, bottom = min(monitor.right, screen.right), min(monitor.bottom, screen.bottom)
    return Monitor(x, y, right - x, bottom - y)
