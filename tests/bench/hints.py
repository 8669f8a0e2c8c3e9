"""Hints over whole games: how many numbers they light, and how long they take."""

import math
import re
from collections import Counter

from tests.bench.measure import report
from tests.support.hints import hinted_game

GAMES = 100
SIZES = ("0", "1", "2", "3", "4", "5 or more")


def share(games, kind):
    """With its standard error between games, since the hints of one game are not independent."""
    proofs = sum(game["proof"] for game in games)
    ratio = sum(game[kind] for game in games) / proofs
    error = math.sqrt(sum((game[kind] - ratio * game["proof"]) ** 2 for game in games)) / proofs
    return f"{ratio:.2%} ± {100 * error:.2f}"


def run(_desktop):
    games, longest, most_lit = [Counter() for _ in range(GAMES)], Counter(), 0
    for seed, game in enumerate(games):
        for _, advice, seconds in hinted_game("expert", seed):
            kind = "guess" if advice.kind == "guess" else "proof"
            longest[kind], most_lit = max(longest[kind], seconds), max(most_lit, len(advice.lit))
            if kind == "proof":
                game.update(["proof", SIZES[min(len(advice.lit), len(SIZES) - 1)]])
                game.update(re.findall(r"\(([-12]+) pattern", advice.text))
    report(f"proofs in {GAMES} expert games played by hints", sum(g["proof"] for g in games))
    for size in SIZES:
        report(f"lit numbers: {size}", share(games, size))
    for pattern in ("1-1", "1-2", "1-2-1", "1-2-2-1"):
        report(f"named {pattern}", share(games, pattern))
    report("most lit numbers", most_lit)
    for kind, seconds in longest.items():
        report(f"slowest {kind}", f"{seconds * 1000:.0f} ms")
