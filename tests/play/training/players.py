"""Scripted players of minesweeper, with a weakness or without."""

import random
from math import log2

from xpygames.rules.chance import Chance
from xpygames.rules.replay import Move, Replay
from xpygames.rules.sweep import LEVELS, Rules, Sweep
from xpygames.solvers.explaining.kinds import PROOF_KINDS, Knowledge
from xpygames.solvers.position import Position
from xpygames.store import history
from xpygames.store.history import Category, Entry
from xpygames.store.historyreplays import pack_replay

EVEN = dict.fromkeys(PROOF_KINDS, 400)
NATURAL = dict(zip(PROOF_KINDS, (250, 450, 600, 550, 700, 1100, 2200, 2500), strict=True))


def script(seed, level="intermediate", blind="", slips=0.0):
    """Play the nearest of the easiest safe moves, or guess. Return each cell with its proof."""
    game, chance = Sweep(LEVELS[level], Rules("opening"), Chance(seed)), random.Random(seed)
    grid, knowledge = game.grid, Knowledge(Position.seen(game))
    steps, cell, kind = [], grid.size // 2 + grid.columns // 2, "one"
    while True:
        steps.append((cell, kind))
        changed = list(game.open(cell))
        if game.outcome:
            return game.board, steps
        knowledge.open((c, game.shown[c]) for c in changed if not knowledge.is_open(c))
        knowledge.settle()
        safe, kind = [c for c, is_mine in knowledge.decided.items() if not is_mine], "one"
        for each in () if safe else knowledge.findings():
            if safe and each.kind != kind:
                break
            if not each.is_mine:
                safe, kind = [*safe, each.cell], each.kind
        if safe and kind != blind and chance.random() >= slips:
            cell = min(safe, key=lambda other: distance(grid, cell, other))
        else:
            covered = [c for c in range(grid.size) if not game.is_open(c)]
            cell = chance.choice([c for c in covered if not knowledge.decided.get(c)])


def distance(grid, cell, other):
    (row, column), (other_row, other_column) = grid.place_of(cell), grid.place_of(other)
    return ((row - other_row) ** 2 + (column - other_column) ** 2) ** 0.5


def timed(played, thinking, seed=0, travel=150):
    """Make a replay, in which each move takes its thought and the pointer's way."""
    (board, steps), chance = played, random.Random(seed)
    moves = [Move(0, "open", steps[0][0])]
    for cell, kind in steps[1:]:
        way = travel * log2(1 + distance(board.grid, moves[-1].cell, cell))
        time = thinking[kind] * chance.lognormvariate(0, 0.4) + way
        moves.append(Move(moves[-1].milliseconds + round(time), "open", cell))
    return Replay(board, Rules("opening"), tuple(moves), moves[-1].milliseconds, False)


def file_games(replays, **details):
    def entry(replay):
        grid, mines = replay.level
        category = Category("xsweeper", grid.columns, grid.rows, mines, "opening")
        result, key = replay.end().outcome.name.lower(), f"{random.getrandbits(64):016x}"
        return Entry(key, category, "2026-01-01 10:00:00", result, replay.milliseconds, **details)

    return history.add((entry(each), pack_replay("xsweeper", each)) for each in replays)
