"""No-guess deals: CPU time, and whether a player who never guesses wins them."""

import resource
import subprocess
import time
from statistics import mean, median

from tests.bench.measure import report
from tests.support.reasoning import PAIR, SINGLE, wins_crossing, wins_sweep
from xpygames.rules.chance import Chance
from xpygames.rules.grid import Grid
from xpygames.rules.sweep import LEVELS, Level
from xpygames.solvers.noguess import NoFairDealError, deal_crossing, deal_sweep
from xpygames.solvers.search import finish

FIELDS = 1000
DENSE_FIELDS = 100
PEER = "/usr/games/sgt-mines"
EXPERT = LEVELS["expert"]


def timed(search):
    start = time.process_time()
    return finish(search), (time.process_time() - start) * 1000


def peer_milliseconds(level, count):
    """The mean for a field, without the time to start."""

    def generate(fields):
        size = f"{level.grid.columns}x{level.grid.rows}n{level.mine_count}#1"
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        subprocess.run([PEER, "--generate", str(fields), size], check=True, capture_output=True)
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before

    return (generate(count + 1) - generate(1)) / count * 1000


def report_deals(name, times, wins):
    spread = f"mean {mean(times):.1f} ms, at most {max(times):.0f} ms"
    report(f"{name}, median", f"{median(times):.1f} ms", spread)
    report(f"{name}, won without a guess", f"{wins} of {len(times)}")
    assert wins == len(times)


def sweeps(level, count):
    cells = [seed * 37 % level.grid.size for seed in range(count)]
    deals = [timed(deal_sweep(level, cell, Chance(seed))) for seed, cell in enumerate(cells)]
    games = [(level, board, cell) for (board, _), cell in zip(deals, cells, strict=True)]
    report_deals(level, [each for _, each in deals], sum(wins_sweep(*game) for game in games))
    for needed, methods in ("pairs or the total", [SINGLE]), ("the total", [SINGLE, PAIR]):
        stuck = sum(not wins_sweep(*game, methods) for game in games)
        report(f"{level}, needing {needed}", f"{stuck} of {count}")
    report(f"{level}, sgt-mines, mean", f"{peer_milliseconds(level, min(count, 200)):.1f} ms")


def crossings(grid):
    count = grid.size * 5 // 32
    deals = [timed(deal_crossing(grid, count, Chance(seed))) for seed in range(FIELDS)]
    wins = sum(wins_crossing(grid, mines) for mines, _ in deals)
    report_deals(f"xmines, {Level(grid, count)}", [each for _, each in deals], wins)


def large(level):
    search, stretches, verdict = deal_sweep(level, 0, Chance(1)), [], ""
    while not verdict:
        start = time.process_time()
        try:
            next(search)
        except StopIteration:
            verdict = "dealt"
        except NoFairDealError:
            verdict = "refused"
        stretches.append(time.process_time() - start)
    longest = f"longest stretch {max(stretches) * 1000:.1f} ms"
    report(f"{level}, {verdict}", f"{sum(stretches):.2f} s", longest)


def run(desktop):
    sweeps(EXPERT, FIELDS)
    sweeps(Level(EXPERT.grid, 170), DENSE_FIELDS)
    crossings(Grid(16, 16))
    large(Level(Grid(250, 250), 9375))
    large(Level(Grid(1000, 1000), 150_000))
    large(Level(EXPERT.grid, 400))
