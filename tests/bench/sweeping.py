"""xsweeper: floods."""

import statistics
import time

from tests.bench.measure import report
from tests.support.xsweeper import start
from xpygames.rules.chance import Chance
from xpygames.rules.grid import Grid
from xpygames.rules.sweep import Level, Rules, Sweep


def flood_in_rules(rows, columns, mines):
    """The deal and the flood of a first click."""
    times = []
    for seed in range(7):
        game = Sweep(Level(Grid(rows, columns), mines), Rules("opening"), Chance(seed))
        began = time.perf_counter()
        game.open(0)
        times.append(time.perf_counter() - began)
    return statistics.median(times) * 1000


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


def run(desktop):
    small, large = flood_in_rules(80, 70, 10), flood_in_rules(250, 224, 100)
    report("flood of 70x80 with 10 mines, in the rules", f"{small:.2f} ms")
    report("ten times the cells and mines", f"{large:.2f} ms", f"{large / small:.1f} x")
    small, large = flood_on_screen(desktop, 70, 80), flood_on_screen(desktop, 250, 224)
    report("flood of 70x80 with 10 mines, on the screen", f"{small:.0f} ms")
    report("ten times the cells", f"{large:.0f} ms", f"{large / small:.1f} x")
