"""Measuring any X program from outside."""

import math
import statistics
import time
from pathlib import Path

from Xlib import X
from Xlib.ext import xtest

STILL_SECONDS = 0.25


def pixels(desktop, box):
    screen = desktop.display.screen()
    x, y, width, height = box
    size = (min(width, screen.width_in_pixels - x), min(height, screen.height_in_pixels - y))
    return desktop.root.get_image(x, y, *size, X.ZPixmap, 0xFFFFFFFF).data


def time_to_change(desktop, box, event_type, detail):
    """Milliseconds from an input event until the screen changes within `box`, or None."""
    time.sleep(0.03)  # until what came before is drawn
    before, began = pixels(desktop, box), time.perf_counter()
    xtest.fake_input(desktop.display, event_type, detail)
    while pixels(desktop, box) == before:
        if time.perf_counter() - began > 0.5:
            return None
    return (time.perf_counter() - began) * 1000


def launch(desktop, command, link=None, **options):
    """Start a program. Returns the process, its window, and the milliseconds to its first paint.

    That is when the window first shows the picture which it then keeps. With no window manager,
    it opens in the top left corner.
    """
    still = STILL_SECONDS * (4 if link else 1)
    if link:
        options["env"] = options.get("env", {}) | {"DISPLAY": link.name}
    desktop.display.sync()
    while desktop.display.pending_events():
        desktop.display.next_event()
    start = time.perf_counter()
    process = desktop.spawn(*command, **options)
    window = desktop.wait_for_event(lambda event: event.type == X.MapNotify, process).window
    picture, changed = None, start
    while picture is None or time.perf_counter() - changed < still:
        size = window.get_geometry()
        data = pixels(desktop, (0, 0, size.width, size.height))
        if data != picture:
            picture, changed = data, time.perf_counter()
    return process, window, (changed - start) * 1000


def end(desktop, process, window):
    process.kill()
    process.wait()
    desktop.wait_for_event(lambda event: event.type == X.DestroyNotify and event.window == window)


def first_paints(desktop, commands, rounds, **options):
    """The median for each named command. They take turns, so that load hits all alike."""
    times = {name: [] for name in commands}
    for _ in range(rounds):
        for name, command in commands.items():
            process, window, milliseconds = launch(desktop, command, **options)
            times[name].append(milliseconds)
            end(desktop, process, window)
    return {name: statistics.median(each) for name, each in times.items()}


def compare_starts(desktop, commands, prepare=lambda name: None, rounds=41):
    """Print first paints and memory. The commands take turns, and the ratios are to the first."""
    times = {name: [] for name in commands}
    memory = {}
    for _ in range(1 + rounds):
        for name, command in commands.items():
            prepare(name)
            process, window, milliseconds = launch(desktop, command)
            times[name].append(milliseconds)
            memory[name] = resident_megabytes(process)
            end(desktop, process, window)
    _, *first = next(iter(times.values()))  # the first round only fills the caches
    for name, (_, *each) in times.items():
        report(
            name, f"{with_error(each)} ms", f"{paired_ratio(each, first)}  {memory[name]:.1f} MB"
        )


def standard_error(values):
    return statistics.stdev(values) / math.sqrt(len(values))


def with_error(values, digits=1):
    return f"{statistics.fmean(values):.{digits}f} ± {standard_error(values):.{digits}f}"


def paired_ratio(ours, theirs, digits=2):
    """The geometric mean of the rounds' ratios. Noise would push a plain mean upwards."""
    logs = [math.log(mine / other) for mine, other in zip(ours, theirs, strict=True)]
    ratio = math.exp(statistics.fmean(logs))
    return f"{ratio:.{digits}f} ± {ratio * standard_error(logs):.{digits}f} x"


def cpu_nanoseconds(process):
    return int(Path(f"/proc/{process.pid}/schedstat").read_text().split()[0])


def resident_megabytes(process):
    status = Path(f"/proc/{process.pid}/status").read_text()
    return int(status.partition("VmRSS:")[2].split()[0]) / 1024


def report(what, figure, remark=""):
    print(f"  {what:<58}{figure:>16}  {remark}".rstrip(), flush=True)
