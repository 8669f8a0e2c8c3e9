"""Our games beside Debian's, at expert level and on a 4x4x1 box."""

import statistics
import time
from typing import NamedTuple

from Xlib import XK, X

from tests.bench import measure
from tests.bench.measure import end, first_paints, launch, time_to_change
from tests.bench.slowlink import SlowLink

ROUND_TRIP_SECONDS = 0.05
IDLE_SECONDS = 2
TRIES = 21


class Game(NamedTuple):
    command: str
    large: str
    """The command for a field of 60x50, or a box of 8x8x8."""
    move: str
    """On which edge of button 1 a cell opens: press or release. Empty for a puzzle of bricks."""
    restart: str | tuple[float, int]
    """A key, or a point to click: its share of the width, and its y."""


GAMES = {
    "xsweeper": Game("xsweeper", "xsweeper -columns 60 -rows 50 -cellsize 18", "release", "F2"),
    "xbomb": Game("/usr/games/xbomb -3 -square -geometry 610x376", "", "press", (0.05, 12)),
    "xdemineur": Game(
        "/usr/games/xdemineur", "/usr/games/xdemineur -geometry 60x50 -m 600", "release", (0.5, 38)
    ),
    "sgt-mines": Game(
        "/usr/games/sgt-mines 30x16n99", "/usr/games/sgt-mines 60x50n600", "release", "n"
    ),
    "xcubes": Game(
        "xcubes -sizex 4 -sizey 4 -sizez 1", "xcubes -sizex 8 -sizey 8 -sizez 8", "", "r"
    ),
    "Debian's xcubes": Game(
        "/usr/games/xcubes -sizex 4 -sizey 4 -sizez 1",
        "/usr/games/xcubes -sizex 8 -sizey 8 -sizez 8",
        "",
        "z",
    ),
}
COLUMNS = ("first paint", "large field", "slow link", "move", "restart", "memory", "idle CPU")
UNITS = ("ms", "ms", "ms", "ms", "ms", "MB", "ms")


def time_key(desktop, box, name):
    code = desktop.display.keysym_to_keycode(XK.string_to_keysym(name))
    milliseconds = time_to_change(desktop, box, X.KeyPress, code)
    desktop.key(code, False)
    return milliseconds


def time_click(desktop, box, point, edge):
    desktop.move(*point)
    if edge == "release":
        desktop.button(1, True)
    kind = X.ButtonPress if edge == "press" else X.ButtonRelease
    milliseconds = time_to_change(desktop, box, kind, 1)
    desktop.button(1, False)
    return milliseconds


def median_of_answered(times):
    """Now and then xdemineur shows nothing for a click. Those tries are left out."""
    answered = [each for each in times if each is not None]
    return statistics.median(answered) if len(answered) > len(times) // 2 else None


def time_play(desktop, window, game):
    """The medians of a first move, which is the slowest, and of the restart after it."""
    size = window.get_geometry()
    middle = (size.width // 2 + 7, size.height // 2 + 30)
    near = (middle[0] - 26, middle[1] - 26, 52, 52)
    whole = (0, 80, size.width, size.height - 80)
    moves, restarts = [], []
    desktop.move(*middle)
    desktop.display.set_input_focus(window, X.RevertToPointerRoot, X.CurrentTime)
    for _ in range(TRIES):
        if game.move:
            moves.append(time_click(desktop, near, middle, game.move))
        if isinstance(game.restart, str):
            restarts.append(time_key(desktop, near if game.move else whole, game.restart))
        else:
            point = (int(game.restart[0] * size.width), game.restart[1])
            restarts.append(time_click(desktop, near, point, "release"))
        if not game.move:
            desktop.press("Right")  # so that a brick can go left, wherever the space was
            time.sleep(0.5)
            moves.append(time_key(desktop, whole, "Left"))
            time.sleep(0.5)
    return median_of_answered(moves), median_of_answered(restarts)


def run(desktop):
    desktop.environment["NO_AT_BRIDGE"] = "1"  # or GTK would look for a bus that is not here
    del desktop.environment["XFILESEARCHPATH"]  # the peers need their app-defaults
    commands = {name: game.command.split() for name, game in GAMES.items()}
    larger = {name: game.large.split() for name, game in GAMES.items() if game.large}
    starts = first_paints(desktop, commands, 11)
    large = first_paints(desktop, larger, 5)
    slow = first_paints(desktop, commands, 1, link=SlowLink(desktop.name, ROUND_TRIP_SECONDS))
    print(" " * 18 + "".join(f"{column:>13}" for column in COLUMNS))
    for name, game in GAMES.items():
        process, window, _ = launch(desktop, commands[name])
        time.sleep(1)
        before = measure.cpu_nanoseconds(process)
        time.sleep(IDLE_SECONDS)
        idle = (measure.cpu_nanoseconds(process) - before) / 1e6
        play = time_play(desktop, window, game)
        figures = (
            starts[name],
            large.get(name),
            slow[name],
            *play,
            measure.resident_megabytes(process),
            idle,
        )
        end(desktop, process, window)
        cells = (
            "-" if n is None else f"{n:.{int(n < 30)}f} {unit}"
            for n, unit in zip(figures, UNITS, strict=True)
        )
        print(f"  {name:<16}" + "".join(f"{cell:>13}" for cell in cells), flush=True)
