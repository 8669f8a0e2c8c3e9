"""Starting popups_probe.py, with or without a window manager."""

import sys
from pathlib import Path

from Xlib import X

from tests.support import ROOT

PROBE = (sys.executable, Path(__file__).with_name("popups_probe.py"))
SHARED_LINES = f'#include "{ROOT}/app-defaults/common/dialogs"\n'
_OWN_LINES = """
XtDefaultFont: fixed
*allowShellResize: True
*left: ChainLeft
*right: ChainLeft
*top: ChainTop
*bottom: ChainTop
*resizable: True
*dialogs.fromHoriz: fruit
*button.fromHoriz: dialogs
*clock.fromHoriz: button
*clock.width: 60
*clock.resize: False
*log.fromVert: fruit
*log.width: 400
*log.height: 200
*log.resize: False
*form.baseTranslations: <Key>: Log(key)
*size.dialog.label: How large?
"""
_TWMRC = "NoGrabServer\nRandomPlacement\nNoDefaults\n" + "".join(
    f'{part}Font "fixed"\n' for part in ("Title", "Resize", "Menu", "Icon", "IconManager")
)


def start(desktop, *options, lines=(), place="+200+200", shared=SHARED_LINES):
    defaults = desktop.home / "installed"
    defaults.write_text(shared + _OWN_LINES)
    desktop.environment["XFILESEARCHPATH"] = defaults
    resources = (word for line in lines for word in ("-xrm", line))
    return desktop.start(*PROBE, "-geometry", place, *options, *resources)


def start_twm(desktop):
    (desktop.home / ".twmrc").write_text(_TWMRC)
    desktop.spawn("twm", env={"LANG": "C"})
    desktop.wait_for(
        lambda: desktop.root.get_attributes().all_event_masks & X.SubstructureRedirectMask, "twm"
    )


def is_grabbed(desktop):
    """Whether another client holds the pointer, and the keyboard."""
    modes = (X.GrabModeAsync, X.GrabModeAsync)
    pointer = desktop.root.grab_pointer(False, 0, *modes, X.NONE, X.NONE, X.CurrentTime)
    keyboard = desktop.root.grab_keyboard(False, *modes, X.CurrentTime)
    desktop.display.ungrab_pointer(X.CurrentTime)
    desktop.display.ungrab_keyboard(X.CurrentTime)
    desktop.display.sync()
    return pointer == X.AlreadyGrabbed, keyboard == X.AlreadyGrabbed


def wait_for_a_tick(game):
    before = game.look("clock")
    game.desktop.wait_for(lambda: game.look("clock") != before, "the clock")


def is_on_screen(desktop, window):
    size, screen = window.get_geometry(), desktop.root.get_geometry()
    corner, edge = desktop.root.translate_coords(window, 0, 0), size.border_width
    return (
        edge <= corner.x <= screen.width - size.width - edge
        and edge <= corner.y <= screen.height - size.height - edge
    )
