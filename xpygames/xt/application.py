"""What all the widgets of a program share: the display, the database, and event dispatch."""

from __future__ import annotations

import time
from collections.abc import Callable, Sequence
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any

from Xlib import X

from xpygames.messages import warn
from xpygames.xt.bitmap import find_bitmap
from xpygames.xt.canvas import Canvas
from xpygames.xt.color import WHITE, Color
from xpygames.xt.connection import Connection
from xpygames.xt.converters import BOOLEAN, FLOAT, INT, STRING, ConversionError, words
from xpygames.xt.core import Core
from xpygames.xt.desktop.colorscheme import DARK_BACKGROUND, Scheme, default_colors, desktop_scheme
from xpygames.xt.desktop.monitors import Monitors
from xpygames.xt.desktop.xsettings import XSettings
from xpygames.xt.drawing.colormap import Colormap
from xpygames.xt.events import BUTTON_EVENTS, INPUT_EVENTS, KEY_EVENTS, Event, addressee
from xpygames.xt.fonts import Font
from xpygames.xt.input.keyboard import Keyboard
from xpygames.xt.input.lastinput import LastInput
from xpygames.xt.input.translations import Call, Table
from xpygames.xt.input.translator import Translator
from xpygames.xt.loop import Loop
from xpygames.xt.options import Option
from xpygames.xt.resources import COLOR_NAMES, Configurable, Resource
from xpygames.xt.scale import LARGEST_MAGNIFY, as_scale, scale_for_dpi, scaled
from xpygames.xt.server.cursors import Cursors
from xpygames.xt.shell import Shell
from xpygames.xt.sources import PLAIN, Sources
from xpygames.xt.text.fontloader import Fonts
from xpygames.xt.xrm.database import LOOSE, Database

if TYPE_CHECKING:
    from xpygames.xt.desktop.selection import Selections
    from xpygames.xt.drawing.pixmaps import Pixmaps

_REPORT_OPTIONS = ("-explain", "-printresources")
_EXPOSE_WAIT_SECONDS = 0.1
_COLOR_NAME_LIMIT = 2000
_KEY_AND_MOUSE_EVENTS = (*KEY_EVENTS, *BUTTON_EVENTS, X.MotionNotify)
_SELECTION_EVENTS = (X.SelectionRequest, X.SelectionNotify, X.SelectionClear, X.PropertyNotify)


class Application(Configurable):
    """One program on one display: Xt's application context."""

    reverse_video = Resource("reverseVideo", "ReverseVideo", BOOLEAN, False)
    color_scheme = Resource(
        "colorScheme", "ColorScheme", words("ColorScheme", "auto", "light", "dark"), "auto"
    )
    synchronous = Resource("synchronous", "Synchronous", BOOLEAN, False)
    multi_click_time = Resource("multiClickTime", "MultiClickTime", INT, 200)
    selection_timeout = Resource(
        "selectionTimeout", "SelectionTimeout", INT, 5000, limits=(0, 2**31 - 1)
    )
    magnify = Resource("magnify", "Magnify", FLOAT, 1, limits=(1, LARGEST_MAGNIFY))
    bitmap_file_path = Resource("bitmapFilePath", "BitmapFilePath", STRING, "")
    pixmap_file_path = Resource("pixmapFilePath", "PixmapFilePath", STRING, "")
    # These two choose the resource files, so sources.py has read them already, and sessionID has no
    # use. They are declared for -explain and -printresources.
    customization = Resource("customization", "Customization", STRING, "")
    xnl_language = Resource("xnlLanguage", "XnlLanguage", STRING, "")
    session_id = Resource("sessionID", "SessionID", STRING, "")

    program: Configurable
    """Has the program's own resources and actions."""
    takes_action: Callable[[Core, Event, Call], bool]
    """Lets the program do something else in place of one of its actions."""
    serve_editres: Callable[[Core, Event], None]
    """Answers a message that editres has sent to a widget."""

    def __init__(
        self,
        connection: Connection,
        name: str,
        class_name: str,
        argv: Sequence[str],
        given: Sequence[tuple[Option, str]],
    ) -> None:
        self.connection = connection
        self.name = name
        self.class_name = class_name
        self.argv = argv
        self.given_options = given
        self.is_explaining = any(option.flag in _REPORT_OPTIONS for option, _ in given)
        """Whether it only reports on its resources, and so opens no window."""
        self.shells: list[Shell] = []
        """The roots of the widget trees, the main window first."""
        self.spring_loaded: Shell | None = None
        """The menu that is up, and gets all key and mouse events. The term is Xt's."""
        self.windows: dict[int, Core] = {}
        self.window_finders: list[Callable[[int], Core | None]] = []
        """Each finds the widget of a window that `windows` lacks, such as a CellGrid's cell."""
        self.message_listeners: dict[str, Callable[[], None]] = {}
        """What to call for each type of client message, whatever the user's translations say."""
        self.event_watchers: list[Callable[[Event], None]] = []
        """These see each event before any widget does."""
        self.defaults: dict[Resource[Any], Any] = {}
        """A cache of the resources' defaults, converted and scaled."""

        # These send their questions before anything waits, so that all share one round trip.
        connection.ask_for_atoms(("Editres", "SCREEN_RESOURCES"))
        connection.ask_for_extension("RENDER")
        self.monitors = Monitors(connection)
        self.keyboard = Keyboard(connection)
        self.last_input = LastInput(connection)
        self.xsettings = XSettings(connection)
        self.sources = Sources(connection, name, class_name, given)
        self.database = Database(self.sources.entries)
        super().__init__(self, self.database.top.child(name, class_name))
        is_chosen = "magnify" in self.chosen
        self.magnify = as_scale(self.magnify if is_chosen else self._magnify_for_dpi())
        connection.synchronous = self.synchronous
        self.keyboard.start()
        self.loop = Loop(connection, self.dispatch)
        self.fonts = Fonts(
            connection,
            self._xft_setting,
            self.magnify,
            self._magnify_for_dpi(),
            lambda: self.xsettings.text("Gtk/FontName"),
        )
        self.cursors = Cursors(connection)
        self.colormap = Colormap(connection)
        self.canvas = Canvas(connection, self.colormap)
        self.bitmap = cache(lambda name: find_bitmap(name, self.bitmap_file_path.strip()))
        """Loads the bitmap file of a name, once. Raises ValueError if there is none."""
        self.bitmap_pixmap = cache(self.canvas.upload)
        self._ask_for_color_names()
        self._choose_colors()

    def why_ignored(self, attribute: str) -> str:
        flags = {option.flag for option, _ in self.given_options}
        if attribute in ("display", "name") and f"-{attribute}" not in flags:
            return f"it is needed before any resource is read: use the option -{attribute}"
        if attribute == "dpi" and "magnify" in self.chosen and not self.fonts.uses_dpi:
            return "magnify is set"
        if attribute == "color_scheme":
            return self.why_not_scheme
        if attribute == "session_id":
            return "the programs do not talk to a session manager"
        if attribute == "customization" and (ending := self.customization.strip()):
            name = self.class_name + ending
            if ending != PLAIN and not any(ending in e.source for e in self.database.entries):
                return f"there is no file {name}"
        return super().why_ignored(attribute)

    def warn_unless_explaining(self, message: str) -> None:
        """Warn of a bad resource line. -explain reports the fault beside the line instead."""
        if not self.is_explaining:
            warn(message)

    # Scale and colours

    def scaled(self, length: int) -> int:
        """A length that the program chose, times the resource magnify, in whole pixels."""
        return scaled(length, self.magnify)

    def _magnify_for_dpi(self) -> float:
        try:
            dpi = FLOAT.convert(self, self.database.top.child("Xft", "Xft").text("dpi", "Dpi"))
        except ConversionError:
            dpi = 0
        return scale_for_dpi(self.xsettings.resolution(dpi))

    def _xft_setting(self, name: str) -> str:
        """The resource Xft.hintstyle, say, or else the desktop's setting Xft/HintStyle."""
        key = "Xft/" + name.capitalize().replace("style", "Style")
        number = self.xsettings.integer(key)
        desktops = self.xsettings.text(key) if number is None else str(number)
        return self.database.top.child("Xft", "Xft").text(name, name.capitalize()) or desktops

    def _ask_for_color_names(self) -> None:
        """Look up all the colours that our lines name at once, not at a round trip each."""
        ours = {self.name, self.class_name, "?"}
        names = {
            entry.value.strip()
            for entry in self.database.entries
            if entry.specifier[-1][1] in COLOR_NAMES
            and (entry.specifier[0][0] == LOOSE or entry.specifier[0][1] in ours)
        }
        for name in list(names)[:_COLOR_NAME_LIMIT]:
            self.colormap.ask_for_name(name)

    def _choose_colors(self) -> None:
        if self.color_scheme == "auto":
            self.scheme = desktop_scheme(self.xsettings)
        else:
            self.scheme = Scheme(self.color_scheme == "dark", "the resource colorScheme")
        self.default_foreground, self.default_background = default_colors(
            self.scheme.is_dark,
            self.reverse_video,
            self._theme_color("foreground", "Foreground"),
            self._theme_color("background", "Background"),
        )
        self.has_dark_look = self.default_background == DARK_BACKGROUND
        """Whether the scheme is dark, and the user's own colours leave it so."""
        if self.has_dark_look:
            light, self.database = self.database, Database(self.sources.with_dark_look())
            self.database.rejected = light.rejected
            self.scope = self.database.top.child(self.name, self.class_name)

    @property
    def why_not_scheme(self) -> str:
        """Why the windows do not have the colours of `scheme`, or nothing."""
        if self.reverse_video:
            return "reverseVideo is on"
        if self.scheme.is_dark != (self.default_background.opposite == WHITE):
            return "your own background or foreground decides"
        return ""

    def _theme_color(self, name: str, class_name: str) -> Color | None:
        """The colour that a line such as `*background` gives to every widget, if there is one."""
        try:
            return self.colormap.parse(self.scope.child("", "").text(name, class_name))
        except ValueError:
            return None

    # What widgets share, made when it is first needed

    @cached_property
    def default_font(self) -> Font:
        entry = self.database.top.lookup("xtDefaultFont", "XtDefaultFont")
        is_chosen = entry and not entry.is_default
        return self.fonts.default(
            entry.value.strip() if entry else "", 1 if is_chosen else self.magnify
        )

    @cached_property
    def selections(self) -> Selections:
        from xpygames.xt.desktop.selection import Selections  # few runs need it

        return Selections(self.connection, self.loop, self.selection_timeout / 1000)

    @cached_property
    def pixmaps(self) -> Pixmaps:
        from xpygames.xt.drawing.pixmaps import Pixmaps  # few runs need it

        everyones = self.database.top.text("pixmapFilePath", "PixmapFilePath")
        path = f"{self.pixmap_file_path}:{everyones}:{self.bitmap_file_path}"
        return Pixmaps(self.connection, self.colormap, self.canvas, path)

    # Events

    def translator(self, table: Table) -> Translator:
        return Translator(table, self.keyboard, self.connection.atom, self.multi_click_time)

    def widget_of(self, window_id: int) -> Core | None:
        found = (find(window_id) for find in self.window_finders)
        return self.windows.get(window_id) or next(filter(None, found), None)

    def paint_early(self) -> None:
        """Paint the first picture before the event loop runs, if the window is exposed soon.

        No action runs, and all events stay queued.
        """
        connection, deadline = self.connection, time.monotonic() + _EXPOSE_WAIT_SECONDS
        blank = {key: each for key, each in self.windows.items() if each.draws and each.is_shown}
        connection.flush()
        while blank and (timeout := deadline - time.monotonic()) > 0:
            # python-xlib reads while it sends, so the exposures may be in the queue already.
            exposed = {event.window for event in connection.event_queue if event.type == X.Expose}
            if exposed.isdisjoint(blank):
                connection.receive(timeout)
            for window_id in exposed.intersection(blank):
                blank.pop(window_id).exposed()
            connection.flush()

    def complete_widgets(self) -> None:
        for shell in self.shells:
            shell.complete()

    def dispatch(self, event: Event) -> None:
        for watch in tuple(self.event_watchers):
            watch(event)
        self.keyboard.notice(event.type)
        self.last_input.notice(event)
        if self.keyboard.filter(event):
            return
        if event.type in _SELECTION_EVENTS and "selections" in vars(self):  # else none is in use
            self.selections.notice(event)
        message_type = event.client_type if event.type == X.ClientMessage else None
        for name, callback in self.message_listeners.items() if message_type else ():
            if message_type == self.connection.atom(name):
                callback()
        window_id = addressee(event)
        widget = None if window_id is None else self.widget_of(window_id)
        if event.type == X.MappingNotify:
            for listener in list(self.windows.values()):
                listener.handle_event(event)
        elif widget and message_type == self.connection.atom("Editres"):
            self.serve_editres(widget, event)
        elif self.spring_loaded and event.type in _KEY_AND_MOUSE_EVENTS:
            # The grab does this too, but not for events that were queued before it began.
            _deliver([self.spring_loaded], event)
        elif widget and event.type in _KEY_AND_MOUSE_EVENTS and not widget.shell.is_up:
            return  # its window has closed: a second Return must not answer a dialog again
        elif widget and event.type in KEY_EVENTS:
            # A key goes on to the widget's ancestors, so that one binding serves a window.
            _deliver(widget.shell.key_target(widget).lineage, event)
        elif widget:
            _deliver([widget], event)


def _deliver(candidates: Sequence[Core], event: Event) -> None:
    """Offer an event to widgets in turn, with their shell's accelerators before and after."""
    accelerators = candidates[0].shell.installed_accelerators if event.type in INPUT_EVENTS else []
    if any(each.overrides and each.handle_event(event) for each in accelerators):
        return
    for candidate in candidates:
        if candidate.handle_event(event):
            return
        if candidate.keeps_keys or isinstance(candidate, Shell):
            break
    for each in accelerators:
        if not each.overrides and each.handle_event(event):
            return
