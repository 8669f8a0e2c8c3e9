"""The records: counts, streaks, bests and averages, each a query on the history."""

from collections.abc import Iterable
from sqlite3 import Connection
from typing import Literal, NamedTuple

from xpygames.messages import warn
from xpygames.sentences import sentence
from xpygames.store import database, history
from xpygames.store.history import Category, Entry
from xpygames.store.schema import FAIR_WIN

BESTS_SHOWN = 5
AVERAGED_WINS = (10, 100)

Score = Literal["milliseconds", "moves", "moves - par"]


def _lacks(figure: str) -> str:
    """Write the condition that a game does not have this figure, or has it as 0."""
    return f"NOT ifnull(iif(json_valid(figures), json_extract(figures, '$.{figure}'), 0), 0)"


RANKINGS = {
    "time": (_lacks("walkover"), "milliseconds"),
    "flagless": ("flagless", "milliseconds"),
    "speed": ("par > 1 AND milliseconds > 0", "1.0 * milliseconds / par"),
    "ioe": ("par > 1 AND moves > 0", "1.0 * moves / par, milliseconds"),
    "overPar": (
        f"typeof(moves + par) = 'integer' AND {_lacks('dash')}",
        "moves - par, milliseconds",
    ),
    "moves": ("moves > 0", "moves"),
    "single": (f"milliseconds > 0 AND origin != 'carried' AND {_lacks('paused')}", "milliseconds"),
}
"""For each list of bests, the wins that it takes and their order. Of equals the earlier leads."""

# Of the wins before there was a history only the best are known, which would flatter a mean.
_ALL_WINS = f"games INDEXED BY fair_wins WHERE category = ? AND {FAIR_WIN} AND origin != 'carried'"
_LAST = "ORDER BY ended DESC, number DESC LIMIT ?"


class Tally(NamedTuple):
    """The counts of one category. Practice and imported games are left out."""

    games: int = 0
    wins: int = 0
    streak: int = 0
    best_streak: int = 0


class Average(NamedTuple):
    """The means of some wins."""

    wins: int
    milliseconds: float
    par: float | None
    par_per_second: float | None


class Table(NamedTuple):
    """The records of one category."""

    category: Category
    tally: Tally
    bests: dict[str, list[Entry]]
    """By the name of the ranking."""
    averages: list[Average]
    """Of the last few wins, of more, and lastly of all."""


def tables(game: str, rankings: Iterable[str]) -> list[Table]:
    """Work out the records of each category that has any."""

    def work(db: Connection) -> list[Table]:
        found = []
        for key, category in history.categories(db, game):
            bests = {name: _bests(db, key, name, BESTS_SHOWN) for name in rankings}
            found.append(Table(category, _tally(db, key), bests, _averages(db, key)))
        return [each for each in found if each.tally.games or any(each.bests.values())]

    return database.read(work)


def best(category: Category, ranking: str) -> Entry | None:
    found = database.read(lambda db: _bests(db, history.category_id(db, category), ranking, 1))
    return found[0] if found else None


def last_scores(category: Category, score: Score, most: int) -> list[int]:
    """List that figure of the last fair wins, the oldest first."""
    query = f"SELECT {score} FROM {_ALL_WINS} AND typeof({score}) = 'integer' {_LAST}"
    rows = database.read(
        lambda db: db.execute(query, [history.category_id(db, category), most]).fetchall()
    )
    return [each for (each,) in reversed(rows)]


def best_numbers(db: Connection, category: int | None, ranking: str, most: int) -> list[int]:
    condition, order = RANKINGS[ranking]
    index = "quick_wins" if order == "milliseconds" else "fair_wins"
    query = f"""SELECT number FROM games INDEXED BY {index} WHERE category = ? AND {FAIR_WIN}
        AND {condition} ORDER BY {order}, ended, number LIMIT ?"""
    return [number for (number,) in db.execute(query, [category, most])]


def _bests(db: Connection, category: int | None, ranking: str, most: int) -> list[Entry]:
    numbers = best_numbers(db, category, ranking, most + BESTS_SHOWN)  # some rows may be odd
    return [win for each in numbers for win in history.select(db, "number = ?", [each])][:most]


def _tally(db: Connection, category: int) -> Tally:
    query = "SELECT games, wins, streak, best_streak FROM earlier_counts WHERE category = ?"
    earlier = Tally(*db.execute(query, [category]).fetchone() or ())
    if not all(isinstance(count, int) and count >= 0 for count in earlier):
        fault = sentence("impossibleValue", key="earlier_counts", found=tuple(earlier))
        warn(sentence("oddCategory", path=database.history_path(), fault=fault))
        earlier = Tally()
    # A digit for each game, in the order of the index: far quicker than a row for each.
    digit = "CASE result WHEN 'lost' THEN '0' WHEN 'won' THEN '1' WHEN 'abandoned' THEN '0' END"
    query = f"""SELECT ifnull(group_concat({digit}, ''), '') FROM games INDEXED BY results
        WHERE category = ? AND help = '' AND origin = 'played'"""
    results: str = db.execute(query, [category]).fetchone()[0]
    streaks = list(map(len, results.split("0")))
    streaks[0] += earlier.streak
    games, wins = earlier.games + len(results), earlier.wins + results.count("1")
    return Tally(games, wins, streaks[-1], max(earlier.best_streak, *streaks))


def _averages(db: Connection, category: int) -> list[Average]:
    means = "count(*), avg(milliseconds), avg(par), avg(1e3 * par / milliseconds)"
    wins = f"SELECT milliseconds, iif(typeof(par) = 'integer', par, NULL) AS par FROM {_ALL_WINS}"
    query = f"SELECT {means} FROM ({wins} {_LAST})"
    of_all = Average(*db.execute(f"SELECT {means} FROM ({wins})", [category]).fetchone())
    counts = (count for count in AVERAGED_WINS if count < of_all.wins)
    recent = [Average(*db.execute(query, [category, count]).fetchone()) for count in counts]
    return [*recent, of_all] if of_all.wins else []
