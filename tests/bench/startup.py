"""Starts beside bare python-xlib and GTK games, and 40,000 cells beside C and Xaw."""

import subprocess
import sys

from tests.bench.measure import compare_starts, first_paints, report
from tests.oracle.xaw import DEFAULTS, build_twin

EMPTY_WINDOW = """
from Xlib.display import Display
display = Display()
screen = display.screen()
screen.root.create_window(0, 0, 426, 518, 0, 0, background_pixel=screen.white_pixel).map()
while True:
    display.next_event()
"""


def run(desktop):
    desktop.environment["NO_AT_BRIDGE"] = "1"  # or GTK would look for a bus that is not here
    large = "xmines -rows 200 -columns 200 -cellsize 4"
    commands = {
        "python-xlib, an empty window": [sys.executable, "-c", EMPTY_WINDOW],
        **{name: [name] for name in ("xmines", "xsweeper", "xsupermine", "xcubes")},
        "sgt-mines": ["/usr/games/sgt-mines", "30x16n99"],
        "gnome-mines": ["/usr/games/gnome-mines", "--big"],
    }
    compare_starts(desktop, commands, rounds=21)

    twin = build_twin(desktop.home)
    (desktop.home / "defaults").write_text(DEFAULTS)
    # Less the time for the smallest field, what is left is the time for the cells.
    sizes = {"small": ["-rows", 3, "-columns", 3], "large": large.split()[1:]}
    commands = {
        (name, size): [name, *words] for name in (twin, "xmines") for size, words in sizes.items()
    }
    environment = {"XFILESEARCHPATH": desktop.home / "defaults"}
    times = first_paints(desktop, commands, rounds=3, env=environment, stdin=subprocess.PIPE)
    theirs, ours = (times[name, "large"] - times[name, "small"] for name in (twin, "xmines"))
    report("40,000 cells, C and Xaw", f"{theirs:.0f} ms")
    report("40,000 cells, xmines", f"{ours:.0f} ms", f"{ours / theirs:.2f} x")
