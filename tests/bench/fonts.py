"""Outline fonts: first paint and memory, beside core fonts and sgt-mines."""

import shutil

from tests.bench.measure import compare_starts

CORE, COLD = "xsweeper, core font", "xsweeper, outline font, no cache"
# Of the size of the core font, so that the windows are equal.
OUTLINE = ["xsweeper", "-fa", "monospace:pixelsize=10"]
COMMANDS = {
    CORE: ["xsweeper"],
    COLD: OUTLINE,
    "xsweeper, outline font, warm cache": OUTLINE,
    "sgt-mines": ["/usr/games/sgt-mines", "30x16n99"],
}
AT_144_DPI = {
    "at 144 dpi, core font": ["xsweeper", "-magnify", 1.5, "-fn", "9x18"],
    "at 144 dpi, default font, warm cache": ["xsweeper", "-magnify", 1.5],
}


def run(desktop):
    def prepare(name):
        if name == COLD:
            shutil.rmtree(desktop.home / ".cache/xpygames", ignore_errors=True)

    compare_starts(desktop, COMMANDS, prepare)
    compare_starts(desktop, AT_144_DPI)
