"""Noticing that a window manager hides a window by unmapping its frame, as i3 does."""

from __future__ import annotations

from contextlib import suppress

from Xlib import X, error

from xpygames.xt.connection import ignore_error
from xpygames.xt.events import Event
from xpygames.xt.shell import Shell


class FrameWatch:
    """Hands a shell the Map and Unmap events of all windows around it, as if they were its own.

    X tells a window nothing when it stops being viewable because an ancestor was unmapped.
    """

    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self._frames: list[int] = []
        shell.app.event_watchers.append(self._notice)

    @property
    def is_viewable(self) -> bool:
        return bool(self._shell.window.get_attributes().map_state == X.IsViewable)

    def _notice(self, event: Event) -> None:
        if event.type == X.ReparentNotify:
            if event.window in (self._shell.window_id, *self._frames):
                self._find_frames()
        elif event.type in (X.MapNotify, X.UnmapNotify) and event.window in self._frames:
            self._shell.handle_event(event)

    def _find_frames(self) -> None:
        connection, self._frames = self._shell.app.connection, []
        with suppress(error.BadWindow):  # a frame has gone, so another ReparentNotify will come
            tree = self._shell.window.query_tree()
            while (parent := tree.parent) != tree.root:
                frame = connection.window(parent)
                frame.change_attributes(event_mask=X.StructureNotifyMask, onerror=ignore_error)
                self._frames.append(parent)
                tree = frame.query_tree()
