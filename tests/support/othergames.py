"""Other people's minesweepers, run so that they can change no score file."""

import shutil
from pathlib import Path

from Xlib import X

GAMES = Path("/usr/games")
XBOMB_SCORES = Path("/var/games/xbomb")
# No bus, no settings daemon and no accessibility bridge: these would outlive the test.
ALONE = {
    "NO_AT_BRIDGE": "1",
    "GSETTINGS_BACKEND": "memory",
    "DBUS_SESSION_BUS_ADDRESS": "disabled:",
}


def private_xbomb(home):
    """xbomb is setgid and writes to /var/games. This copy is not, and writes to its own folder."""
    copy, folder = home / "xbomb", f"{XBOMB_SCORES}/".encode()
    if not copy.exists():
        program = (GAMES / "xbomb").read_bytes()
        assert folder in program
        copy.write_bytes(program.replace(folder, b".".ljust(len(folder), b"/")))
        copy.chmod(0o700)
        (home / "xbomb4.hi").touch()
    return copy


def system_scores():
    return {path: path.read_bytes() for path in XBOMB_SCORES.iterdir()}


class OtherGame:
    """A running program, whose window is painted and has come to rest."""

    def __init__(self, desktop, program, *options, place=(40, 40), env=None):
        self.desktop = desktop
        path = private_xbomb(desktop.home) if program == "xbomb" else GAMES / program
        path = program if program == "xsupermine" else shutil.which(path)
        assert path, f"{program} is not installed"
        desktop.display.sync()
        while desktop.display.pending_events():
            desktop.display.next_event()
        self.process = desktop.spawn(path, *options, env=ALONE | (env or {}))
        event = desktop.wait_for_event(lambda event: event.type == X.MapNotify, self.process)
        self.shell = event.window
        self.shell.configure(x=place[0], y=place[1])
        desktop.wait_for(lambda: len(set(self.pixels()[::4])) > 1, "the first paint")
        self.wait_for_rest()

    def pixels(self):
        size = self.shell.get_geometry()
        return self.shell.get_image(0, 0, size.width, size.height, X.ZPixmap, 0xFFFFFF).data

    def wait_for_rest(self, glances=12):
        seen = []

        def is_at_rest():
            seen[:] = [*seen[1 - glances :], self.pixels()]
            return seen.count(seen[-1]) == glances

        self.desktop.wait_for(is_at_rest, "the picture to rest")

    def finish(self):
        self.process.kill()
        self.process.wait()
        self.desktop.wait_for_event(
            lambda event: event.type == X.DestroyNotify and event.window == self.shell
        )
