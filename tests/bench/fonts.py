"""Outline fonts: first paint and memory, beside core fonts and sgt-mines."""

import shutil

from tests.bench.measure import end, launch, paired_ratio, report, resident_megabytes, with_error

ROUNDS = 41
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
    compare(desktop, COMMANDS)
    compare(desktop, AT_144_DPI)


def compare(desktop, commands):
    """The commands take turns, and each is measured against the first."""
    times = {name: [] for name in commands}
    memory = {}
    for _ in range(1 + ROUNDS):
        for name, command in commands.items():
            if name == COLD:
                shutil.rmtree(desktop.home / ".cache/xpygames", ignore_errors=True)
            process, window, milliseconds = launch(desktop, command)
            times[name].append(milliseconds)
            memory[name] = resident_megabytes(process)
            end(desktop, process, window)
    _, *first = next(iter(times.values()))  # the first round only fills the caches
    for name, (_, *each) in times.items():
        report(
            name, f"{with_error(each)} ms", f"{paired_ratio(each, first)}  {memory[name]:.1f} MB"
        )
