"""First paint, memory and moves, beside the checkout that BENCH_CHECKOUT names."""

import compileall
import os
import sys
from collections import defaultdict
from pathlib import Path

from tests.bench import peers
from tests.bench.measure import (
    cpu_nanoseconds,
    end,
    launch,
    paired_ratio,
    report,
    resident_megabytes,
    with_error,
)
from tests.support import ROOT

GAMES = ("xmines", "xsweeper", "xsupermine", "xcubes")
ROUNDS = int(os.environ.get("BENCH_ROUNDS", "40"))
PLAYED_ROUNDS = 10


def environment_for(desktop, checkout):
    """Both run in this Python with these dependencies, so that only the code differs."""
    environment = {"PYTHONPATH": checkout}
    probe = "import xpygames; print(xpygames.__file__)"
    loaded = desktop.run(sys.executable, "-c", probe, env=environment).stdout
    if not Path(loaded).is_relative_to(checkout / "xpygames"):
        sys.exit(f"{checkout} is not a checkout of xpygames")
    compileall.compile_dir(checkout / "xpygames", quiet=1)
    return environment


def compare(desktop, sides, game, rounds, measure):
    """`measure` gives named figures for a program that has just painted its window."""
    figures = defaultdict(lambda: defaultdict(list))
    for _ in range(rounds):
        sides.reverse()  # neither is always the first
        for side, environment in sides:
            process, window, milliseconds = launch(desktop, [game], env=environment)
            for what, figure in measure(process, window, milliseconds).items():
                figures[what][side].append(figure)
            end(desktop, process, window)
    for what, of in figures.items():
        remark = (
            f"against {with_error(of['theirs'], 2)}, {paired_ratio(of['ours'], of['theirs'], 3)}"
        )
        report(f"{game}, {what}", with_error(of["ours"], 2), remark)


def at_start(process, _window, milliseconds):
    return {
        "first paint, ms": milliseconds,
        "CPU time until idle, ms": cpu_nanoseconds(process) / 1e6,
        "memory, MB": resident_megabytes(process),
    }


def run(desktop):
    if not os.environ.get("BENCH_CHECKOUT"):
        print("  not run: BENCH_CHECKOUT is not set")
        return
    checkouts = {"ours": ROOT, "theirs": Path(os.environ["BENCH_CHECKOUT"]).resolve()}
    sides = [(side, environment_for(desktop, path)) for side, path in checkouts.items()]

    def in_play(process, window, _milliseconds):
        move, restart = peers.time_play(desktop, window, peers.GAMES["xsweeper"])
        return {
            "move, ms": move,
            "restart, ms": restart,
            "memory then, MB": resident_megabytes(process),
        }

    for game in GAMES:
        compare(desktop, sides, game, ROUNDS, at_start)
    compare(desktop, sides, "xsweeper", PLAYED_ROUNDS, in_play)
