"""Under weston's Xwayland. Weston draws in a window on a server of the test's own."""

import re
import shutil
import subprocess

import pytest

WESTON = ("weston", "--backend=x11-backend.so", "--use-pixman", "--xwayland")


@pytest.mark.skipif(not all(map(shutil.which, ("weston", "Xwayland"))), reason="it needs weston")
def test_a_menu_that_a_key_opens_is_drawn(private_desktop):
    desktop = private_desktop()
    home, log = desktop.home, desktop.home / "log"
    log.touch()
    # Nothing else may make weston repaint: no clock, and no fading.
    (home / "ini").write_text("[shell]\npanel-position=none\nstartup-animation=none\n")
    command = [*WESTON, f"--config={home}/ini", f"--log={log}", "--width=900", "--height=800"]
    environment = desktop.environment | {"XDG_RUNTIME_DIR": home}
    desktop.move(1, 1)
    weston = subprocess.Popen(command, env=environment, stderr=subprocess.DEVNULL)

    def pixels_of(color):
        return desktop.root.get_image(0, 0, 900, 800, 2, 0xFFFFFF).data.count(color)

    try:
        inner = desktop.wait_for(lambda: re.search(r"on display (:\d+)", log.read_text()))[1]
        lines = ("*message.background: #fefe01", "*SimpleMenu.background: #fe01fe")
        options = (word for line in lines for word in ("-xrm", line))
        desktop.spawn("xmines", "-level", "beginner", *options, env={"DISPLAY": inner})
        desktop.wait_for(lambda: pixels_of(b"\x01\xfe\xfe") > 500, "the game")
        desktop.press("F10")
        desktop.wait_for(lambda: pixels_of(b"\xfe\x01\xfe") > 5000, "the menu")
    finally:
        weston.terminate()  # a kill would leave its socket and lock behind
        weston.wait()
