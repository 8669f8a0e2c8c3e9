"""The minesweeper records as values and as JSON. docs/formats.md describes them."""

from __future__ import annotations

import re
from typing import Any, NamedTuple

from xpygames.rules.sweep import Level, Rules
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
    switches: tuple[str, ...]
    """The rules that are on, sorted. Any word is kept, so a new rule needs no new format."""

    @classmethod
    def of(cls, level: Level, rules: Rules) -> Category:
        switches = {
            "flagswin": rules.flags_win,
            "safechord": rules.safe_chord,
            "noguess": rules.no_guess,
        }
        return cls(level, rules.first_click, tuple(sorted(filter(switches.get, switches))))


class BestTime(NamedTuple):
    milliseconds: int
    date: str
    three_bv: int
    replay: str
    """A file name, or nothing if the replay could not be written."""


class Tally(NamedTuple):
    games: int = 0
    wins: int = 0
    streak: int = 0
    best_streak: int = 0
    times: tuple[BestTime, ...] = ()

    def after_loss(self) -> Tally:
        return self._replace(games=self.games + 1, streak=0)

    def after_win(self, best_time: BestTime | None) -> Tally:
        times = _ranked([*self.times, best_time])[:BEST_TIMES_KEPT] if best_time else self.times
        streak = self.streak + 1
        return Tally(self.games + 1, self.wins + 1, streak, max(streak, self.best_streak), times)

    def has_room_for(self, milliseconds: int) -> bool:
        return sum(each.milliseconds <= milliseconds for each in self.times) < BEST_TIMES_KEPT


Records = dict[Category, Tally]


def records_document(relative_path: str) -> Document[Records]:
    return Document(relative_path, "records", 1, _parse, _dump)


def _ranked(times: list[BestTime]) -> tuple[BestTime, ...]:
    """Of equal times, the earlier stays ahead."""
    return tuple(sorted(times, key=lambda each: each.milliseconds))


def _dump(records: Records) -> list[dict[str, Any]]:
    return [
        {
            **dump_level(category.level),
            "first_click": category.first_click,
            "switches": category.switches,
            **tally._asdict(),
            "times": [each._asdict() for each in tally.times],
        }
        for category, tally in records.items()
    ]


def _parse(data: Any) -> Records:
    if not isinstance(data, list):
        raise TypeError('"data" must be a list')
    records = {_parse_category(entry): _parse_tally(entry) for entry in data}
    if len(records) < len(data):
        raise ValueError("a size and rule set is listed twice")
    return records


def _parse_category(entry: Any) -> Category:
    switches = {_matching(_SWITCH, word, "switches") for word in field(entry, "switches", list)}
    return Category(parse_level(entry), parse_first_click(entry), tuple(sorted(switches)))


def _parse_tally(entry: Any) -> Tally:
    games = whole_number(entry, "games", 1)
    wins = whole_number(entry, "wins", 0, games)
    best_streak = whole_number(entry, "best_streak", 0, wins)
    streak = whole_number(entry, "streak", 0, best_streak)
    times = [_parse_time(each) for each in field(entry, "times", list)]
    return Tally(games, wins, streak, best_streak, _ranked(times))


def _parse_time(entry: Any) -> BestTime:
    return BestTime(
        whole_number(entry, "milliseconds", 0, LONGEST_GAME),
        _matching(_DATE, entry["date"], "date"),
        whole_number(entry, "three_bv", 1),
        _matching(_REPLAY_NAME, entry["replay"], "replay"),
    )


def _matching(pattern: str, value: Any, name: str) -> str:
    if not isinstance(value, str) or not re.fullmatch(pattern, value):
        raise ValueError(f'"{name}" cannot be {value!r}')
    return value
