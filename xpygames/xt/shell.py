"""Shell, the base of all top-level windows: their size and place on a monitor, and their keys."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from Xlib import X

from xpygames.messages import excerpt, warn
from xpygames.xt.converters import BOOLEAN, STRING
from xpygames.xt.core import LARGEST_SIZE, Core, Size, clamp
from xpygames.xt.desktop.monitors import Monitor
from xpygames.xt.events import Event
from xpygames.xt.geometry import Geometry, parse_geometry
from xpygames.xt.input.translations import OVERRIDE, Table
from xpygames.xt.resources import Resource

# Room for a title bar and a panel, when a window would be larger than its monitor.
_SCREEN_MARGIN = (16, 80)
_LARGEST_MARGIN_SHARE = 1 / 6
# Controls may be squeezed to this share of their size to fit a monitor. Any smaller, they would be
# useless, so the window reaches past the monitor instead.
_TIGHTEST_SQUEEZE = 0.7


class Accelerators:
    """The bindings of one widget that work anywhere in its shell."""

    def __init__(self, source: Core, table: Table) -> None:
        self.source = source
        self.table = table
        self.overrides = table.directive == OVERRIDE
        """Whether they are tried before a widget's own. As in Xt, #replace counts as #augment."""
        self._translator = source.app.translator(table)

    def handle_event(self, event: Event) -> bool:
        """Run the actions bound to the event, and say whether any line matched it."""
        is_active = self.source.is_sensitive and self.source.is_managed
        calls = self._translator.translate(event) if is_active else None
        for call in calls or ():
            self.source.call_action(call, event)
        return calls is not None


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
        """The monitor that it was last fitted to."""
        self.is_size_imposed = False
        """Whether its last resize() was left undone, because it was maximized or full screen."""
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

    # Keys

    def key_target(self, pointed: Core) -> Core:
        """Choose the widget that gets a key which the server sent to `pointed`."""
        if self.dialogs:
            return self.dialogs[-1].key_target(self.dialogs[-1])
        return self.focus or (self.children[0] if pointed is self and self.children else pointed)

    def set_keyboard_focus(self, widget: Core) -> None:
        former, self.focus = self.focus, widget
        if former and former is not widget:
            former.focus_lost()
        widget.redraw()

    def install_accelerators(self, source: Core) -> None:
        """Put a widget's accelerators in force, in place of any that it had."""
        installed = [each for each in self.installed_accelerators if each.source is not source]
        if source.accelerators:
            source.check_actions(source.accelerators)
            new = Accelerators(source, source.accelerators)
            installed.insert(0 if new.overrides else len(installed), new)
        self.installed_accelerators = installed
        if self.window_id:
            self.window.change_attributes(event_mask=self.event_mask())

    # Size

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
        """The largest size that fits the monitor."""
        borders = 2 * self.border_width
        return self.monitor.width - borders, self.monitor.height - borders

    def lay_out(self) -> None:
        for child in self.children:
            child.set_values(border_width=0)
            child.configure(0, 0, self.width, self.height)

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
        """Change the content inside this block, and the window is then resized to fit it.

        A width or height that the user has changed stays as it is.
        """
        before = self._natural_size()
        yield
        if self.window_id:
            self.announce()  # the minimum size may have changed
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
        """The preferred size. A side too long for the monitor is cut to fit, with a margin."""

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

    # The size and place with which it first appears

    def _in_pixels(self, asked: Geometry) -> Size:
        """The size that a geometry stands for. A side that it leaves out is zero."""
        return asked.width or 0, asked.height or 0

    def _requested_geometry(self) -> Geometry:
        """The resource geometry in pixels, filled in from x, y, width and height."""
        try:
            asked = parse_geometry(self.geometry)
        except ValueError:
            warn(
                f'Shell widget "{self.name}" has an invalid geometry specification: '
                f'"{excerpt(self.geometry)}"'
            )
            asked = Geometry()
        width, height = self._in_pixels(asked)
        width, height = width or self.wanted_size[0], height or self.wanted_size[1]
        # Drop a size too small for the controls: "*geometry: 80x24" was meant for a terminal.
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
        """The corner that the geometry places: for "-0-0", the bottom right one.

        As in Xt, it counts from the edges of the whole screen, not of a monitor.
        """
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

    # The window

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
            self._adopt_size(event)
        menu = self.app.spring_loaded
        if event.type == X.UnmapNotify and menu and self in menu.lineage[1:]:
            menu.pop_down()
        return super().handle_event(event)

    def _adopt_size(self, event: Event) -> None:
        if (event.width, event.height) != (self.width, self.height):
            self.width, self.height = event.width, event.height
            # While the user drags a corner, only the last size is worth laying out.
            self.app.loop.call_later(0, self.lay_out)

    # For -explain

    def why_ignored_in(self, child: Core, attribute: str) -> str:
        is_framing = attribute in ("x", "y") or attribute.startswith("border_")
        return "it fills its window, without a border" if is_framing else ""

    def why_ignored(self, attribute: str) -> str:
        is_covered = not self.draws and all(
            child.mapped_when_managed and not child.shows_parent() for child in self.children
        )
        if attribute in ("background", "background_pixmap") and is_covered:
            return "the widget inside covers it"
        if attribute in ("geometry", "width", "height"):
            return self._why_size_ignored(attribute) or super().why_ignored(attribute)
        return super().why_ignored(attribute)

    def _why_size_ignored(self, attribute: str) -> str:
        try:
            asked = parse_geometry(self.geometry)
        except ValueError:
            return "it is not of the form WxH+X+Y" if attribute == "geometry" else ""
        least = dict(zip(("width", "height"), self.minimum_size(), strict=True))
        if attribute in least and getattr(asked, attribute):
            return "its geometry gives the size"
        is_geometry = attribute == "geometry"
        sizes = asked._asdict() if is_geometry else {attribute: getattr(self, attribute)}
        for side, length in least.items():
            if 0 < (sizes.get(side) or 0) < length:
                return f"a {side} under {length} is too small for its controls"
        return ""
