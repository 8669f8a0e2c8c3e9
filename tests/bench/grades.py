"""Graded deals: CPU time, and whether a checker of its own confirms each grade."""

import time
from itertools import product
from statistics import quantiles

from tests.bench.measure import report
from tests.support.grading import grade_of
from xpygames.rules.chance import Chance
from xpygames.rules.grades import GRADES
from xpygames.rules.sweep import LEVELS
from xpygames.solvers.grades import deal_graded_crossing, deal_graded_sweep
from xpygames.solvers.search import finish

FIELDS = 200


def deal_and_check(game, level, grade, seed):
    """Return the milliseconds of the deal, and whether the checker agrees."""
    cell = 0 if game == "xmines" else seed * 37 % level.grid.size
    start = time.process_time()
    if game == "xmines":
        mines = finish(deal_graded_crossing(*level, grade, Chance(seed)))
    else:
        mines = finish(deal_graded_sweep(level, cell, grade, Chance(seed))).mines
    spent = (time.process_time() - start) * 1000
    return spent, grade_of(*level.grid, mines, cell, game == "xmines") == grade


def run(desktop):
    levels = ("beginner", "intermediate", "expert")
    for game, name, grade in product(("xsweeper", "xmines"), levels, GRADES):
        deals = [deal_and_check(game, LEVELS[name], grade, seed) for seed in range(FIELDS)]
        times, verdicts = zip(*deals, strict=True)
        low, middle, high = quantiles(times)
        spread = f"quartiles {low:.1f} to {high:.1f}, at most {max(times):.0f} ms"
        confirmed = f"{sum(verdicts)} of {FIELDS} confirmed"
        report(f"{game}, {name}, {grade}, median", f"{middle:.1f} ms", f"{spread}; {confirmed}")
        assert all(verdicts)
