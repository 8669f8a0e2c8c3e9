"""What the shell's resources tell the window manager, beside the real libXt."""

import pytest
from Xlib import X, Xutil

from tests.oracle.xaw import SMALL

STAR = "/usr/include/X11/bitmaps/star"
SIZE_FIELDS = {
    Xutil.USPosition: (1, 2),
    Xutil.USSize: (3, 4),
    Xutil.PMaxSize: (7, 8),
    Xutil.PResizeInc: (9, 10),
    Xutil.PAspect: (11, 12, 13, 14),
    Xutil.PBaseSize: (15, 16),
    Xutil.PWinGravity: (17,),
}
HINT_FIELDS = {
    Xutil.StateHint: (2,),
    Xutil.IconPositionHint: (5, 6),
    Xutil.IconMaskHint: (),
    256: (),
}


def read(desktop, window, name):
    found = window.get_full_property(desktop.atom(name), X.AnyPropertyType)
    return found and (found.property_type, list(found.value))


def flagged(numbers, fields):
    return {
        flag: [numbers[i] for i in places] for flag, places in fields.items() if numbers[0] & flag
    }


def told(desktop, window):
    """Left out: the minimum size and the group, which we always give."""
    return (
        flagged(read(desktop, window, "WM_NORMAL_HINTS")[1], SIZE_FIELDS),
        flagged(read(desktop, window, "WM_HINTS")[1], HINT_FIELDS),
        [read(desktop, window, name) for name in ("WM_WINDOW_ROLE", "WM_NAME", "WM_ICON_NAME")],
        bool(read(desktop, window, "WM_TRANSIENT_FOR")),
    )


@pytest.mark.parametrize(
    "lines",
    [
        f"iconMask:{STAR} windowRole:foo widthInc:10 minAspectX:1 winGravity:NorthEast iconX:10",
        "baseWidth:30 baseHeight:7 widthInc:10 heightInc:20 geometry:50x20-5-9 urgency:on",
        "minWidth:400 minHeight:300 widthInc:7 geometry:20x50 maxHeight:320 transient:true",
        "baseHeight:9 geometry:500x400-0+0 winGravity:static initialState:IconicState iconY:-5",
        "minAspectX:1 minAspectY:2 maxAspectX:3 maxAspectY:1 heightInc:0 winGravity:5",
        "title:é titleEncoding:UTF8_STRING iconNameEncoding:COMPOUND_TEXT initialState:3",
        "iconic:on initialState:NormalState winGravity:up widthInc:wide",
    ],
)
def test_the_properties_are_those_of_xt(desktop, xaw_pair, lines):
    pair = xaw_pair(*SMALL, resources=[f"xmines.{line}" for line in lines.split()])
    assert told(desktop, pair.game.shell) == told(desktop, pair.twin.shell)
