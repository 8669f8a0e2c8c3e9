"""What a shell tells the window manager, by the ICCCM and the EWMH."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING

from Xlib import X, Xatom, Xutil
from Xlib.protocol import event as events

from xpygames.xt.bitmap import Bitmap
from xpygames.xt.core import LARGEST_SIZE
from xpygames.xt.events import Event
from xpygames.xt.transport import host_name

if TYPE_CHECKING:
    from xpygames.xt.shell import WMShell

ATOMS = (
    *("UTF8_STRING", "WM_PROTOCOLS", "WM_DELETE_WINDOW", "WM_CLIENT_LEADER"),
    *("_NET_WM_NAME", "_NET_WM_ICON_NAME", "_NET_WM_ICON", "_NET_WM_PID", "_NET_WM_PING"),
)
TO_WINDOW_MANAGER = X.SubstructureNotifyMask | X.SubstructureRedirectMask

_GRAVITIES = {
    (False, False): X.NorthWestGravity,
    (True, False): X.NorthEastGravity,
    (False, True): X.SouthWestGravity,
    (True, True): X.SouthEastGravity,
}
_MAXIMIZED = ("_NET_WM_STATE_MAXIMIZED_HORZ", "_NET_WM_STATE_MAXIMIZED_VERT")
_FULL_SCREEN = "_NET_WM_STATE_FULLSCREEN"
_LONGEST_TEXT = 1 << 15
_LARGEST_ICON = 128
_ARGB_OF_BIT = {"1": 0xFF000000, "0": 0xFFFFFFFF}


def announce(shell: WMShell) -> None:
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
    if shell.transient_for:
        _set_numbers(shell, Xatom.WM_TRANSIENT_FOR, Xatom.WINDOW, [shell.transient_for.window_id])
    flags = Xutil.InputHint | Xutil.StateHint | Xutil.WindowGroupHint
    state = Xutil.IconicState if shell.iconic else Xutil.NormalState
    pixmap = 0
    if shell.icon_pixmap:
        flags |= Xutil.IconPixmapHint
        pixmap = app.bitmap_pixmap(shell.icon_pixmap)
        if max(shell.icon_pixmap.width, shell.icon_pixmap.height) <= _LARGEST_ICON:
            _set_numbers(shell, atom("_NET_WM_ICON"), Xatom.CARDINAL, _argb(shell.icon_pixmap))
    hints = [flags, shell.input, state, pixmap, 0, 0, 0, 0, leader.window_id]
    _set_numbers(shell, Xatom.WM_HINTS, Xatom.WM_HINTS, hints)


def set_names(shell: WMShell) -> None:
    atom = shell.app.connection.atom
    for text, old, new in (
        (shell.title, Xatom.WM_NAME, "_NET_WM_NAME"),
        (shell.icon_name, Xatom.WM_ICON_NAME, "_NET_WM_ICON_NAME"),
    ):
        if max(text, default="") <= "\xff":
            _set_text(shell, old, _latin1(text))
        else:
            _set_text(shell, old, _compound(text), atom("COMPOUND_TEXT"))
        _set_text(shell, atom(new), text.encode(errors="replace"), atom("UTF8_STRING"))


def set_size_hints(shell: WMShell) -> None:
    asked = shell.placement
    flags = Xutil.PMinSize | Xutil.PWinGravity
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
        *(max(least_width, shell.min_width), max(least_height, shell.min_height)),
        *(shell.max_width or LARGEST_SIZE, shell.max_height or LARGEST_SIZE),
        *[0] * 8,
        _GRAVITIES[asked.from_right, asked.from_bottom],
    ]
    _set_numbers(shell, Xatom.WM_NORMAL_HINTS, Xatom.WM_SIZE_HINTS, hints)


def is_maximized(shell: WMShell) -> bool:
    """Whether the window is maximized or full screen. This waits for the server."""
    connection = shell.app.connection
    connection.ask_for_atoms(("_NET_WM_STATE", *_MAXIMIZED, _FULL_SCREEN))
    found = shell.window.get_full_property(connection.atom("_NET_WM_STATE"), Xatom.ATOM)
    states = set(found.value if found else ())
    return connection.atom(_FULL_SCREEN) in states or states >= set(
        map(connection.atom, _MAXIMIZED)
    )


def answer_ping(shell: WMShell, event: Event) -> bool:
    """If the message is a _NET_WM_PING, answer it once all before it is handled, and say so."""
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


def _argb(icon: Bitmap) -> list[int]:
    bits = "".join(f"{row:0{icon.width}b}"[::-1][: icon.width] for row in icon.rows)
    return [icon.width, icon.height, *map(_ARGB_OF_BIT.__getitem__, bits)]


def _set_text(shell: WMShell, name: int, text: bytes, kind: int = Xatom.STRING) -> None:
    shell.window.change_property(name, kind, 8, text[:_LONGEST_TEXT])


def _set_numbers(shell: WMShell, name: int, kind: int, numbers: list[int]) -> None:
    shell.window.change_property(name, kind, 32, [number & 0xFFFFFFFF for number in numbers])
