"""The speed-solvers' averages of a box, each a query on the history."""

from bisect import bisect_left, insort
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from math import inf
from sqlite3 import Connection
from typing import NamedTuple

from xpygames.store import database, history
from xpygames.store.history import Category
from xpygames.store.schema import FAIR_WIN

SIZES = (5, 12, 100)
GIVEN_UP = inf
"""The time of a solve that sets none, and the average that has too many of those."""

# A puzzle has these two figures only if they are on, and instr is far quicker than reading JSON.
_NEWEST_FIRST = f"""SELECT iif({FAIR_WIN} AND NOT instr(figures, '"paused"'), milliseconds, NULL)
    FROM games NOT INDEXED WHERE category = ? AND origin = 'played' AND instr(figures, '"averaged"')
    AND (milliseconds > 0 OR result != 'won') ORDER BY number DESC"""


class Average(NamedTuple):
    """The average of so many solves in a row, in milliseconds."""

    size: int
    milliseconds: float
    is_best: bool = False


def rolling(times: Iterable[float], size: int) -> Iterator[float]:
    """Average each run of `size` times, without its best and its worst 5%, rounded up."""
    dropped = -(-size // 20)
    kept = size - 2 * dropped
    run: deque[float] = deque()
    ranked: list[float] = []
    for time in times:
        run.append(time)
        insort(ranked, time)
        if len(run) == size:
            total = sum(ranked[dropped:-dropped])
            yield total if total == GIVEN_UP else (2 * total + kept) // (2 * kept)
            del ranked[bisect_left(ranked, run.popleft())]


def _newest_first(db: Connection, category: Category) -> Iterator[float]:
    if (key := history.category_id(db, category)) is not None:
        for (time,) in db.execute(_NEWEST_FIRST, [key]):
            yield GIVEN_UP if time is None else time


def last_times(category: Category, most: int | None = None) -> list[float]:
    """List the times that the averages are made of, the oldest first."""
    return database.read(lambda db: list(islice(_newest_first(db, category), most)))[::-1]


def present(category: Category, marks_bests: bool = False) -> list[Average]:
    """Average the last solves, for each size that there are enough for."""

    def work(db: Connection) -> list[Average]:
        last, found = list(islice(_newest_first(db, category), max(SIZES))), []
        for size in (each for each in SIZES if each <= len(last)):
            newest = next(rolling(last, size))
            # Most averages meet a better one within a few solves, so few rows are read.
            older = islice(_newest_first(db, category), len(last), None)
            others = islice(rolling(chain(last, older), size), 1, None)
            is_best = marks_bests and newest != GIVEN_UP and all(newest < each for each in others)
            found.append(Average(size, newest, is_best))
        return found

    return database.read(work)


def bests(category: Category) -> list[Average]:
    """Find the best average of each size that has one."""
    times = last_times(category)
    found = (Average(size, min(rolling(times, size), default=GIVEN_UP), True) for size in SIZES)
    return [each for each in found if each.milliseconds != GIVEN_UP]
