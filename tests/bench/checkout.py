"""First paint, beside the checkout that BENCH_CHECKOUT names."""

import compileall
import os
import sys
from collections import defaultdict
from pathlib import Path

from tests.bench.measure import cpu_nanoseconds, end, launch, paired_ratio, report, with_error
from tests.support import ROOT

GAMES = ("xmines", "xsweeper", "xsupermine", "xcubes")
ROUNDS = int(os.environ.get("BENCH_ROUNDS", "40"))


def environment_for(desktop, checkout):
    """Both run in this Python with these dependencies, so that only the code differs."""
    environment = {"PYTHONPATH": checkout}
    probe = "import xpygames; print(xpygames.__file__)"
    loaded = desktop.run(sys.executable, "-c", probe, env=environment).stdout
    if not Path(loaded).is_relative_to(checkout / "xpygames"):
        sys.exit(f"{checkout} is not a checkout of xpygames")
    compileall.compile_dir(checkout / "xpygames", quiet=1)
    return environment


def run(desktop):
    if not os.environ.get("BENCH_CHECKOUT"):
        print("  not run: BENCH_CHECKOUT is not set")
        return
    checkouts = {"ours": ROOT, "theirs": Path(os.environ["BENCH_CHECKOUT"]).resolve()}
    sides = [(side, environment_for(desktop, path)) for side, path in checkouts.items()]
    for game in GAMES:
        paints, work = defaultdict(list), defaultdict(list)
        for _ in range(ROUNDS):
            sides.reverse()  # neither is always the first
            for side, environment in sides:
                process, window, milliseconds = launch(desktop, [game], env=environment)
                paints[side].append(milliseconds)
                work[side].append(cpu_nanoseconds(process) / 1e6)
                end(desktop, process, window)
        for what, times in (("first paint", paints), ("CPU time until idle", work)):
            ratio = paired_ratio(times["ours"], times["theirs"], 3)
            remark = f"against {with_error(times['theirs'])} ms, {ratio}"
            report(f"{game}, {what}", f"{with_error(times['ours'])} ms", remark)
