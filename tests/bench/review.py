"""Reviews of whole expert games, beside ms_toollib's odds for each of their moves."""

import random
import statistics

import ms_toollib

from tests.bench.measure import paired_ratio, report, with_error
from tests.bench.odds import PEER_HIDDEN, stretches, timed
from xpygames.play.coach.review import review
from xpygames.play.sweeping import SweepSession
from xpygames.rules.chance import Chance
from xpygames.rules.replay import Move, Replay
from xpygames.rules.sweep import LEVELS, Rules, Sweep
from xpygames.solvers import Position, parts
from xpygames.solvers.odds import analyse
from xpygames.solvers.position import HIDDEN
from xpygames.solvers.search import finish

GAMES = 10


def lucky_game(seed, haste):
    """A win, and the peer's time. In `haste` of the moves the player looks for no proof."""
    game, chance = Sweep(LEVELS["expert"], Rules(), Chance(seed)), random.Random(seed)
    moves, peer = [], 0
    while not game.outcome:
        position = Position.seen(game)
        values = [PEER_HIDDEN if value == HIDDEN else value for value in position.cells]
        rows = [values[first : first + 30] for first in range(0, 480, 30)]
        peer += timed(ms_toollib.cal_probability_onboard, rows, position.mines)[0]
        odds = finish(analyse(position))
        covered = [cell for cell, value in enumerate(position.cells) if value == HIDDEN]
        free = [cell for cell in covered if not game.is_mine(cell)]
        near = [cell for cell in free if cell in odds.frontier]
        cell = chance.choice((chance.random() >= haste and odds.safe) or near or free)
        game.open(cell)
        moves.append(Move(len(moves), "open", cell))
    return Replay(game.board, Rules(), tuple(moves), len(moves), False), peer


def run(_desktop):
    for name, haste in (("careful", 0), ("reckless", 1)):
        ours, theirs, counts, longest = [], [], [], 0
        for seed in range(GAMES):
            replay, peer = lucky_game(seed, haste)
            parts._known.clear()  # or it would know every part from playing the game
            times = stretches(review(replay, SweepSession.scene))
            ours.append(sum(times))
            theirs.append(peer)
            longest = max(longest, *times)
            counts.append(len(finish(review(replay, SweepSession.scene))))
        what = f"{name} wins, with {statistics.fmean(counts):.0f} unproven moves"
        report(what, f"{with_error(ours, 0)} ms", paired_ratio(ours, theirs))
        report("  the slowest", f"{max(ours):.0f} ms", f"longest stretch {longest:.0f} ms")
