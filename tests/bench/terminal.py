"""ttysweeper: start to the opened field, and peak memory, on the largest fields."""

import statistics
import tempfile
import time
from pathlib import Path

from tests.bench.measure import report
from tests.support.terminal import TtySweeper

ROUNDS = 5
SIDE, SIDE_OF_A_TENTH = 1000, 316
SHARES_OF_MINES = {"few mines": 100 / SIDE**2, "expert's density": 99 / 480}


def open_field(side, share):
    """Returns the seconds until the first cell shows open, and the peak megabytes."""
    options = ["-rows", side, "-columns", side, "-mines", round(share * side**2)]
    with tempfile.TemporaryDirectory() as home:
        start = time.perf_counter()
        with TtySweeper(home, *options, "-seed", 1, "-firstclick", "opening") as game:
            game.expect(f"{side}x{side}")
            game.send("g")
            game.expect(r"\[ \]")
            seconds = time.perf_counter() - start
            status = Path(f"/proc/{game.process.pid}/status").read_text()
    return seconds, int(status.partition("VmHWM:")[2].split()[0]) / 1024


def run(desktop):
    for name, share in SHARES_OF_MINES.items():
        rounds = [
            open_field(SIDE, share) + open_field(SIDE_OF_A_TENTH, share) for _ in range(ROUNDS)
        ]
        seconds, peak, small_seconds, small_peak = map(statistics.median, zip(*rounds, strict=True))
        what, against = f"{SIDE}x{SIDE}, {name}", "x a tenth of the cells"
        report(
            f"{what}: time", f"{seconds * 1000:.0f} ms", f"{seconds / small_seconds:.2f} {against}"
        )
        report(f"{what}: peak memory", f"{peak:.0f} MB", f"{peak / small_peak:.2f} {against}")
