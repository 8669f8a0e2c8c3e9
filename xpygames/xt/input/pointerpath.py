"""The way that the pointer takes through a window, of which its events give only some points."""

from Xlib import X

from xpygames.xt.events import Event

Point = tuple[int, int]


class PointerPath:
    """Joins the points of one window's events into straight lines."""

    EVENT_MASK: int = X.PointerMotionMask | X.EnterWindowMask | X.LeaveWindowMask

    def __init__(self) -> None:
        self._last: Point | None = None

    def follow(self, event: Event) -> tuple[Point | None, Point] | None:
        """Return the line that the event ends, if any. One that comes from outside has no start."""
        if event.type not in (X.MotionNotify, X.EnterNotify, X.LeaveNotify):
            return None
        start, end = self._last, (event.event_x, event.event_y)
        if event.type == X.EnterNotify:
            # When a menu closes the pointer is here already, without having moved.
            self._last = None if event.mode == X.NotifyNormal else end
            return None
        self._last = end if event.type == X.MotionNotify else None
        return (start, end) if start or event.type == X.MotionNotify else None
