"""The tries at the daily fields, the streak and the line to share: all queries on the store."""

from contextlib import suppress
from datetime import date
from typing import Any, NamedTuple

from xpygames.play import background
from xpygames.play.fairness import Help
from xpygames.play.filing import end_game, open_store
from xpygames.play.series import DAILY, daily_name, day_in, series_of
from xpygames.play.series.fields import grade_of
from xpygames.play.stored import expose
from xpygames.rules.game import Game
from xpygames.rules.replay import Replay
from xpygames.sentences import sentence
from xpygames.store import StoreError, history
from xpygames.store.history import Entry
from xpygames.store.unfinished import GameFile, saved_games


def today() -> str:
    """Name the field of the local date."""
    return daily_name(date.today())


def date_of(series: str) -> date:
    return date.fromisoformat(day_in(series))


def first_tries(game_name: str) -> dict[date, Entry]:
    """Find the first game that the history has on each day's field."""
    background.wait()
    found: dict[date, Entry] = {}
    for entry in history.firsts_by_figure(game_name, DAILY, "day"):
        with suppress(ValueError):  # the figure is no date
            found[date.fromisoformat(f"{int(entry.figures['day']):08}")] = entry
    return found


def counts(first_try: Entry) -> bool:
    return not first_try.help and first_try.origin == "played"


class Tries(NamedTuple):
    """What the store knows of one day's field."""

    has_ended: bool
    is_under_way: bool


def tries_at(game_name: str, series: str) -> Tries:
    # A game moves from its file into the history, so in this order it cannot be missed.
    background.SAVING.wait()
    endings = [
        saved.ending
        for file, saved in saved_games(game_name)
        if (replay := file.replay_in(saved)) and series_of(replay.rules) == series
    ]
    has_ended = any(endings) or date_of(series) in first_tries(game_name)
    return Tries(has_ended, None in endings)


def why_practice(series: str, tries: Tries) -> Help | None:
    """Say why a new game on this field would not count."""
    if tries.has_ended:
        return Help.RETRY
    return Help.LATE if date_of(series) < date.today() else None


def is_still_to_play(game_name: str, series: str) -> bool:
    return why_practice(series, tries_at(game_name, series)) is None


def give_away(game_name: str, game: Game) -> bool:
    """Use up the first try at a field whose mines are shown. Return whether there was one."""
    open_store()
    if not is_still_to_play(game_name, series_of(game.setup)):
        return False
    assert game.board
    expose([game.board], Help.SAVED)
    replay: Replay[Any] = Replay(game.board, game.setup, (), 0, True, Help.SAVED.value)
    end_game(GameFile(game_name), replay, "abandoned", "").file()
    return True


def streaks(tries: dict[date, Entry], last_day: date) -> tuple[int, int]:
    """Count the days in a row that were won: up to this day, and at best.

    A day that is not played yet does not break the streak.
    """
    runs: dict[int, int] = {}
    for day, entry in sorted(tries.items()):
        if counts(entry) and entry.result == "won":
            runs[day.toordinal()] = runs.get(day.toordinal() - 1, 0) + 1
    end = last_day.toordinal() - (last_day not in tries)
    return runs.get(end, 0), max(runs.values(), default=0)


def result_of(first_try: Entry) -> str:
    """Put a first try into words that say nothing about the field."""
    seconds = f"{first_try.milliseconds // 100 / 10:.1f}"
    if not counts(first_try):
        return sentence("dayPractised")
    if first_try.result != "won":
        return sentence("dayLost", seconds=seconds)
    if stars := int(first_try.figures.get("stars", 0)):
        return sentence("dayWonWithStars", seconds=seconds, stars=stars)
    return sentence("dayWon", seconds=seconds)


def share_line(game_name: str, series: str) -> str:
    """Describe the first try at this field, or at today's if `series` names no day."""
    day, tries = date_of(series if day_in(series) else today()), first_tries(game_name)
    if day not in tries:
        raise StoreError(sentence("nothingToShare"))
    return sentence(
        "shareLine",
        game=game_name,
        day=day,
        grade=sentence(f"{grade_of(day)}Rule"),
        result=result_of(tries[day]),
        streak=streaks(tries, day)[0],
    )
