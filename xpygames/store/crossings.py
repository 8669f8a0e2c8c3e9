"""What xmines keeps: its replays, and its records of the fewest moves over par and best times."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from xpygames.rules.board import Board
from xpygames.rules.crossing import CROSSING_MOVE_KINDS, CrossingRules, fault_of
from xpygames.rules.replay import Replay
from xpygames.rules.sweep import Level
from xpygames.sentences import sentence
from xpygames.store.documents import Document, field, whole_number
from xpygames.store.recordbook import Line, RecordBook
from xpygames.store.recordformat import Category, Tally, dump_records, parse_records, parse_win
from xpygames.store.replayformat import ReplayFormat
from xpygames.store.replays import Shelf


class CrossingScore(NamedTuple):
    """A win at xmines."""

    milliseconds: int
    date: str
    moves: int
    par: int
    replay: str
    """A file name, or nothing if the replay could not be written."""

    @property
    def ranks(self) -> tuple[tuple[int, ...], ...]:
        return (self.moves - self.par, self.milliseconds), (self.milliseconds,)


class CrossingBook(RecordBook[CrossingRules, CrossingScore]):
    """The records of xmines."""

    def category_of(self, level: Level, rules: CrossingRules) -> Category:
        return Category(level, "", ("noguess",) if rules.no_guess else ())

    def score_of(self, replay: Replay[CrossingRules], date: str, replay_name: str) -> CrossingScore:
        game = replay.end()
        return CrossingScore(replay.milliseconds, date, game.moves, len(game.route), replay_name)

    def lines_of(self, tally: Tally[CrossingScore], gap: str) -> Iterator[Line]:
        titles = (sentence("fewestMoves"), sentence("bestTimes"))
        for ranking, title in enumerate(titles if tally.times else ()):
            yield Line(f"  {title}")
            for place, best in enumerate(tally.bests(ranking), 1):
                columns = (
                    f"  {place}. {best.moves - best.par:+4}",
                    sentence("movesColumn", moves=f"{best.moves:3}"),
                    sentence("parColumn", par=f"{best.par:<3}"),
                    sentence("secondsColumn", seconds=f"{best.milliseconds / 1000:8.3f}"),
                    best.date,
                )
                yield self.line_of(best, gap.join(columns))


def _parse_rules(data: Any, board: Board) -> CrossingRules:
    if fault := fault_of(board):
        raise ValueError(fault)
    return CrossingRules(field(data, "no_guess", bool))


def _parse_score(entry: Any) -> CrossingScore:
    milliseconds, date, replay = parse_win(entry)
    par = whole_number(entry, "par", 1)
    return CrossingScore(milliseconds, date, whole_number(entry, "moves", par), par, replay)


def _parse_records(data: Any) -> dict[Category, Tally[CrossingScore]]:
    return parse_records(data, lambda entry: "", _parse_score)


_FORMAT = ReplayFormat("crossing", CROSSING_MOVE_KINDS, CrossingRules._asdict, _parse_rules)

BOOK = CrossingBook(
    Shelf("crossing", _FORMAT),
    Document("crossing/records.json", "crossing records", 1, _parse_records, dump_records),
)
