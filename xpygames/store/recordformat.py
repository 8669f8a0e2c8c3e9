"""Records as values, and those of minesweeper as JSON. docs/formats.md describes them."""

import re
from collections.abc import Callable
from typing import Any, Generic, NamedTuple, Protocol, Self, TypeVar

from xpygames.rules.sweep import Level, Rules
from xpygames.sentences import sentence
from xpygames.store.documents import Document, field, whole_number
from xpygames.store.replayformat import LONGEST_GAME, dump_level, parse_first_click, parse_level

BEST_TIMES_KEPT = 5

_DATE = r"[0-9]{4}-[0-9]{2}-[0-9]{2}"
_REPLAY_NAME = r"([0-9a-z-]{1,80}\.json)?"
_SWITCH = r"[a-z]{1,20}"


class Category(NamedTuple):
    """Games that can be compared."""

    level: Level
    first_click: str
    """Empty in xmines, which has no such rule."""
    switches: tuple[str, ...]
    """The rules that are on, sorted. Any word is kept, so a new rule needs no new format."""

    @classmethod
    def of(cls, level: Level, rules: Rules) -> Self:
        switches = {
            "flagswin": rules.flags_win,
            "safechord": rules.safe_chord,
            "noguess": rules.no_guess,
        }
        return cls(level, rules.first_click, tuple(sorted(filter(switches.get, switches))))


class Score(Protocol):
    """A win that the records keep."""

    @property
    def milliseconds(self) -> int: ...

    @property
    def replay(self) -> str: ...

    @property
    def ranks(self) -> tuple[tuple[int, ...], ...]:
        """What each list of bests is sorted by. The first list holds the record."""


W = TypeVar("W", bound=Score)


class BestTime(NamedTuple):
    """A win at minesweeper."""

    milliseconds: int
    date: str
    three_bv: int
    replay: str
    """A file name, or nothing if the replay could not be written."""

    @property
    def ranks(self) -> tuple[tuple[int, ...], ...]:
        return ((self.milliseconds,),)


class Tally(NamedTuple, Generic[W]):
    """All the games of one category."""

    games: int = 0
    wins: int = 0
    streak: int = 0
    best_streak: int = 0
    times: tuple[W, ...] = ()
    """The wins that are in any list of bests, the fastest first."""

    def __str__(self) -> str:
        return sentence(
            "tally",
            games=self.games,
            wins=self.wins,
            percent=100 * self.wins // self.games,
            streak=self.streak,
            best=self.best_streak,
        )

    def bests(self, ranking: int = 0) -> list[W]:
        """Of equal wins, the earlier stays ahead."""
        return sorted(self.times, key=lambda each: each.ranks[ranking])[:BEST_TIMES_KEPT]

    def after_loss(self) -> Self:
        return self._replace(games=self.games + 1, streak=0)

    def after_win(self, best_time: W | None) -> "Tally[W]":
        times = self.times
        if best_time:
            rivals = self._replace(times=_by_time([*times, best_time]))
            kept = {id(each) for n in range(len(best_time.ranks)) for each in rivals.bests(n)}
            times = tuple(each for each in rivals.times if id(each) in kept)
        streak = self.streak + 1
        return Tally(self.games + 1, self.wins + 1, streak, max(streak, self.best_streak), times)


Records = dict[Category, Tally[BestTime]]


def records_document(relative_path: str) -> Document[Records]:
    def parse(data: Any) -> Records:
        return parse_records(data, parse_first_click, _parse_time)

    return Document(relative_path, "records", 1, parse, dump_records)


def _by_time(times: list[W]) -> tuple[W, ...]:
    return tuple(sorted(times, key=lambda each: each.milliseconds))


def dump_records(records: dict[Category, Tally[Any]]) -> list[dict[str, Any]]:
    return [
        {
            **dump_level(category.level),
            **({"first_click": category.first_click} if category.first_click else {}),
            "switches": category.switches,
            **tally._asdict(),
            "times": [each._asdict() for each in tally.times],
        }
        for category, tally in records.items()
    ]


def parse_records(
    data: Any, first_click_of: Callable[[Any], str], parse_score: Callable[[Any], W]
) -> dict[Category, Tally[W]]:
    if not isinstance(data, list):
        raise TypeError(sentence("dataNotList"))
    records = {}
    for entry in data:
        switches = {_matching(_SWITCH, word, "switches") for word in field(entry, "switches", list)}
        category = Category(parse_level(entry), first_click_of(entry), tuple(sorted(switches)))
        if category in records:
            raise ValueError(sentence("categoryTwice"))
        records[category] = _parse_tally(entry, parse_score)
    return records


def _parse_tally(entry: Any, parse_score: Callable[[Any], W]) -> Tally[W]:
    games = whole_number(entry, "games", 1)
    wins = whole_number(entry, "wins", 0, games)
    best_streak = whole_number(entry, "best_streak", 0, wins)
    streak = whole_number(entry, "streak", 0, best_streak)
    times = [parse_score(each) for each in field(entry, "times", list)]
    return Tally(games, wins, streak, best_streak, _by_time(times))


def parse_win(entry: Any) -> tuple[int, str, str]:
    """What every score has: its milliseconds, its date and the name of its replay."""
    return (
        whole_number(entry, "milliseconds", 0, LONGEST_GAME),
        _matching(_DATE, entry["date"], "date"),
        _matching(_REPLAY_NAME, entry["replay"], "replay"),
    )


def _parse_time(entry: Any) -> BestTime:
    milliseconds, date, replay = parse_win(entry)
    return BestTime(milliseconds, date, whole_number(entry, "three_bv", 1), replay)


def _matching(pattern: str, value: Any, name: str) -> str:
    if not isinstance(value, str) or not re.fullmatch(pattern, value):
        raise ValueError(sentence("impossibleValue", key=name, found=repr(value)))
    return value
