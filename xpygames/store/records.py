"""The records of minesweeper: the best times."""

from __future__ import annotations

from collections.abc import Iterator

from xpygames.rules.replay import Replay
from xpygames.rules.sweep import Level, Rules
from xpygames.sentences import sentence
from xpygames.store.recordbook import RecordBook
from xpygames.store.recordformat import BestTime, Category, Tally, records_document
from xpygames.store.replays import SWEEPER_SHELF


class SweeperBook(RecordBook[Rules, BestTime]):
    """The records that xsweeper and ttysweeper share."""

    def category_of(self, level: Level, rules: Rules) -> Category:
        return Category.of(level, rules)

    def score_of(self, replay: Replay[Rules], date: str, replay_name: str) -> BestTime:
        return BestTime(replay.milliseconds, date, replay.board.three_bv(), replay_name)

    def lines_of(self, tally: Tally[BestTime], gap: str) -> Iterator[str]:
        for place, (milliseconds, date, three_bv, _) in enumerate(tally.times, 1):
            seconds = milliseconds / 1000
            speed = f"{three_bv / seconds:.2f}" if seconds else "-"
            time = sentence("secondsColumn", seconds=f"{seconds:9.3f}")
            size = sentence("threeBVColumn", threeBV=f"{three_bv:<4}")
            pace = sentence("speedColumn", speed=f"{speed:<6}")
            yield gap.join((f"  {place}. {time} ", size, pace, date))


BOOK = SweeperBook(SWEEPER_SHELF, records_document("sweeper/records.json"))

read_records = BOOK.read_records
record_game = BOOK.record_game
count_abandoned = BOOK.count_abandoned
best_replay = BOOK.best_replay
records_table = BOOK.records_table
