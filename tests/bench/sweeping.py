"""xsweeper: floods, and from the release of a button to changed pixels."""

import statistics
import time

from Xlib import X
from Xlib.ext import xtest

from tests.bench.measure import end, launch, report
from tests.support.xsweeper import start
from xpygames.rules.chance import Chance
from xpygames.rules.grid import Grid
from xpygames.rules.sweep import Level, Rules, Sweep

XBOMB = ["/usr/games/xbomb", "-3", "-square", "-geometry", "610x376"]


def flood_in_rules(rows, columns, mines):
    """The deal and the flood of a first click."""
    times = []
    for seed in range(7):
        game = Sweep(Level(Grid(rows, columns), mines), Rules("opening"), Chance(seed))
        began = time.perf_counter()
        game.open(0)
        times.append(time.perf_counter() - began)
    return statistics.median(times) * 1000


def pixels(desktop, x, y):
    return desktop.root.get_image(x - 12, y - 12, 24, 24, X.ZPixmap, 0xFFFFFFFF).data


def click_to_pixels(desktop, point, opens_on_press):
    """Milliseconds from the event that opens a cell until its pixels change."""
    desktop.move(*point)
    if not opens_on_press:
        desktop.button(1, True)
    time.sleep(0.02)  # until what that draws is drawn
    before, began = pixels(desktop, *point), time.perf_counter()
    xtest.fake_input(desktop.display, X.ButtonPress if opens_on_press else X.ButtonRelease, 1)
    while pixels(desktop, *point) == before:
        assert time.perf_counter() - began < 5, "the cell did not change"
    milliseconds = (time.perf_counter() - began) * 1000
    desktop.button(1, False)
    return milliseconds


def middle(box):
    return box[0] + box[2] // 2, box[1] + box[3] // 2


def flood_on_screen(desktop, rows, columns):
    """Until the program answers a ping that is sent right after the release."""
    size = ("-rows", rows, "-columns", columns, "-mines", 10, "-cellsize", 16 if rows < 100 else 4)
    game = start(desktop, *size, "-firstclick", "opening", "-seed", 1)
    origin, restart = middle(game.box((0, 0))), middle(game.box("restart"))
    times = []
    for _ in range(7):
        desktop.move(*origin)
        desktop.button(1, True)
        game.settle()
        began = time.perf_counter()
        desktop.button(1, False)
        game.settle()
        times.append(time.perf_counter() - began)
        desktop.move(*restart)
        game.press("Button1")
    game.finish()
    return statistics.median(times) * 1000


def first_clicks(desktop, point, restart, opens_on_press=False):
    """The first click is the slowest: it also deals, and often floods."""
    times = []
    for _ in range(41):
        times.append(click_to_pixels(desktop, point, opens_on_press))
        desktop.move(*restart)
        desktop.press("Button1")
        time.sleep(0.05)
    return statistics.median(times)


def run(desktop):
    small, large = flood_in_rules(80, 70, 10), flood_in_rules(250, 224, 100)
    report("flood of 70x80 with 10 mines, in the rules", f"{small:.2f} ms")
    report("ten times the cells and mines", f"{large:.2f} ms", f"{large / small:.1f} x")
    small, large = flood_on_screen(desktop, 70, 80), flood_on_screen(desktop, 250, 224)
    report("flood of 70x80 with 10 mines, on the screen", f"{small:.0f} ms")
    report("ten times the cells", f"{large:.0f} ms", f"{large / small:.1f} x")

    process, window, _ = launch(desktop, XBOMB)
    size = window.get_geometry()
    peer = first_clicks(desktop, (size.width // 2 + 8, size.height // 2 + 8), (30, 12), True)
    end(desktop, process, window)
    report("xbomb, expert: press (on which it opens) to changed pixels", f"{peer:.2f} ms")
    game = start(desktop)
    ours = first_clicks(desktop, middle(game.box((8, 15))), middle(game.box("restart")))
    report("xsweeper, expert: release to changed pixels", f"{ours:.2f} ms", f"{ours / peer:.1f} x")
