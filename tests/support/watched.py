"""The real commands, with a clock that a test can stop and a count of their memory."""

import os
import signal
import sys
from pathlib import Path

from Xlib import XK, X
from Xlib.ext import xtest

from tests.support.link import is_asleep

X_PROGRAMS = ["xmines", "xsweeper", "xsupermine", "xcubes", "xmcheat"]
SEED = int(os.environ.get("FAULT_SEED", "1"))

# While the file "paused" exists, the clock moves only by 20 ms for each byte added to it.
_SCRIPT = """
import gc, os, signal, sys, time
from xpygames.apps import launch

def monotonic():
    global now, last, skipped
    before, last = last, real()
    try:
        size = os.path.getsize("paused")
    except FileNotFoundError:
        size = None
    now += last - before if size is None else (size - skipped) * 0.02
    skipped = size or 0
    return now

def count_blocks(*_):
    gc.collect()
    (getattr(sys, "_clear_internal_caches", None) or sys._clear_type_cache)()
    os.symlink(str(sys.getallocatedblocks()), "blocks")

real, time.monotonic = time.monotonic, monotonic
now, last, skipped = 0, real(), 0
signal.signal(signal.SIGUSR2, count_blocks)
"""


def command(program, *options, prelude=""):
    """`prelude` is Python that runs just before the command's entry point."""
    return [sys.executable, "-c", f"{_SCRIPT}{prelude}\nlaunch.{program}()", *map(str, options)]


def has_written_all(process):
    return len(os.listdir(f"/proc/{process.pid}/task")) == 1


def memory(process, home, wait_for):
    """The blocks that Python has allocated, and the resident kilobytes of the whole heap."""
    link = home / "blocks"
    counts = []
    wait_for(lambda: has_written_all(process))
    for _ in range(3):  # a count taken in the middle of painting includes what that is using
        link.unlink(missing_ok=True)
        wait_for(lambda: is_asleep(process.pid))
        process.send_signal(signal.SIGUSR2)
        wait_for(link.is_symlink)
        counts.append(int(os.readlink(link)))
    status = Path(f"/proc/{process.pid}/status").read_text()
    return min(counts), int(status.partition("RssAnon:")[2].split()[0])


def queue_keys(desktop, chords):
    """Like Desktop.press, but nothing waits for the server."""
    for chord in chords:
        codes = [
            desktop.display.keysym_to_keycode(XK.string_to_keysym(name))
            for name in chord.split("+")
        ]
        assert all(codes), f"no key gives {chord}"
        for code in codes:
            xtest.fake_input(desktop.display, X.KeyPress, code)
        for code in reversed(codes):
            xtest.fake_input(desktop.display, X.KeyRelease, code)
