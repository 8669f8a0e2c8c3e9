"""What goes into the sweepers' history: each game as it ends, and at first the old records."""

from __future__ import annotations

import time
from collections.abc import Iterator
from contextlib import suppress

from xpygames.play.fairness import Help
from xpygames.play.statistics import Statistics
from xpygames.rules.replay import Replay
from xpygames.rules.sweep import Rules
from xpygames.store import StoreError, records
from xpygames.store.history import ENDED_FORMAT, Entry, Game, History
from xpygames.store.recordformat import Category


def entry_of(replay: Replay[Rules], result: str, ended: str) -> Entry:
    figures = Statistics(replay)
    return Entry(
        Category.of(replay.level, replay.rules),
        ended,
        result,
        (replay.help or Help.UNKNOWN.value) if replay.is_helped else "",
        replay.is_recovered,
        False,
        replay.milliseconds,
        figures.three_bv,
        figures.solved,
        figures.left,
        figures.right,
        figures.double,
        figures.effective,
        figures.is_flagless,
    )


def keep(replay: Replay[Rules], result: str, megabytes: int | None) -> None:
    """Call it before the records count the game, or a new history would get it twice."""
    entry = entry_of(replay, result, time.strftime(ENDED_FORMAT))
    HISTORY.add([(entry, replay)], megabytes)


def _best_times() -> Iterator[Game]:
    """The wins that the records hold, the oldest first."""
    book = records.BOOK
    wins = [(best, each) for each, tally in book.read_records().items() for best in tally.times]
    for best, category in sorted(wins, key=lambda win: (win[0].date, -win[0].milliseconds)):
        replay = None
        with suppress(StoreError):  # the time is worth keeping without it
            replay = book.shelf.best(best.replay).read() if best.replay else None
        figures = (best.milliseconds, best.three_bv, best.three_bv)
        entry = Entry(category, best.date, "won", "", False, True, *figures)
        if replay:
            entry = entry_of(replay, "won", best.date)._replace(category=category, carried=True)
        yield entry, replay


HISTORY = History(_best_times)
