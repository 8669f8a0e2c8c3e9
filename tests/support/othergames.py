"""Other people's minesweepers, run so that they can change no score file."""

from contextlib import suppress
from itertools import product
from pathlib import Path
from typing import NamedTuple

from Xlib import X, error

from tests.support.running import Running

WHITE, RED = (255, 255, 255), (255, 0, 0)
GAMES = Path("/usr/games")
XBOMB_SCORES = Path("/var/games/xbomb")
# No bus, no settings daemon and no accessibility bridge: these would outlive the test.
ALONE = {
    "NO_AT_BRIDGE": "1",
    "GSETTINGS_BACKEND": "memory",
    "DBUS_SESSION_BUS_ADDRESS": "disabled:",
}


class Level(NamedTuple):
    program: str
    options: str
    columns: int
    rows: int
    mines: int


def _sgt(columns, rows, mines):
    return Level("sgt-mines", f"{columns}x{rows}n{mines}", columns, rows, mines)


def _xdemineur(columns, rows, mines):
    return Level("xdemineur", f"-geometry {columns}x{rows} -m {mines}", columns, rows, mines)


LEVELS = {
    "sgt-mines": [
        *(_sgt(9, 9, 10), _sgt(9, 9, 35), _sgt(16, 16, 40)),
        *(_sgt(16, 16, 99), _sgt(30, 16, 99), _sgt(30, 16, 170)),
    ],
    "xbomb": [
        Level("xbomb", "-square -1", 8, 8, 10),
        Level("xbomb", "-square -2", 16, 16, 40),
        Level("xbomb", "-square -3", 30, 16, 99),
    ],
    "xdemineur": [_xdemineur(12, 9, 12), _xdemineur(16, 16, 40), _xdemineur(30, 16, 100)],
    "xsupermine": [
        Level("xsupermine", "-scenario easy", 9, 9, 10),
        Level("xsupermine", "-scenario super", 16, 16, 40),
    ],
}
NOTICE = "Playing another program, which may count this game in its high scores.\n"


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
        path = program
        if program in ("xbomb", "sgt-mines", "xdemineur"):
            path = private_xbomb(desktop.home) if program == "xbomb" else GAMES / program
        desktop.display.sync()
        while desktop.display.pending_events():
            desktop.display.next_event()
        self.process = desktop.spawn(path, *options, env=ALONE | (env or {}))
        event = desktop.wait_for_event(lambda event: event.type == X.MapNotify, self.process)
        self.shell = event.window
        self.option = ("-window", self.shell.id)
        self.shell.configure(x=place[0], y=place[1])
        desktop.wait_for(lambda: len(set(self.pixels()[::4])) > 1, "the first paint")
        self.wait_for_rest()

    def pixels(self):
        return self.desktop.wait_for(self._try_for_pixels, "a window that is all on the screen")

    def _try_for_pixels(self):
        with suppress(error.BadMatch):  # it has just shrunk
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


class Refereed(OtherGame):
    """A game whose state we tell by what we know of its pixels, which the bot does not know."""

    def __init__(self, desktop, level, *options, **how):
        super().__init__(desktop, level.program, *level.options.split(), *options, **how)
        self.level = level
        size = self.shell.get_geometry()
        self._width = size.width
        self._left, self._top, self._pitch = {
            "sgt-mines": (30, size.height - 67 - 20 * level.rows, 20),
            "xbomb": (5, 28, (size.width - 10) // level.columns),
            "xdemineur": (16, 81, 21),
            "xsupermine": (5, size.height - 5 - 26 * level.rows, 26),
        }[level.program]

    def centre(self, row, column):
        """On the screen."""
        corner, half = self.desktop.root.translate_coords(self.shell, 0, 0), self._pitch // 2
        x, y = self._left + column * self._pitch + half, self._top + row * self._pitch + half
        return corner.x + x, corner.y + y

    def click(self, row, column, button="Button1"):
        before = self.covered(), self._field()
        self.desktop.move(*self.centre(row, column))
        self.desktop.press(button)
        self.desktop.wait_for(lambda: (self.covered(), self._field()) != before, "the click")
        self.wait_for_rest()

    def _field(self):
        start, length = 4 * self._width * self._top, 4 * self._width * self._pitch
        return self.pixels()[start : start + length * self.level.rows]

    def _probes(self):
        """For each cell, a few pixels of its top left corner, as RGB."""
        data, pitch = self._field(), self._pitch
        for row, column in product(range(self.level.rows), range(self.level.columns)):
            x, y = self._left + column * pitch, row * pitch
            spots = ((x + 4, y + 1), (x + 4, y + 3), (x + 5, y + 3), (x + 1, y + 1))
            starts = (4 * (down * self._width + across) for across, down in spots)
            yield (row, column), [tuple(data[at : at + 3][::-1]) for at in starts]

    def covered(self):
        """The cells that are not open, flagged or not."""
        if self.level.program in ("sgt-mines", "xdemineur"):
            return {cell for cell, probes in self._probes() if probes[0] == WHITE}
        return {cell for cell, probes in self._probes() if probes[1:3] != [WHITE, WHITE]}

    def wait_for_outcome(self):
        """sgt-mines flashes when it ends, and its cells then look covered."""
        return self.desktop.wait_for(lambda: self.outcome, "the end of the game")

    @property
    def outcome(self):
        """won, lost or None."""
        if self.level.program == "xsupermine":
            status = Running(self.desktop, self.process, self.shell).value("message", "label")
            return "won" if "You won" in status else None if "Attempts" in status else "lost"
        if any(RED in (probes[0], probes[3]) for _, probes in self._probes()):
            return "lost"
        return "won" if len(self.covered()) == self.level.mines else None
