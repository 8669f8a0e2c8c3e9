"""Exact odds, beside ms_toollib, and a frontier that is built to be hard."""

import statistics
import time
import tracemalloc

import ms_toollib

from tests.bench.measure import report
from tests.support.positions import expert_positions, lattice
from xpygames.solvers import TooHardError, mine_odds, parts
from xpygames.solvers.guessing.guess import best_guess
from xpygames.solvers.odds import analyse
from xpygames.solvers.position import HIDDEN
from xpygames.solvers.search import finish

PEER_HIDDEN = 10


def timed(function, *arguments):
    began = time.process_time()
    result = function(*arguments)
    return (time.process_time() - began) * 1000, result


def stretches(search):
    """The milliseconds between a search's pauses."""
    times = []
    try:
        while True:
            began = time.process_time()
            try:
                next(search)
            finally:
                times.append((time.process_time() - began) * 1000)
    except (StopIteration, TooHardError):
        return times


def run(_desktop):
    positions = list(expert_positions(150))
    parts._known.clear()  # or it would know every part from playing the games
    ours, peer, gap = [], [], 0
    for position in positions:
        rows, columns = position.grid
        values = [PEER_HIDDEN if value == HIDDEN else value for value in position.cells]
        board = [values[row * columns : (row + 1) * columns] for row in range(rows)]
        milliseconds, odds = timed(mine_odds, position)
        ours.append(milliseconds)
        milliseconds, (theirs, _) = timed(ms_toollib.cal_probability_onboard, board, position.mines)
        peer.append(milliseconds)
        gap = max(gap, *(abs(theirs[row][column] - p) for (row, column), p in odds.items()))
    report("positions of 150 expert games", len(positions), f"largest difference {gap:.0e}")
    for name, index in (("median", 49), ("99th percentile", 98)):
        mine, theirs = (statistics.quantiles(times, n=100)[index] for times in (ours, peer))
        report(f"ms_toollib, {name}", f"{theirs:.3f} ms")
        report(f"mine_odds, {name}", f"{mine:.3f} ms", f"{mine / theirs:.2f} x")

    longest = max(max(stretches(best_guess(finish(analyse(each))))) for each in positions)
    report("longest stretch of a guess between pauses", f"{longest:.1f} ms")
    for side in (40, 250, 1000):
        position = lattice(side)
        times = stretches(analyse(position))
        tracemalloc.start()
        stretches(analyse(position))
        peak = tracemalloc.get_traced_memory()[1] / 2**20
        tracemalloc.stop()
        remark = f"{peak:.0f} MB, longest stretch {max(times):.0f} ms"
        report(f"a hard {side}x{side} frontier is given up after", f"{sum(times):.0f} ms", remark)
