"""Shells: the windows that the window manager sees."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from Xlib import X
from Xlib.protocol import event as events

from xpygames.messages import excerpt, warn
from xpygames.xt import wm
from xpygames.xt.converters import BITMAP, BOOLEAN, DIMENSION, INT, STRING, NoPixmap
from xpygames.xt.core import LARGEST_SIZE, Core, Size, clamp
from xpygames.xt.events import Event
from xpygames.xt.geometry import Geometry, parse_geometry
from xpygames.xt.monitors import Monitor
from xpygames.xt.resources import Resource

if TYPE_CHECKING:
    from xpygames.xt.accelerators import Accelerators
    from xpygames.xt.application import Application

# Room for a title bar and a panel, when a window would be larger than its monitor.
_SCREEN_MARGIN = (16, 80)
_LARGEST_MARGIN_SHARE = 1 / 6
# Squeezed to less than this share of their size, controls are of no more use than when cut off.
_TIGHTEST_SQUEEZE = 0.7


class Shell(Core):
    """A child of the root window, which its one child fills."""

    class_name = "Shell"

    geometry = Resource("geometry", "Geometry", STRING, "")
    allow_shell_resize = Resource("allowShellResize", "AllowShellResize", BOOLEAN, False)
    override_redirect = Resource("overrideRedirect", "OverrideRedirect", BOOLEAN, False)
    save_under = Resource("saveUnder", "SaveUnder", BOOLEAN, False)

    def __init__(self, parent: Core, name: str) -> None:
        self._create_below(parent, name)
        self.constraints = None
        parent.popups.append(self)

    def initialize(self) -> None:
        self.is_up = False
        self.placement = Geometry()
        """The size and place that the user asked for, less a size that is too small."""
        self.monitor = Monitor(0, 0, LARGEST_SIZE, LARGEST_SIZE)
        """The one that it was last fitted to."""
        self.is_size_imposed = False
        """Whether it was maximized or full screen when it last wanted another size."""
        self.focus: Core | None = None
        """The widget that gets this window's keys wherever the pointer is."""
        self.installed_accelerators: list[Accelerators] = []
        self.dialogs: list[Shell] = []
        """This shell's dialogs that are up, the newest last."""

    @property
    def shell(self) -> Shell:
        return self

    @property
    def is_shown(self) -> bool:
        return self.is_up and super().is_shown

    def key_target(self, pointed: Core) -> Core:
        """Who gets a key that the server sent to `pointed`, one of this shell's widgets."""
        if self.dialogs:
            return self.dialogs[-1].key_target(self.dialogs[-1])
        return self.focus or (self.children[0] if pointed is self and self.children else pointed)

    def set_keyboard_focus(self, widget: Core) -> None:
        former, self.focus = self.focus, widget
        if former and former is not widget:
            former.focus_lost()
        widget.redraw()

    def preferred_size(self) -> Size:
        return self.children[0].preferred_size()

    def minimum_size(self) -> Size:
        """What the child needs, or a little less if that makes it fit the monitor."""
        width, height = (
            room if _TIGHTEST_SQUEEZE * needed <= room < needed else needed
            for needed, room in zip(self.children[0].minimum_size(), self._room(), strict=True)
        )
        return width, height

    def _room(self) -> Size:
        borders = 2 * self.border_width
        return self.monitor.width - borders, self.monitor.height - borders

    def lay_out(self) -> None:
        for child in self.children:
            child.set_values(border_width=0)
            child.configure(0, 0, self.width, self.height)

    def why_ignored_in(self, child: Core, attribute: str) -> str:
        is_framing = attribute in ("x", "y") or attribute.startswith("border_")
        return "it fills its window, without a border" if is_framing else ""

    def why_ignored(self, attribute: str) -> str:
        is_covered = not self.draws and all(
            child.mapped_when_managed and child.background_pixmap is not NoPixmap.PARENT_RELATIVE
            for child in self.children
        )
        if attribute in ("background", "background_pixmap") and is_covered:
            return "the widget inside covers it"
        if attribute in ("geometry", "width", "height"):
            return self._why_size_ignored(attribute) or super().why_ignored(attribute)
        return super().why_ignored(attribute)

    def _why_size_ignored(self, attribute: str) -> str:
        try:
            asked = parse_geometry(self.geometry) if self.geometry else Geometry()
        except ValueError:
            return "it is not of the form WxH+X+Y" if attribute == "geometry" else ""
        least = dict(zip(("width", "height"), self.minimum_size(), strict=True))
        if attribute in least and getattr(asked, attribute):
            return "its geometry gives the size"
        sizes = {"geometry": asked._asdict()}.get(attribute, {attribute: getattr(self, attribute)})
        for side, length in least.items():
            if 0 < (sizes.get(side) or 0) < length:
                return f"a {side} under {length} is too small for its controls"
        return ""

    def allows_resize(self, child: Core) -> bool:
        return self.allow_shell_resize

    def child_changed(self) -> None:
        if self.window_id and self.allow_shell_resize:
            self.monitor = self.find_monitor()
            self.resize(self._natural_size())
        elif self.window_id:
            self.lay_out()

    @contextmanager
    def refitting(self) -> Iterator[None]:
        """Around a change of the content. A side that the user has sized stays as it is."""
        before = self._natural_size()
        yield
        if self.window_id:
            self.announce()  # the smallest size is another
            width, height = (
                new if side == old and self.allow_shell_resize else side
                for side, old, new in zip(
                    (self.width, self.height), before, self._natural_size(), strict=True
                )
            )
            self.resize((width, height))

    def resize(self, size: Size) -> None:
        self.width, self.height = clamp(size[0], 1), clamp(size[1], 1)
        self.window.configure(width=self.width, height=self.height)
        self.lay_out()

    def find_monitor(self) -> Monitor:
        """The monitor that it is on, or will appear on. This waits for the server."""
        if self.is_up:
            return self.app.monitors.of_window(self.window_id)
        return self.parent.shell.find_monitor() if self.parent else self.monitor

    def _natural_size(self) -> Size:
        def fit(wanted: int, least: int, whole: int, margin: int) -> int:
            margin = min(self.app.scaled(margin), round(whole * _LARGEST_MARGIN_SHARE))
            return wanted if wanted <= whole else max(least, whole - margin)

        sizes = (self.preferred_size(), self.minimum_size(), self._room(), _SCREEN_MARGIN)
        width, height = map(fit, *sizes)
        return width, height

    def place_on_screen(self, x: int, y: int, size: Size) -> tuple[int, int]:
        """The nearest place at which a window of this size is all on its `monitor`."""
        borders = 2 * self.border_width
        return self.monitor.nearest_place(x, y, size[0] + borders, size[1] + borders)

    def _in_pixels(self, asked: Geometry) -> Size:
        """The size that a geometry stands for. A side that it leaves out is zero."""
        return asked.width or 0, asked.height or 0

    def _requested_geometry(self) -> Geometry:
        try:
            asked = parse_geometry(self.geometry) if self.geometry else Geometry()
        except ValueError:
            warn(
                f'Shell widget "{self.name}" has an invalid geometry specification: '
                f'"{excerpt(self.geometry)}"'
            )
            asked = Geometry()
        # A size that the controls do not fit in was meant for some terminal.
        width, height = self._in_pixels(asked)
        width, height = width or self.wanted_size[0], height or self.wanted_size[1]
        least_width, least_height = self.minimum_size()
        return asked._replace(
            width=width if width >= least_width else None,
            height=height if height >= least_height else None,
            x=self.x if asked.x is None and "x" in self.chosen else asked.x,
            y=self.y if asked.y is None and "y" in self.chosen else asked.y,
        )

    def _first_size(self) -> Size:
        asked, natural = self.placement, self._natural_size()
        return clamp(asked.width or natural[0]), clamp(asked.height or natural[1])

    def _first_corner(self) -> tuple[int, int]:
        """The corner that the geometry places. As in Xt, it counts from the whole screen's."""
        asked, screen = self.placement, self.app.connection.screen
        x = self.x if asked.x is None else asked.x
        y = self.y if asked.y is None else asked.y
        return (
            x + asked.from_right * screen.width_in_pixels,
            y + asked.from_bottom * screen.height_in_pixels,
        )

    def _first_monitor(self) -> Monitor:
        x, y = self._first_corner()
        return self.app.monitors.at(x - self.placement.from_right, y - self.placement.from_bottom)

    def _place(self) -> None:
        asked = self.placement = self._requested_geometry()
        self.monitor = self._first_monitor()
        (x, y), (width, height) = self._first_corner(), self._first_size()
        x -= asked.from_right * (width + 2 * self.border_width)
        y -= asked.from_bottom * (height + 2 * self.border_width)
        self.configure(x, y, width, height)

    def event_mask(self) -> int:
        mask = super().event_mask() | X.StructureNotifyMask | X.KeyPressMask
        for each in self.installed_accelerators:
            mask |= each.table.event_mask
        return mask

    def window_attributes(self) -> dict[str, Any]:
        return super().window_attributes() | {
            "override_redirect": self.override_redirect,
            "save_under": self.save_under,
        }

    def announce(self) -> None:
        """Tell the window manager what it needs to know."""

    def pop_up(self) -> None:
        """Show the window on top of the others, and create it first if need be."""
        if self.app.spring_loaded:
            self.app.spring_loaded.pop_down()
        if not self.window_id:
            self._place()
            self.realize(self.app.connection.root)
        self.announce()
        self.is_up = True
        self.window.configure(stack_mode=X.Above)
        self.update_mapping()

    def pop_down(self) -> None:
        if self.is_up:
            self.is_up = False
            self.window.unmap()

    def handle_event(self, event: Event) -> bool:
        if event.type == X.ConfigureNotify and event.window == self.window_id:
            self._follow(event)
        menu = self.app.spring_loaded
        if event.type == X.UnmapNotify and menu and self in menu.lineage[1:]:
            menu.pop_down()
        return super().handle_event(event)

    def _follow(self, event: Event) -> None:
        if (event.width, event.height) != (self.width, self.height):
            self.width, self.height = event.width, event.height
            # While the user drags a corner, only the last size is worth laying out.
            self.app.loop.call_later(0, self.lay_out)


class WMShell(Shell):
    """A shell that the window manager decorates."""

    class_name = "WMShell"

    title = Resource("title", "Title", STRING, "")
    icon_name = Resource("iconName", "IconName", STRING, "")
    icon_pixmap = Resource("iconPixmap", "IconPixmap", BITMAP, None)
    iconic = Resource("iconic", "Iconic", BOOLEAN, False)
    input = Resource("input", "Input", BOOLEAN, True)
    min_width = Resource("minWidth", "MinWidth", DIMENSION, 0)
    min_height = Resource("minHeight", "MinHeight", DIMENSION, 0)
    max_width = Resource("maxWidth", "MaxWidth", DIMENSION, 0)
    max_height = Resource("maxHeight", "MaxHeight", DIMENSION, 0)
    base_width = Resource("baseWidth", "BaseWidth", INT, wm.UNSET)
    base_height = Resource("baseHeight", "BaseHeight", INT, wm.UNSET)
    width_inc = Resource("widthInc", "WidthInc", INT, wm.UNSET)
    height_inc = Resource("heightInc", "HeightInc", INT, wm.UNSET)
    min_aspect_x = Resource("minAspectX", "MinAspectX", INT, wm.UNSET)
    min_aspect_y = Resource("minAspectY", "MinAspectY", INT, wm.UNSET)
    max_aspect_x = Resource("maxAspectX", "MaxAspectX", INT, wm.UNSET)
    max_aspect_y = Resource("maxAspectY", "MaxAspectY", INT, wm.UNSET)
    win_gravity = Resource("winGravity", "WinGravity", wm.GRAVITY, None)
    initial_state = Resource("initialState", "InitialState", wm.INITIAL_STATE, "NormalState")
    icon_mask = Resource("iconMask", "IconMask", BITMAP, None)
    icon_x = Resource("iconX", "IconX", INT, wm.UNSET)
    icon_y = Resource("iconY", "IconY", INT, wm.UNSET)
    title_encoding = Resource("titleEncoding", "TitleEncoding", wm.ENCODING, None)
    icon_name_encoding = Resource("iconNameEncoding", "IconNameEncoding", wm.ENCODING, None)
    window_role = Resource("windowRole", "WindowRole", STRING, "")
    urgency = Resource("urgency", "Urgency", BOOLEAN, False)
    transient = Resource("transient", "Transient", BOOLEAN, False)

    def initialize(self) -> None:
        super().initialize()
        self.icon_name = self.icon_name or self.name
        self.title = self.title or self.icon_name
        self.transient_for: Shell | None = None
        self._is_framed = False
        self._is_monitor_guessed = False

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

    def _correct_guess(self) -> None:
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
            self._correct_guess()
        if event.type == X.ClientMessage and wm.answer_ping(self, event):
            return True
        return super().handle_event(event)


class ApplicationShell(WMShell):
    """The root of a widget tree. In resources, its class is that of the program."""

    class_name = "ApplicationShell"

    def __init__(self, app: Application, name: str | None = None) -> None:
        """A second shell has a name of its own, and still takes options such as -font."""
        alias = None if name is None else app.name
        name = name or app.name
        self._create(app, None, name, app.database.top.child(name, app.class_name, alias))
        app.shells.append(self)
