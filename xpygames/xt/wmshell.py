"""The shells that a window manager frames. Their hints to it are in desktop/wm.py."""

from __future__ import annotations

from Xlib import X
from Xlib.protocol import event as events

from xpygames.xt.application import Application
from xpygames.xt.core import Size
from xpygames.xt.desktop import wm
from xpygames.xt.desktop.monitors import Monitor
from xpygames.xt.events import Event
from xpygames.xt.geometry import Geometry
from xpygames.xt.shell import Shell


class WMShell(wm.WithHints):
    """A shell that the window manager decorates."""

    class_name = "WMShell"

    def initialize(self) -> None:
        super().initialize()
        self.icon_name = self.icon_name or self.name
        self.title = self.title or self.icon_name
        self._is_framed = False
        """Whether a window manager has put the window in a frame."""
        self._is_monitor_guessed = False
        """Whether it was sized before the window manager had chosen among several monitors."""

    def find_monitor(self) -> Monitor:
        if self.transient_for and not self.is_up:
            return self.transient_for.find_monitor()
        return super().find_monitor()

    def _first_monitor(self) -> Monitor:
        if self.placement.x is not None or self.placement.y is not None or self.transient_for:
            return super()._first_monitor()
        monitor = self.app.monitors.for_new_window()
        self._is_monitor_guessed = self.app.monitors.are_several
        return monitor

    def _in_pixels(self, asked: Geometry) -> Size:
        across, down = wm.size_rules(self)
        return across.in_pixels(asked.width), down.in_pixels(asked.height)

    def _fit_actual_monitor(self) -> None:
        """Fit the monitor on which the window has in fact appeared."""
        self._is_monitor_guessed = False
        guess, self.monitor = self.monitor, self.find_monitor()
        if self._is_framed and self.monitor == guess:
            return
        self.resize(self._first_size())

    def announce(self) -> None:
        wm.announce(self)

    def child_changed(self) -> None:
        if self.window_id:
            wm.set_size_hints(self)
        super().child_changed()

    def resize(self, size: Size) -> None:
        self.is_size_imposed = self.is_up and self._is_framed and wm.is_maximized(self)
        if self.is_size_imposed:
            self.lay_out()
            return
        # With no window manager, nobody could pull back a window that grew off its monitor.
        if self.is_up and (self.transient_for or not self._is_framed):
            x, y = (start - self.border_width for start in self.root_position())
            place = self.place_on_screen(x, y, size)
            if place != (x, y):
                self.window.configure(x=place[0], y=place[1])
        super().resize(size)

    def pop_up_over(self, owner: Shell) -> None:
        """Appear as a dialog of `owner`, centred on it and within its monitor."""
        self.transient_for = owner
        if not self.is_up:
            left, top = owner.root_position()
            self.monitor = owner.find_monitor()
            width, height = self._first_size()
            if self.window_id and self.width <= self.monitor.width:
                width = self.width
            if self.window_id and self.height <= self.monitor.height:
                height = self.height
            x, y = self.place_on_screen(
                left + (owner.width - width) // 2 - self.border_width,
                top + (owner.height - height) // 2 - self.border_width,
                (width, height),
            )
            if not self.chosen & {"x", "y"} and self.placement.x is None:
                self.configure(x, y, width, height)
                if self.window_id:  # the user may have moved it since
                    self.window.configure(x=x, y=y)
        self.pop_up()

    def pop_down(self) -> None:
        if self.is_up:
            super().pop_down()
            # An iconified window is unmapped already, so the window manager has to be told.
            root = self.app.connection.root
            notice = events.UnmapNotify(event=root.id, window=self.window_id, from_configure=False)
            root.send_event(notice, wm.TO_WINDOW_MANAGER)

    def values_changed(self, attributes: set[str]) -> None:
        if attributes <= {"title", "icon_name"}:
            if self.window_id:
                wm.set_names(self)
            return
        super().values_changed(attributes)
        if self.window_id:
            self.announce()

    def handle_event(self, event: Event) -> bool:
        if event.type == X.ReparentNotify:
            self._is_framed = event.parent != self.app.connection.root.id
        if event.type == X.MapNotify and self._is_monitor_guessed:
            self._fit_actual_monitor()
        if event.type == X.ClientMessage and wm.answer_ping(self, event):
            return True
        return super().handle_event(event)


class ApplicationShell(WMShell):
    """The root of a widget tree. In resources, its class is that of the program."""

    class_name = "ApplicationShell"

    def __init__(self, app: Application, name: str | None = None) -> None:
        """Give `name` for a second shell. Lines such as `xmines*font` still reach that one."""
        app.connection.ask_for_atoms(wm.ATOMS)  # early, to share a round trip with the fonts
        alias = None if name is None else app.name
        name = name or app.name
        self._create(app, None, name, app.database.top.child(name, app.class_name, alias))
        app.shells.append(self)
