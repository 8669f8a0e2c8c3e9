"""A stored game that counts for the records, though the tests know its mines."""

from pathlib import Path

from tests.support.xsweeper import KNOWN_MINES, KNOWN_SAFE
from xpygames.rules.board import Board
from xpygames.rules.grid import Grid
from xpygames.rules.replay import Move, Replay
from xpygames.rules.sweep import Rules
from xpygames.store import records, replays
from xpygames.store.files import locked

BOARD = Board(Grid(5, 7), frozenset(row * 7 + column for row, column in KNOWN_MINES))
UNDERWAY = Replay(BOARD, Rules(), (Move(0, "open", 0),), 5000, False)
STILL_COVERED = [cell for cell in KNOWN_SAFE if not UNDERWAY.end().is_open(cell[0] * 7 + cell[1])]


def store_game():
    """Returns its path."""
    replays.keep_unfinished(UNDERWAY)
    return replays.newest_unfinished()[0]


def saved_moves(shelf=replays.SWEEPER_SHELF):
    """How many moves each unfinished game has on disk, claimed or not."""
    with locked():  # a save renames its file
        paths = sorted(Path(shelf.unfinished.path()).glob("*.json"))
        return [len(shelf.read_replay(str(path)).moves) for path in paths]


def counts():
    """The games, wins and best times in all the records."""
    rows = [(each.games, each.wins, len(each.times)) for each in records.read_records().values()]
    return tuple(sum(row[column] for row in rows) for column in range(3))
