"""Screenshots: how many are read rightly, and in what CPU time.

XPYGAMES_SCREENSHOTS may name a folder of real ones, each with its position in a .txt file.
"""

import os
import time
from collections import Counter
from pathlib import Path
from statistics import median

from tests.bench.measure import report
from tests.support.paintedshot import Shot, rows_of, shot_of, verdict
from xpygames.sight.screenshot import read_screenshot

SEEDS = range(10_000, 10_300)
"""Keep these for measuring: mend the reader on others."""


def judge(shot):
    """Return the verdict and the seconds."""
    start = time.process_time()
    try:
        result = verdict(rows_of(read_screenshot(shot.data)), shot.rows)
    except ValueError:
        result = "refused"
    return result, time.process_time() - start


def run(desktop):
    if folder := os.environ.get("XPYGAMES_SCREENSHOTS"):
        for path in sorted([*Path(folder).glob("*.png"), *Path(folder).glob("*.jpg")]):
            _, *rows = path.with_suffix(".txt").read_text().split()
            result, seconds = judge(Shot(path.read_bytes(), rows, ""))
            report(path.name, result, f"{seconds:.2f} s")
    results, times = zip(*(judge(shot_of(seed)) for seed in SEEDS), strict=True)
    counts = Counter(results)
    for result in "right", "in doubt", "refused", "wrong":
        report(f"rendered, {result}", f"{counts[result]} of {len(SEEDS)}")
    report("rendered, median", f"{median(times):.2f} s", f"at most {max(times):.2f} s")
    assert not counts["wrong"]
    assert counts["right"] >= 0.95 * len(SEEDS)
