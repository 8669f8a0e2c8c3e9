"""Whole games played by hints alone, for the tests and the benchmark."""

import time

from xpygames.play.coach.answers import hint
from xpygames.play.coach.scene import Scene
from xpygames.rules.chance import Chance
from xpygames.rules.sweep import LEVELS, Rules, Sweep
from xpygames.solvers.search import finish


def hinted_game(level, seed):
    """Each scene, its hint and the CPU seconds for it. A losing guess ends the game."""
    game = Sweep(LEVELS[level], Rules(first_click="opening"), Chance(seed))
    game.open(near := game.grid.cell_at(3, 3))
    while not game.outcome:
        scene = Scene(*game.level, bytes(game.shown), near, frozenset(game.flags))
        began = time.process_time()
        advice = finish(hint(scene, None))
        yield scene, advice, time.process_time() - began
        near = advice.cell
        if advice.kind == "guess" and game.is_mine(near):
            return
        (game.mark if advice.kind == "mine" else game.open)(near)
