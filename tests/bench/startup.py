"""xmines: start to first paint, beside bare python-xlib, and 40,000 cells beside C and Xaw."""

import subprocess
import sys

from tests.bench.measure import (
    first_paints,
    report,
)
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
    bare = "python-xlib, an empty window"
    large = "xmines -rows 200 -columns 200 -cellsize 4"
    commands = {
        bare: [sys.executable, "-c", EMPTY_WINDOW],
        "xmines": ["xmines"],
        large: large.split(),
    }
    times = first_paints(desktop, commands, rounds=11)
    for name, milliseconds in times.items():
        report(name, f"{milliseconds:.0f} ms", f"{milliseconds / times[bare]:.2f} x")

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
