"""Replay files of games that wander, mark and guess, for random input to steer through."""

import random

from xpygames.rules import crossing
from xpygames.rules.board import Board
from xpygames.rules.chance import Chance
from xpygames.rules.grid import Grid
from xpygames.rules.replay import Move, Replay
from xpygames.rules.sweep import Rules
from xpygames.store.formats import clubs
from xpygames.store.formats.replays import REPLAY_FORMATS

GRID = Grid(9, 12)


def write_replay(program, folder, seed):
    """Returns its name. The sweepers' is an EVF, which has a track of the pointer."""
    chance, moves = random.Random(seed), []
    board = Board(GRID, crossing.deal(GRID, 18, Chance(seed)))
    is_crossing = program == "xmines"
    rules = crossing.CrossingRules() if is_crossing else Rules("any", question_marks=False)
    kinds = crossing.CROSSING_MOVE_KINDS if is_crossing else ("open", "mark", "chord")
    game = rules.start(board)
    while not game.outcome and len(moves) < 60:
        kind, cell = chance.choice(kinds), chance.randrange(GRID.size)
        if cell in board.mines and kind != "mark" and len(moves) < 40:
            continue
        if list(game.play(kind, cell)):
            moves.append(Move(400 * len(moves), kind, cell))
    replay = Replay(board, rules, tuple(moves), moves[-1].milliseconds, False)
    if is_crossing:
        (folder / "game.json").write_bytes(REPLAY_FORMATS["xmines"].encode(replay))
        return "game.json"
    clubs.write_replay(str(folder / "game.evf"), replay)
    return "game.evf"
