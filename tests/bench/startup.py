"""xmines: start to first paint, and an idle game."""

import sys
import time

from tests.bench.measure import (
    cpu_nanoseconds,
    end,
    first_paints,
    launch,
    report,
    resident_megabytes,
)

EMPTY_WINDOW = """
from Xlib.display import Display
display = Display()
screen = display.screen()
screen.root.create_window(0, 0, 426, 518, 0, 0, background_pixel=screen.white_pixel).map()
while True:
    display.next_event()
"""
IDLE_SECONDS = 3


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
    process, window, _ = launch(desktop, ["xmines"])
    before = cpu_nanoseconds(process)
    time.sleep(IDLE_SECONDS)
    used = (cpu_nanoseconds(process) - before) / 1e6
    report(f"xmines, CPU time in {IDLE_SECONDS} idle seconds", f"{used:.3f} ms")
    report("xmines, resident memory", f"{resident_megabytes(process):.1f} MB")
    end(desktop, process, window)
