"""Reading the records of 0.1.0 and 0.2.0: counts, bests, cube records and rounds."""

from collections import Counter
from functools import partial
from typing import Any, NamedTuple

from xpygames.rules.cubes import LARGEST_SIDE
from xpygames.store.formats.documents import field, whole_number
from xpygames.store.formats.replayformat import LONGEST_GAME, parse_first_click, parse_level
from xpygames.store.history import Category, Entry
from xpygames.store.records import Tally
from xpygames.store.upgrade import OLD_FOLDERS
from xpygames.store.upgrade.oldfiles import OldFiles, id_from, matching, old_path

_MOST_GAMES = 10**12
_LONGEST_HOLDER = 64


class Best(NamedTuple):
    """A win in the old records."""

    entry: Entry
    replay_name: str
    """Of a file in best/, or nothing."""


class OldTable(NamedTuple):
    """The old records of one category."""

    category: Category
    tally: Tally
    bests: list[Best]


class CarriedIds:
    """Ids for games of which only a few figures are known. Equal games are numbered."""

    def __init__(self) -> None:
        self._seen: Counter[str] = Counter()

    def give(self, entry: Entry) -> Entry:
        moves = None if entry.category.game == "xsweeper" else entry.moves  # not in its records
        facts = (*entry.category, entry.ended, entry.result, entry.milliseconds, entry.par)
        key = id_from(*facts, moves, entry.player)
        self._seen[key] += 1
        return entry._replace(id=id_from(key, self._seen[key]), origin="carried")


def tables(old: OldFiles, game: str) -> list[OldTable]:
    """Read the records of xsweeper or xmines."""
    path, ids = old_path(OLD_FOLDERS[game], "records.json"), CarriedIds()
    seen = set()

    def parse(data: Any) -> OldTable:
        (rows, columns), mines = parse_level(data)
        words = {matching("[a-z]{1,20}", w, "switches") for w in field(data, "switches", list)}
        first_click = parse_first_click(data) if game == "xsweeper" else ""
        category = Category(game, columns, rows, mines, first_click, tuple(sorted(words)))
        if category in seen:
            raise ValueError("a size and rule set is listed twice")
        tally, times = _parse_tally(data), field(data, "times", list)
        seen.add(category)
        place, parse_best = f"{path}, a best of {category.level}", partial(_parse_best, category)
        bests = filter(None, (old.parse(place, parse_best, each) for each in times))
        return OldTable(category, tally, [Best(ids.give(win), name) for win, name in bests])

    return old.entries(path, "records" if game == "xsweeper" else "crossing records", "", parse)


def _parse_tally(data: Any) -> Tally:
    games = whole_number(data, "games", 1, _MOST_GAMES)
    wins = whole_number(data, "wins", 0, games)
    best_streak = whole_number(data, "best_streak", 0, wins)
    return Tally(games, wins, whole_number(data, "streak", 0, best_streak), best_streak)


def _parse_best(category: Category, data: Any) -> Best:
    milliseconds = whole_number(data, "milliseconds", 0, LONGEST_GAME)
    win = Entry(
        "", category, matching(r"\d{4}-\d\d-\d\d", data["date"], "date"), "won", milliseconds
    )
    if category.game == "xsweeper":
        par = whole_number(data, "three_bv", 1)
        win = win._replace(par=par, figures={"solved_three_bv": par})
    else:
        par = whole_number(data, "par", 1)
        win = win._replace(par=par, moves=whole_number(data, "moves", par))
    return Best(win, matching(r"([0-9a-z-]{1,80}\.json)?", data["replay"], "replay"))


def cube_records(old: OldFiles) -> list[Entry]:
    def parse(data: Any) -> Entry:
        box = Category.of_box(whole_number(data, axis, 1, LARGEST_SIDE) for axis in "xyz")
        holder = field(data, "holder", str)[:_LONGEST_HOLDER].encode(errors="backslashreplace")
        moves = whole_number(data, "moves", 1)
        return Entry("", box, "", "won", 0, moves=moves, player=holder.decode())

    found = old.entries(old_path("cubes", "records.json"), "cube records", "records", parse)
    return list(map(CarriedIds().give, found))


def rounds(old: OldFiles) -> list[Entry]:
    """Read the last rounds of xsupermine, the oldest first."""

    def parse(data: Any) -> Entry:
        mines = whole_number(data, "mines", 0, 16 * 16)
        side = 9 if mines < 35 else 16  # the two levels share no number of mines
        is_won = matching("player|computer", data["winner"], "winner") == "player"
        milliseconds = 1000 * whole_number(data, "seconds", 0, LONGEST_GAME)
        category, result = Category("xsupermine", side, side, mines), "won" if is_won else "lost"
        return Entry("", category, "", result, milliseconds, moves=whole_number(data, "attempts"))

    found = old.entries(old_path("rounds.json"), "rounds", "rounds", parse)
    return list(map(CarriedIds().give, reversed(found)))
