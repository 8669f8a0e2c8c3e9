"""What a start does before its window is painted, and what it leaves for after."""

import subprocess
import sys

import pytest

from tests.support.running import Running, is_viewable

# It names the modules that it has loaded, and holds the popups back until it reads a line.
HELD_BACK = """
import sys
from xpygames.apps import launch

def hold_back(frame, event, argument):
    if frame.f_code.co_name == "make_popups":
        sys.settrace(None)
        print(*sys.modules, flush=True)
        input()

sys.argv = sys.argv[1:]
sys.settrace(hold_back)
getattr(launch, sys.argv[0])()
"""
SLOW_TO_LOAD = {
    *("argparse", "dataclasses", "gettext", "json", "pathlib", "random", "subprocess"),
    *("xpygames.xaw.parts.valueactions", "xpygames.xt.sentences", "xpygames.xt.desktop.selection"),
    *("xpygames.xt.drawing.displaylist", "xpygames.xt.drawing.pixmaps", "xpygames.xt.inspect"),
    *("xpygames.xt.text.outline.font", "Xlib.display", "Xlib.keysymdef.greek", "threading"),
    *("xpygames.xaw.simplemenu", "xpygames.xaw.tip", "xpygames.xt.input.keymap"),
    *("xpygames.ui.dialogs.info", "xpygames.ui.dialogs.prompts", "xpygames.solvers.odds"),
    *("xpygames.store.formats.replays", "xpygames.store.records"),
}
STORE = {"xpygames.store.files", "sqlite3"}
RECORD = {"json", "xpygames.store.records"}
"""Only xcubes shows something stored, its record, in the first picture."""


def start_held_back(desktop, command):
    process = desktop.spawn(sys.executable, "-c", HELD_BACK, command, stdin=subprocess.PIPE)
    modules = set(process.stdout.readline().split())
    shell = desktop.wait_for(lambda: desktop.top_windows(process.pid), "a window")[0]
    desktop.wait_for(lambda: is_viewable(shell), "the window to appear")
    return process, shell, modules


def let_go(desktop, process):
    print(file=process.stdin, flush=True)
    return Running(desktop, process)


@pytest.mark.parametrize("command", ["xmines", "xsweeper", "xsupermine", "xcubes"])
def test_a_start_loads_nothing_slow(desktop, command):
    modules = start_held_back(desktop, command)[2]
    by_python = desktop.run(sys.executable, "-c", "import sys; print(*sys.modules)").stdout.split()
    assert "xpygames.xt.core" in modules
    unwanted = SLOW_TO_LOAD - RECORD if command == "xcubes" else SLOW_TO_LOAD | STORE
    assert unwanted & modules - set(by_python) == set()


def test_the_window_is_whole_before_the_popups_are_made(desktop):
    final = desktop.start("xsweeper")
    picture = final.look()
    final.finish()

    def is_whole():
        process, shell, _ = start_held_back(desktop, "xsweeper")
        early = desktop.look(shell)
        let_go(desktop, process).finish()
        return early == picture

    # On a busy machine the program may rightly give up waiting for its window.
    assert any(is_whole() for _ in range(5))


def test_a_key_that_comes_before_the_popups_finds_them(desktop):
    process, shell, _ = start_held_back(desktop, "xsweeper")
    desktop.move(shell.get_geometry().width // 2, shell.get_geometry().height // 2)
    desktop.press("F1")
    game = let_go(desktop, process)
    assert game.other_shell().shell.get_wm_class()[0] == "xsweeper_info"
    assert game.finish() == ""
