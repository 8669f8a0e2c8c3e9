"""The records of minesweeper: the best times."""

from __future__ import annotations

from collections.abc import Iterator

from xpygames.rules.replay import Replay
from xpygames.rules.sweep import Level, Rules
from xpygames.sentences import sentence
from xpygames.store.recordbook import Line, RecordBook
from xpygames.store.recordformat import BestTime, Category, Tally, records_document
from xpygames.store.replays import SWEEPER_SHELF


class SweeperBook(RecordBook[Rules, BestTime]):
    """The records that xsweeper and ttysweeper share."""

    has_history = True

    def category_of(self, level: Level, rules: Rules) -> Category:
        return Category.of(level, rules)

    def score_of(self, replay: Replay[Rules], date: str, replay_name: str) -> BestTime:
        return BestTime(replay.milliseconds, date, replay.board.three_bv(), replay_name)

    def lines_of(self, tally: Tally[BestTime], gap: str) -> Iterator[Line]:
        for place, best in enumerate(tally.times, 1):
            speed = 1000 * best.three_bv / best.milliseconds if best.milliseconds else None
            columns = time_columns(f"{place}.", best.milliseconds, str(best.three_bv), speed)
            yield self.line_of(best, gap.join((*columns, best.date)))


def time_columns(place: str, milliseconds: float, three_bv: str, speed: float | None) -> list[str]:
    time = sentence("secondsColumn", seconds=f"{milliseconds / 1000:9.3f}")
    pace = "-" if speed is None else f"{speed:.2f}"
    return [
        f"  {place} {time} ",
        sentence("threeBVColumn", threeBV=f"{three_bv:<4}"),
        sentence("speedColumn", speed=f"{pace:<6}"),
    ]


BOOK = SweeperBook(SWEEPER_SHELF, records_document("sweeper/records.json"))

read_records = BOOK.read_records
record_game = BOOK.record_game
count_abandoned = BOOK.count_abandoned
best_replay = BOOK.best_replay
records_table = BOOK.records_table
