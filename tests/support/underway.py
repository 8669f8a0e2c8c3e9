"""A stored game that counts for the records, though the tests know its mines."""

from tests.support.xsweeper import KNOWN_MINES, KNOWN_SAFE
from xpygames.rules.board import Board
from xpygames.rules.grid import Grid
from xpygames.rules.replay import Move, Replay
from xpygames.rules.sweep import Rules
from xpygames.store import records
from xpygames.store.unfinished import GameFile, saved_games

BOARD = Board(Grid(5, 7), frozenset(row * 7 + column for row, column in KNOWN_MINES))
UNDERWAY = Replay(BOARD, Rules(), (Move(0, "open", 0),), 5000, False)
STILL_COVERED = [cell for cell in KNOWN_SAFE if not UNDERWAY.end().is_open(cell[0] * 7 + cell[1])]


def store_game(replay=UNDERWAY, game="xsweeper"):
    """Returns its path."""
    file = GameFile(game)
    file.write(replay)
    file.unlock()
    return file.path


def saved_moves(game="xsweeper"):
    """How many moves each unfinished game has on disk, claimed or not, the oldest first."""
    replays = [file.replay_in(saved) for file, saved in saved_games(game) if not saved.ending]
    return [len(getattr(replay, "puzzle", replay).moves) for replay in reversed(replays)]


def counts(game="xsweeper"):
    """The games, wins and best times in all the records."""
    tables = records.tables(game, ["time"])
    rows = [(each.tally.games, each.tally.wins, len(each.bests["time"])) for each in tables]
    return tuple(sum(row[column] for row in rows) for column in range(3))
