"""Drills in a window, and the positions that a seed gives a new player."""

from datetime import datetime

from xpygames.play.training.drillplan import make, plan
from xpygames.rules.chance import Chance
from xpygames.solvers.search import finish


def drills_of(kind, seed, count=20):
    """The drills of a first set in which nothing is missed."""
    chance = Chance(seed)
    tasks = plan(kind, [], [], [], datetime.now(), chance)
    return [finish(make(task, chance))[0] for task in tasks[:count]]


def wait_for_title(game, part):
    game.desktop.wait_for(lambda: part in game.value("message", "label"), part)
    game.settle()


def start(desktop, program, *options):
    game = desktop.start(program, *options)
    wait_for_title(game, "Drill 1 of")
    return game


def note(game):
    return " ".join(game.value("drillnote", "label").split())
