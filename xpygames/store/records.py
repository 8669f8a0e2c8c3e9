"""Best times, counts and streaks, for each size and rule set."""

from __future__ import annotations

import os
import re
import time
from typing import Any, NamedTuple

from xpygames.messages import warn
from xpygames.rules.outcome import Outcome
from xpygames.rules.replay import Replay
from xpygames.rules.sweep import LEVELS, Level, Rules
from xpygames.store import files, replays
from xpygames.store.documents import Document, field, whole_number
from xpygames.store.files import StoreError
from xpygames.store.replayformat import (
    LONGEST_GAME,
    dump_level,
    parse_first_click,
    parse_level,
    replay_document,
)

BEST_TIMES_KEPT = 5

_REPLAYS = "sweeper/best"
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


def read_records() -> Records:
    return _RECORDS.read() or {}


def record_game(replay: Replay, outcome: Outcome) -> bool:
    """Count a finished game and keep its replay. True if no game was ever as fast."""
    with files.locked():
        if replay.is_helped:
            replays.keep_last(replay)
            return False
        # Trouble with one file must not cost what the others hold.
        try:
            replays.keep_last(replay)
        except StoreError as problem:
            unkept = str(problem)
        else:
            unkept = ""
        is_record = False
        if outcome is Outcome.WON:
            is_record = _count_win(replay)
        else:
            count_abandoned(replay.level, replay.rules)
        if unkept:
            warn(unkept)
        return is_record


def count_abandoned(level: Level, rules: Rules) -> None:
    """It counts as a loss."""
    category = Category.of(level, rules)
    with files.locked():
        _store(category, _tally(category).after_loss())


def best_replay(level: Level, rules: Rules) -> Replay | None:
    times = _tally(Category.of(level, rules)).times
    if not times or not times[0].replay:
        return None
    return replay_document(f"{_REPLAYS}/{times[0].replay}").read()


def _tally(category: Category) -> Tally:
    return read_records().get(category, Tally())


def _store(category: Category, tally: Tally) -> None:
    _RECORDS.update(lambda records: {**(records or {}), category: tally})


def _count_win(replay: Replay) -> bool:
    """A replay is written before the records name it, and removed after they cease to."""
    category = Category.of(replay.level, replay.rules)
    before, best_time, unkept = _tally(category), None, ""
    if before.has_room_for(replay.milliseconds):
        (rows, columns), mines = replay.level
        name = f"{columns}x{rows}-{mines}-{replay.milliseconds}ms-{os.urandom(4).hex()}.json"
        try:
            replay_document(f"{_REPLAYS}/{name}").update(lambda _: replay)
        except StoreError as problem:
            name, unkept = "", str(problem)
        today = time.strftime("%Y-%m-%d")
        best_time = BestTime(replay.milliseconds, today, replay.board.three_bv(), name)
    after = before.after_win(best_time)
    try:
        _store(category, after)
    except StoreError:
        if best_time:
            _discard_replay(best_time)
        raise
    if unkept:
        warn(unkept)
    for beaten in set(before.times) - set(after.times):
        _discard_replay(beaten)
    return after.times[0] is best_time


def _discard_replay(best_time: BestTime) -> None:
    if best_time.replay:
        replays.discard(f"{_REPLAYS}/{best_time.replay}")


def _ranked(times: list[BestTime]) -> tuple[BestTime, ...]:
    """Of equal times, the earlier stays ahead."""
    return tuple(sorted(times, key=lambda each: each.milliseconds))


# The table


def records_table() -> str:
    records = read_records()
    order = sorted(records, key=lambda category: (category.level.grid.size, category))
    return "\n\n".join(_section(each, records[each]) for each in order) or "No games yet."


def _section(category: Category, tally: Tally) -> str:
    names = [f"{name}: " for name, level in LEVELS.items() if level == category.level]
    rules = ", ".join([f"first click {category.first_click}", *category.switches])
    lines = [
        f"{''.join(names)}{category.level} ({rules})",
        f"  games {tally.games}, wins {tally.wins} ({100 * tally.wins // tally.games}%), "
        f"streak {tally.streak}, best streak {tally.best_streak}",
    ]
    if len(lines[0]) > 70:
        lines[:1] = [f"{''.join(names)}{category.level}", f"  ({rules})"]
    for place, (milliseconds, date, three_bv, _) in enumerate(tally.times, 1):
        seconds = milliseconds / 1000
        speed = f"{three_bv / seconds:.2f}" if seconds else "-"
        lines.append(f"  {place}. {seconds:9.3f} s   3BV {three_bv:<4}  3BV/s {speed:<6}  {date}")
    return "\n".join(lines)


# The file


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


_RECORDS = Document("sweeper/records.json", "records", 1, _parse, _dump)
