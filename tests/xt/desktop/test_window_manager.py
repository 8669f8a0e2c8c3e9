"""What xprop reads from the window, and life under twm."""

import re
import socket

import pytest
from Xlib import Xatom, Xutil

from tests.support.running import Running, is_viewable
from tests.support.xmines import KNOWN, SEEDED_OPENING, start

TWMRC = """
NoDefaults NoGrabServer RandomPlacement UsePPosition "on"
TitleFont "fixed" ResizeFont "fixed" MenuFont "fixed" IconFont "fixed" IconManagerFont "fixed"
"F9" = : window : f.delete
"""


def xprop(desktop, window):
    return desktop.run("xprop", "-notype", "-id", window.id).stdout


def test_xprop_shows_every_property(desktop):
    game = start(desktop, "-name", "field", "-title", "Мины 地雷", "-geometry", "500x600-7+9")
    shown = xprop(desktop, game.shell)
    for line in (
        'WM_CLASS = "field", "XMines"',
        '_NET_WM_NAME = "Мины 地雷"',
        '\nWM_NAME = "Мины 地雷"',
        '\nWM_ICON_NAME = "field"',
        'WM_COMMAND = { "xmines", "-name", "field", "-title", ',
        f'WM_CLIENT_MACHINE = "{socket.gethostname()}"',
        f"_NET_WM_PID = {game.process.pid}\n",
        "WM_DELETE_WINDOW, _NET_WM_PING",
        "Client accepts input or input focus: True",
        "Initial state is Normal State",
        "bitmap id # to use for icon",
        "Icon (32 x 32)",
        "user specified size: 500 by 600",
        "user specified location: 1091, 9",
        "program specified minimum size",
        "window gravity: NorthEast",
    ):
        assert line in re.sub(r'\{ "[^"]*/', '{ "', shown)
    assert "WM_TRANSIENT_FOR" not in shown
    game.click("info")
    dialog = xprop(desktop, game.other_shell().shell)
    assert re.search(rf"WM_TRANSIENT_FOR.* {game.shell.id:#x}\n", dialog)
    assert '\nWM_NAME = "xmines: info"' in dialog


def test_a_latin_title_is_a_plain_string(desktop):
    game = start(desktop, *KNOWN, "-title", "Démineur")
    shown = desktop.run("xprop", "-id", game.shell.id, "WM_NAME").stdout
    assert shown == 'WM_NAME(STRING) = "Démineur"\n'


@pytest.fixture
def twm(private_desktop):
    desktop = private_desktop(screen="1000x800x24")
    (desktop.home / "twmrc").write_text(TWMRC)
    desktop.spawn("twm", "-f", "twmrc", env={"LANG": "C"})
    # Its icon manager's window is there once it has taken charge.
    desktop.wait_for(lambda: desktop.root.query_tree().children, "twm")
    return desktop


def state(window):
    found = window.get_wm_state()
    return found and found.state


def test_the_info_window_and_the_close_request(twm):
    game = start(twm, *KNOWN)
    assert game.shell.query_tree().parent != twm.root
    for _ in range(2):
        game.click("info")
        info = game.other_shell()
        assert info.shell.get_wm_transient_for() == game.shell
        assert info.text("version").startswith("XMines")
        info.point("text")
        twm.press("F9")
        twm.wait_for(lambda info=info: state(info.shell) == Xutil.WithdrawnState, "it to close")
        assert not is_viewable(info.shell)
    game.click((1, 1))
    assert game.counters[0] == 1
    twm.press("F9")
    assert game.wait() == (0, "")


def test_iconic(twm):
    process = twm.spawn("xmines", *KNOWN, "-iconic")
    shell = twm.wait_for(lambda: twm.top_windows(process.pid), "a window")[0]
    twm.wait_for(lambda: state(shell) == Xutil.IconicState, "the iconic state")
    assert not is_viewable(shell)
    shell.map()
    game = Running(twm, process)
    assert game.text("message") == SEEDED_OPENING
    game.click("info")
    assert state(game.other_shell().shell) == Xutil.NormalState


def test_negative_offsets_put_the_frame_in_the_corner(twm):
    game = start(twm, *KNOWN, "-geometry", "-0-0")
    frame = game.shell.query_tree().parent.get_geometry()
    borders = 2 * frame.border_width
    assert (frame.x + frame.width + borders, frame.y + frame.height + borders) == (1000, 800)


def test_the_minimum_size_lies_on_the_steps_of_the_geometry(desktop):
    game = start(desktop, *KNOWN, "-xrm", "*widthInc: 50", "-geometry", "10x400")
    assert game.size() == (500, 400)
    assert game.shell.get_wm_normal_hints().min_width == 450


def test_the_mask_makes_the_task_bars_icon_clear(desktop):
    for name, bits in (("icon", "0x01, 0x03"), ("mask", "0x03, 0x02")):
        (desktop.home / name).write_text(f"#define i_width 2\n#define i_height 2\n{{{bits}}}")
    game = start(desktop, *KNOWN, "-xrm", "*iconPixmap: ./icon", "-xrm", "*iconMask: ./mask")
    icon = game.shell.get_full_property(desktop.atom("_NET_WM_ICON"), Xatom.CARDINAL).value
    assert list(icon) == [2, 2, 0xFF000000, 0xFFFFFFFF, 0, 0xFF000000]


def test_a_dialog_can_be_made_a_window_of_its_own(desktop):
    game = start(desktop, *KNOWN, "-xrm", "xmines_info.transient: false")
    game.click("info")
    assert game.other_shell().shell.get_wm_transient_for() is None
