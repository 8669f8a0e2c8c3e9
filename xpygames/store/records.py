"""Keeping and showing the best times, counts and streaks, for each size and rule set."""

from __future__ import annotations

import os
import time

from xpygames.messages import warn
from xpygames.rules.outcome import Outcome
from xpygames.rules.replay import Replay
from xpygames.rules.sweep import LEVELS, Level, Rules
from xpygames.store import files, replays
from xpygames.store.files import StoreError
from xpygames.store.recordformat import BestTime, Category, Records, Tally, records_document
from xpygames.store.replayformat import replay_document

_RECORDS = records_document("sweeper/records.json")
_REPLAYS = "sweeper/best"
_LONGEST_HEADING = 70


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


# The table


def records_table(gap: str = "  ") -> str:
    """`gap` stands between the columns."""
    records = read_records()
    order = sorted(records, key=lambda category: (category.level.grid.size, category))
    return "\n\n".join(_section(each, records[each], gap) for each in order) or "No games yet."


def _section(category: Category, tally: Tally, gap: str) -> str:
    names = [f"{name}: " for name, level in LEVELS.items() if level == category.level]
    rules = ", ".join([f"first click {category.first_click}", *category.switches])
    lines = [
        f"{''.join(names)}{category.level} ({rules})",
        f"  games {tally.games}, wins {tally.wins} ({100 * tally.wins // tally.games}%), "
        f"streak {tally.streak}, best streak {tally.best_streak}",
    ]
    if len(lines[0]) > _LONGEST_HEADING:
        lines[:1] = [f"{''.join(names)}{category.level}", f"  ({rules})"]
    for place, (milliseconds, date, three_bv, _) in enumerate(tally.times, 1):
        seconds = milliseconds / 1000
        speed = f"{three_bv / seconds:.2f}" if seconds else "-"
        columns = (f"  {place}. {seconds:9.3f} s ", f"3BV {three_bv:<4}", f"3BV/s {speed:<6}", date)
        lines.append(gap.join(columns))
    return "\n".join(lines)
