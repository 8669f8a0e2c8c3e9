"""Histories to look at, and games that go through a session into one."""

import random
import time

from tests.support.store import BOARD
from xpygames.play.history import HISTORY
from xpygames.play.sweeping import SweepSession
from xpygames.rules.sweep import LEVELS, Level, Rules
from xpygames.store import records
from xpygames.store.history import Entry
from xpygames.store.recordformat import BestTime, Category, Tally

LEVEL = Level(BOARD.grid, len(BOARD.mines))
CATEGORY = Category.of(LEVEL, Rules())
EXPERT = Category.of(LEVELS["expert"], Rules())


def entry(milliseconds=1000, **changes):
    plain = Entry(CATEGORY, "2026-03-01 12:00:00", "won", "", False, False, milliseconds, 6, 6)
    clicks = {"left_clicks": 6, "right_clicks": 1, "double_clicks": 1, "effective_clicks": 7}
    return plain._replace(**{**clicks, "flagless": 0, **changes})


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
    """Expert games of a player who gets better, with records to match. All have this replay."""
    chance, games, tally = random.Random(1), [], Tally()
    for number in range(count):
        three_bv, is_won = round(chance.gauss(170, 18)), chance.random() < share_won
        solved = three_bv if is_won else chance.randrange(1, three_bv)
        milliseconds = round(solved * 1000 / chance.gauss(1 + number / count, 0.1))
        ended = time.strftime("%Y-%m-%d %H:%M:%S", time.gmtime(1.7e9 + 600 * number))
        figures = {"three_bv": three_bv, "solved_three_bv": solved, "flagless": number % 3 == 0}
        result = "won" if is_won else "lost"
        games.append(entry(milliseconds, category=EXPERT, ended=ended, result=result, **figures))
        best = BestTime(milliseconds, ended[:10], three_bv, "")
        tally = tally.after_win(best) if is_won else tally.after_loss()
    HISTORY.add((each, replay) for each in games)
    records.BOOK._store(EXPERT, tally)
