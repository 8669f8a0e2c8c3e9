"""Histories to look at, and games that go through a session into one."""

import os
import random
import time

from tests.support.store import BOARD
from xpygames.play.stats.kinds import MINE_KINDS
from xpygames.play.sweeping import SweepSession
from xpygames.rules.sweep import LEVELS, Level, Rules
from xpygames.store import history, historyreplays, records
from xpygames.store.history import Entry, Filter

LEVEL = Level(BOARD.grid, len(BOARD.mines))
CATEGORY = MINE_KINDS["xsweeper"].category_of(LEVEL, Rules())
EXPERT = MINE_KINDS["xsweeper"].category_of(LEVELS["expert"], Rules())
FIGURES = {"solved_three_bv": 6, "left_clicks": 6, "right_clicks": 1, "double_clicks": 1}
FIGURES |= {"effective_clicks": 7, "flags": 1, "openings": 1, "islands": 1, "path": 9.0, "zini": 6}


def entry(milliseconds=1000, **changes):
    """A win with an id of its own. A change is to a field of Entry, or to one of FIGURES."""
    figures = {name: changes.pop(name, value) for name, value in FIGURES.items()}
    plain = Entry(
        os.urandom(8).hex(), CATEGORY, "2026-03-01 12:00:00", "won", milliseconds, 6, 8, 0
    )
    return plain._replace(**{"figures": figures, **changes})


def add(*entries, replay=None):
    """File them, all with this replay. Returns their numbers."""
    packed = replay and historyreplays.pack_replay(entries[0].category.game, replay)
    return history.add((each, packed) for each in entries)


def filed(game=None):
    """The entries of the history, the oldest first."""
    return history.newest(Filter(game))[::-1]


def tallies(game="xsweeper"):
    """The counts of each category that has records."""
    return {table.category: table.tally for table in records.tables(game, ["time"])}


def play(session, milliseconds=1000, wins=True, flags=False):
    """One game on BOARD that counts. `session` is from new_session."""
    session.new_game()
    session.game.lay(BOARD)
    session.play("open", 8)
    session.moment[0] += milliseconds / 1000
    if flags:
        session.play("mark", 0)
    for cell in (1, 2, 3, 7, 10) if wins else (6,):
        session.play("open", cell)
    session.settle()


def new_session():
    moment = [0.0]
    session = SweepSession(LEVEL, Rules(), None, lambda grid: "", lambda: moment[0])
    session.moment = moment
    return session


def fill(count, replay=None, share_won=0.4):
    """Expert games of a player who gets better. All have this replay."""
    chance, games = random.Random(1), []
    for number in range(count):
        three_bv, is_won = round(chance.gauss(170, 18)), chance.random() < share_won
        solved = three_bv if is_won else chance.randrange(1, three_bv)
        milliseconds = round(solved * 1000 / chance.gauss(1 + number / count, 0.1))
        ended = time.strftime("%Y-%m-%d %H:%M:%S", time.gmtime(1.7e9 + 600 * number))
        figures = {"par": three_bv, "solved_three_bv": solved, "flagless": number % 3 == 0}
        result = "won" if is_won else "lost"
        games.append(entry(milliseconds, category=EXPERT, ended=ended, result=result, **figures))
    add(*games, replay=replay)
