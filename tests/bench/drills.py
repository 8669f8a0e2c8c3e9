"""Drills: their kinds by an independent checker, and how soon the next one shows."""

import statistics
import time
from itertools import pairwise

from Xlib import X

from tests.bench.measure import report, time_to_change, with_error
from tests.support import drills
from tests.support.drillcheck import Check
from xpygames.play.training.drills import fresh_drill
from xpygames.rules.chance import Chance
from xpygames.rules.grades import PROOF_KINDS
from xpygames.solvers.search import finish

EACH = 200
SECONDS_TO_THINK = 0.5


def check(kind):
    chance, times, confirmed, keys = Chance(1), [], 0, set()
    for count in range(EACH):
        began = time.process_time()
        drill = finish(fresh_drill(kind, chance, is_plain=count % 10 == 0))
        times.append((time.process_time() - began) * 1000)
        confirmed += (Check(drill).kind(), Check(drill).safe()) == (kind, drill.safe)
        keys.add(drill.key)
    remark = f"{len(keys)} different, made in {with_error(times, 0)} ms"
    report(f"{kind}: kind and right answers confirmed", f"{confirmed} of {EACH}", remark)


def time_next(desktop, kind):
    """From the press on a right answer until another cell of the field shows the next drill."""
    shown = drills.drills_of(kind, 1)
    game, times = drills.start(desktop, "xmines", "-drill", kind, "-seed", 1), []
    for drill, following in pairwise(shown):
        answer = drill.reason.cell
        box = game.box(drill.grid.place_of(max((drill.opened ^ following.opened) - {answer})))
        game.point(drill.grid.place_of(answer))
        time.sleep(SECONDS_TO_THINK)
        times.append(time_to_change(desktop, box, X.ButtonPress, 1) or float("inf"))
        desktop.button(1, False)
    game.finish()
    remark = f"slowest of {len(times)}: {max(times):.0f} ms"
    report(f"{kind}: the next drill shows", f"{statistics.median(times):.1f} ms", remark)


def run(desktop):
    for kind in ("1-2-1", "total"):
        time_next(desktop, kind)
    for kind in PROOF_KINDS:
        check(kind)
