"""The analysis of whole expert games, beside their review."""

import time

from tests.bench.measure import paired_ratio, report, with_error
from tests.play.training.players import NATURAL, script, timed
from xpygames.play.coach.review import review
from xpygames.play.sweeping import SweepSession
from xpygames.play.training.analysis import analyse_game
from xpygames.solvers import parts
from xpygames.solvers.search import finish

GAMES, REVIEWED = 200, 20


def milliseconds(search):
    parts._known.clear()  # or it would know every part from playing the game
    start = time.process_time()
    finish(search)
    return 1000 * (time.process_time() - start)


def run(_desktop):
    replays = [timed(script(seed, "expert"), NATURAL, seed) for seed in range(GAMES)]
    ours = [milliseconds(analyse_game(each)) for each in replays]
    reviews = [milliseconds(review(each, SweepSession.scene)) for each in replays[:REVIEWED]]
    moves = sum(len(each.moves) for each in replays) // GAMES
    ratio = paired_ratio(ours[:REVIEWED], reviews)
    report(f"expert games of {moves} moves", f"{with_error(ours, 1)} ms", ratio)
    report(f"  all {GAMES}", f"{sum(ours) / 1000:.1f} s", f"the slowest {max(ours):.0f} ms")
