"""What a shell tells the window manager, by the ICCCM and the EWMH."""

from __future__ import annotations

import os
from array import array

from Xlib import X, Xatom, Xutil
from Xlib.protocol import event as events

from xpygames.xt.bitmap import Bitmap
from xpygames.xt.color import WHITE
from xpygames.xt.converters import BITMAP, BOOLEAN, DIMENSION, INT, STRING, Converter, choice, words
from xpygames.xt.core import LARGEST_SIZE, clamp
from xpygames.xt.events import Event
from xpygames.xt.resources import Resource
from xpygames.xt.server import packed
from xpygames.xt.server.transport import host_name
from xpygames.xt.shell import Shell

ATOMS = (
    *("UTF8_STRING", "WM_PROTOCOLS", "WM_DELETE_WINDOW", "WM_CLIENT_LEADER", "WM_WINDOW_ROLE"),
    *("_NET_WM_NAME", "_NET_WM_ICON_NAME", "_NET_WM_ICON", "_NET_WM_PID", "_NET_WM_PING"),
    "_GTK_THEME_VARIANT",
)
TO_WINDOW_MANAGER = X.SubstructureNotifyMask | X.SubstructureRedirectMask

UNSET = -1
"""As in Xt, the value of a number among the hints that nobody has set."""

# A gravity's number in the protocol is its index here.
_GRAVITY_NAMES = (
    *("Forget", "NorthWest", "North", "NorthEast", "West", "Center", "East"),
    *("SouthWest", "South", "SouthEast", "Static"),
)
_STATES = {"NormalState": Xutil.NormalState, "IconicState": Xutil.IconicState}

_GRAVITY_WORDS = {"unmap": "Forget"} | {
    word: name for n, name in enumerate(_GRAVITY_NAMES) for word in (name.lower(), str(n))
}

GRAVITY: Converter[str | None] = choice("Gravity", _GRAVITY_WORDS)
INITIAL_STATE = choice(
    "InitialState", {word: name for name, n in _STATES.items() for word in (name.lower(), str(n))}
)
ENCODING: Converter[str | None] = words("Atom", "STRING", "COMPOUND_TEXT", "UTF8_STRING")

_CORNER_GRAVITIES = {
    (False, False): X.NorthWestGravity,
    (True, False): X.NorthEastGravity,
    (False, True): X.SouthWestGravity,
    (True, True): X.SouthEastGravity,
}
_MAXIMIZED = ("_NET_WM_STATE_MAXIMIZED_HORZ", "_NET_WM_STATE_MAXIMIZED_VERT")
_FULL_SCREEN = "_NET_WM_STATE_FULLSCREEN"
_LONGEST_TEXT = 1 << 15
_LARGEST_ICON = 128
_URGENCY_HINT = 1 << 8
_BLACK, _WHITE, _CLEAR = 0xFF000000, 0xFFFFFFFF, 0


class WithHints(Shell):
    """A shell with the resources that become hints to the window manager."""

    transient_for: Shell | None = None
    """The shell whose dialog this is."""

    title = Resource("title", "Title", STRING, "")
    icon_name = Resource("iconName", "IconName", STRING, "")
    icon_pixmap = Resource("iconPixmap", "IconPixmap", BITMAP, None)
    iconic = Resource("iconic", "Iconic", BOOLEAN, False)
    input = Resource("input", "Input", BOOLEAN, True)
    min_width = Resource("minWidth", "MinWidth", DIMENSION, 0)
    min_height = Resource("minHeight", "MinHeight", DIMENSION, 0)
    max_width = Resource("maxWidth", "MaxWidth", DIMENSION, 0)
    max_height = Resource("maxHeight", "MaxHeight", DIMENSION, 0)
    base_width = Resource("baseWidth", "BaseWidth", INT, UNSET)
    base_height = Resource("baseHeight", "BaseHeight", INT, UNSET)
    width_inc = Resource("widthInc", "WidthInc", INT, UNSET)
    height_inc = Resource("heightInc", "HeightInc", INT, UNSET)
    min_aspect_x = Resource("minAspectX", "MinAspectX", INT, UNSET)
    min_aspect_y = Resource("minAspectY", "MinAspectY", INT, UNSET)
    max_aspect_x = Resource("maxAspectX", "MaxAspectX", INT, UNSET)
    max_aspect_y = Resource("maxAspectY", "MaxAspectY", INT, UNSET)
    win_gravity = Resource("winGravity", "WinGravity", GRAVITY, None)
    initial_state = Resource("initialState", "InitialState", INITIAL_STATE, "NormalState")
    icon_mask = Resource("iconMask", "IconMask", BITMAP, None)
    icon_x = Resource("iconX", "IconX", INT, UNSET)
    icon_y = Resource("iconY", "IconY", INT, UNSET)
    title_encoding = Resource("titleEncoding", "TitleEncoding", ENCODING, None)
    icon_name_encoding = Resource("iconNameEncoding", "IconNameEncoding", ENCODING, None)
    window_role = Resource("windowRole", "WindowRole", STRING, "")
    urgency = Resource("urgency", "Urgency", BOOLEAN, False)
    transient = Resource("transient", "Transient", BOOLEAN, False)


class SizeRule:
    """What a shell's resources say about its width, or about its height."""

    def __init__(self, least: int, most: int, base: int | None, step: int | None) -> None:
        self.least, self.most = least, most or LARGEST_SIZE
        self.has_base, self.has_step = base is not None, step is not None
        self.step = clamp(step or 1, 1)
        # By the ICCCM, steps count from the minimum if there is no base.
        self.base = clamp(base, 0) if base is not None else least * self.has_step

    def in_pixels(self, steps: int | None) -> int:
        return clamp(self.base + steps * self.step, self.least, self.most) if steps else 0

    def minimum(self, needed: int) -> int:
        """The minimum size to announce: `needed` pixels, rounded up to a whole step."""
        return max(self.least, needed + (self.base - needed) % self.step)


def size_rules(shell: WithHints) -> tuple[SizeRule, SizeRule]:
    bases = _pair(shell.base_width, shell.base_height)
    steps = _pair(shell.width_inc, shell.height_inc)
    return (
        SizeRule(shell.min_width, shell.max_width, bases[0], steps[0]),
        SizeRule(shell.min_height, shell.max_height, bases[1], steps[1]),
    )


def _pair(across: int, down: int) -> tuple[int, int] | tuple[None, None]:
    """Two hints, or None for both if neither is set: the ICCCM has one flag for the pair."""
    return (None, None) if across == down == UNSET else (across, down)


def announce(shell: WithHints) -> None:
    """Set all the properties that a window manager reads from a shell's window."""
    app = shell.app
    atom = app.connection.atom
    leader = app.shells[0]
    set_names(shell)
    set_size_hints(shell)
    _set_text(shell, Xatom.WM_CLASS, _latin1(f"{shell.name}\0{app.class_name}\0"))
    _set_text(shell, Xatom.WM_CLIENT_MACHINE, os.fsencode(host_name()))
    if shell is leader:
        _set_text(shell, Xatom.WM_COMMAND, b"".join(os.fsencode(a) + b"\0" for a in app.argv))
    _set_numbers(shell, atom("_NET_WM_PID"), Xatom.CARDINAL, [os.getpid()])
    _set_numbers(shell, atom("WM_CLIENT_LEADER"), Xatom.WINDOW, [leader.window_id])
    protocols = [atom("WM_DELETE_WINDOW")]
    # The server drops an untrusted client's answers to pings, so it would seem to hang. The sign of
    # being untrusted is that XKB, which every server has, is hidden.
    if app.keyboard.server_offers_xkb:
        protocols.append(atom("_NET_WM_PING"))
    _set_numbers(shell, atom("WM_PROTOCOLS"), Xatom.ATOM, protocols)
    if shell.transient:
        # By the EWMH, the root stands for the window's whole group.
        owner = shell.transient_for.window_id if shell.transient_for else app.connection.root.id
        _set_numbers(shell, Xatom.WM_TRANSIENT_FOR, Xatom.WINDOW, [owner])
    else:
        shell.window.delete_property(Xatom.WM_TRANSIENT_FOR)
    if shell.window_role:
        _set_text(shell, atom("WM_WINDOW_ROLE"), _latin1(shell.window_role))
    else:
        shell.window.delete_property(atom("WM_WINDOW_ROLE"))
    _set_hints(shell)
    _set_frame_variant(shell)
    icon = shell.icon_pixmap
    if icon and max(icon.width, icon.height) <= _LARGEST_ICON:
        _set_numbers(shell, atom("_NET_WM_ICON"), Xatom.CARDINAL, _argb(icon, shell.icon_mask))
    else:
        shell.window.delete_property(atom("_NET_WM_ICON"))


def _set_frame_variant(shell: WithHints) -> None:
    """Ask for a frame as dark or light as the window, where that is not the plain default."""
    app, atom = shell.app, shell.app.connection.atom
    is_dark = app.default_background.opposite == WHITE
    if is_dark or app.scheme.is_dark or app.color_scheme == "light":
        variant = b"dark" if is_dark else b"light"
        _set_text(shell, atom("_GTK_THEME_VARIANT"), variant, atom("UTF8_STRING"))


def _set_hints(shell: WithHints) -> None:
    app = shell.app
    icon, mask = (app.bitmap_pixmap(b) if b else 0 for b in (shell.icon_pixmap, shell.icon_mask))
    flags = Xutil.InputHint | Xutil.StateHint | Xutil.WindowGroupHint
    flags |= Xutil.IconPixmapHint * bool(icon) | Xutil.IconMaskHint * bool(mask)
    flags |= Xutil.IconPositionHint * ((shell.icon_x, shell.icon_y) != (UNSET, UNSET))
    flags |= _URGENCY_HINT * shell.urgency
    state = Xutil.IconicState if shell.iconic else _STATES[shell.initial_state]
    group = app.shells[0].window_id
    hints = [flags, shell.input, state, icon, X.NONE, shell.icon_x, shell.icon_y, mask, group]
    _set_numbers(shell, Xatom.WM_HINTS, Xatom.WM_HINTS, hints)


def set_names(shell: WithHints) -> None:
    atom = shell.app.connection.atom
    for text, encoding, old, new in (
        (shell.title, shell.title_encoding, Xatom.WM_NAME, "_NET_WM_NAME"),
        (shell.icon_name, shell.icon_name_encoding, Xatom.WM_ICON_NAME, "_NET_WM_ICON_NAME"),
    ):
        utf8, is_latin1 = text.encode(errors="replace"), max(text, default="") <= "\xff"
        if encoding == "UTF8_STRING":
            _set_text(shell, old, utf8, atom(encoding))
        elif encoding == "STRING" or (is_latin1 and not encoding):
            _set_text(shell, old, _latin1(text))
        else:
            compound = _latin1(text) if is_latin1 else _compound(text)
            _set_text(shell, old, compound, atom("COMPOUND_TEXT"))
        _set_text(shell, atom(new), utf8, atom("UTF8_STRING"))


def set_size_hints(shell: WithHints) -> None:
    asked = shell.placement
    across, down = size_rules(shell)
    aspects = (shell.min_aspect_x, shell.min_aspect_y, shell.max_aspect_x, shell.max_aspect_y)
    flags = Xutil.PMinSize | Xutil.PWinGravity
    flags |= Xutil.PBaseSize * across.has_base | Xutil.PResizeInc * across.has_step
    flags |= Xutil.PAspect * (set(aspects) != {UNSET})
    flags |= Xutil.USSize if asked.width or asked.height else Xutil.PSize
    if asked.x is not None or asked.y is not None:
        flags |= Xutil.USPosition
    elif shell.x or shell.y:
        flags |= Xutil.PPosition
    if shell.max_width or shell.max_height:
        flags |= Xutil.PMaxSize
    least_width, least_height = shell.minimum_size()
    hints = [
        *(flags, shell.x, shell.y, shell.width, shell.height),
        *(across.minimum(least_width), down.minimum(least_height), across.most, down.most),
        *(across.step, down.step, *aspects, across.base, down.base),
        _GRAVITY_NAMES.index(shell.win_gravity)
        if shell.win_gravity
        else _CORNER_GRAVITIES[asked.from_right, asked.from_bottom],
    ]
    _set_numbers(shell, Xatom.WM_NORMAL_HINTS, Xatom.WM_SIZE_HINTS, hints)


def is_maximized(shell: WithHints) -> bool:
    """Whether the window is maximized or full screen. This waits for the server."""
    connection = shell.app.connection
    connection.ask_for_atoms(("_NET_WM_STATE", *_MAXIMIZED, _FULL_SCREEN))
    found = shell.window.get_full_property(connection.atom("_NET_WM_STATE"), Xatom.ATOM)
    states = set(found.value if found else ())
    return connection.atom(_FULL_SCREEN) in states or states >= set(
        map(connection.atom, _MAXIMIZED)
    )


def answer_ping(shell: WithHints, event: Event) -> bool:
    """Say whether the message is a _NET_WM_PING. It is answered after the events in the queue."""
    connection = shell.app.connection
    is_protocol = event.client_type == connection.atom("WM_PROTOCOLS") and event.data[0] == 32
    if not is_protocol or event.data[1][0] != connection.atom("_NET_WM_PING"):
        return False
    root = connection.root
    pong = events.ClientMessage(window=root.id, client_type=event.client_type, data=event.data)
    shell.app.loop.call_later(0, lambda: root.send_event(pong, TO_WINDOW_MANAGER))
    return True


def _latin1(text: str) -> bytes:
    return text.encode("latin-1", "replace")


def _compound(text: str) -> bytes:
    """Compound Text of one UTF-8 segment, for window managers that know no _NET_WM_NAME."""
    return b"\x1b%G" + text.replace("\x1b", "?").encode(errors="replace") + b"\x1b%@"


def _argb(icon: Bitmap, mask: Bitmap | None) -> list[int]:
    """Black on white, and clear wherever a mask has no bit set."""
    mask_rows = (*mask.rows, *[0] * icon.height) if mask else (~0,) * icon.height
    pixels = [
        (_BLACK if row >> x & 1 else _WHITE) if shown >> x & 1 else _CLEAR
        for row, shown in zip(icon.rows, mask_rows, strict=False)
        for x in range(icon.width)
    ]
    return [icon.width, icon.height, *pixels]


def _set_text(shell: WithHints, name: int, text: bytes, kind: int = Xatom.STRING) -> None:
    _set_property(shell, name, kind, 8, text[:_LONGEST_TEXT])


def _set_numbers(shell: WithHints, name: int, kind: int, numbers: list[int]) -> None:
    data = array("I", [number & 0xFFFFFFFF for number in numbers]).tobytes()
    _set_property(shell, name, kind, 32, data)


def _set_property(shell: WithHints, name: int, kind: int, bits: int, data: bytes) -> None:
    request = packed.change_property(shell.window_id, name, kind, bits, data)
    shell.app.connection.send_packed(request)
