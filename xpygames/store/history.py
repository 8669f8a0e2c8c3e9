"""Every game of minesweeper that was played, with its replay. docs/formats.md has the tables."""

import re
import zlib
from collections.abc import Callable, Iterable
from functools import lru_cache
from sqlite3 import Connection
from typing import Any, NamedTuple

from xpygames.rules.replay import Replay
from xpygames.rules.sweep import Rules
from xpygames.sentences import sentence
from xpygames.store.database import Database, pragma
from xpygames.store.files import StoreError
from xpygames.store.recordformat import BEST_TIMES_KEPT, Category
from xpygames.store.replayformat import SIZE_LIMIT, parse_first_click, parse_level, replay_document

ENDED_FORMAT = "%Y-%m-%d %H:%M:%S"
RESULTS = ("won", "lost", "abandoned")
DEFAULT_MEGABYTES = 500
AVERAGED_WINS = (10, 100)

_TIMED = "result = 'won' AND help = '' AND NOT recovered"
_NO_FLAG_WINS = f"{_TIMED} AND flagless"
# Only the best wins were carried over, so they would flatter an average.
_PLAYED_WINS = f"{_TIMED} AND NOT carried"

_SCHEMA = f"""
CREATE TABLE categories (
    id INTEGER PRIMARY KEY, columns INTEGER NOT NULL, rows INTEGER NOT NULL,
    mines INTEGER NOT NULL, first_click TEXT NOT NULL, switches TEXT NOT NULL,
    UNIQUE (columns, rows, mines, first_click, switches));
CREATE TABLE games (
    number INTEGER PRIMARY KEY AUTOINCREMENT, category INTEGER NOT NULL REFERENCES categories,
    ended TEXT NOT NULL, result TEXT NOT NULL, help TEXT NOT NULL, recovered INTEGER NOT NULL,
    carried INTEGER NOT NULL, milliseconds INTEGER NOT NULL, three_bv INTEGER NOT NULL,
    solved_three_bv INTEGER NOT NULL, left_clicks INTEGER, right_clicks INTEGER,
    double_clicks INTEGER, effective_clicks INTEGER, flagless INTEGER);
CREATE TABLE replays (number INTEGER PRIMARY KEY REFERENCES games, data BLOB NOT NULL);
CREATE TABLE settings (name TEXT PRIMARY KEY, value NOT NULL);
CREATE INDEX played_wins ON games (
    category, number, milliseconds, three_bv, result, help, recovered, carried
) WHERE {_PLAYED_WINS};
CREATE INDEX no_flag_wins ON games (category, milliseconds) WHERE {_NO_FLAG_WINS}
"""
_OF_CATEGORY = """category = (SELECT id FROM categories
    WHERE (columns, rows, mines, first_click, switches) = (?, ?, ?, ?, ?))"""
_ENDED = re.compile(r"\d{4}-\d\d-\d\d( \d\d:\d\d:\d\d)?", re.ASCII)
_REPLAYS = replay_document("")


class Entry(NamedTuple):
    """One game. The clicks and `flagless` are None for an old record whose replay is lost."""

    category: Category
    ended: str
    """The local date and time. An old record has only a date."""
    result: str
    help: str
    """A word for why the game is practice, or nothing."""
    recovered: bool
    carried: bool
    """Whether it was taken over from the records when the history began."""
    milliseconds: int
    three_bv: int
    solved_three_bv: int
    left_clicks: int | None = None
    right_clicks: int | None = None
    double_clicks: int | None = None
    effective_clicks: int | None = None
    flagless: int | None = None
    number: int = 0
    has_replay: bool = False

    @property
    def speed(self) -> float | None:
        """Solved 3BV in a second."""
        return 1000 * self.solved_three_bv / self.milliseconds if self.milliseconds else None

    @property
    def ioe(self) -> float | None:
        clicks = (self.left_clicks or 0) + (self.right_clicks or 0) + (self.double_clicks or 0)
        return self.solved_three_bv / clicks if clicks else None


_STORED = Entry._fields[1:-2]
_SELECT = f"""SELECT columns, rows, mines, first_click, switches, {", ".join(_STORED)}, number,
    number IN (SELECT number FROM replays) FROM games CROSS JOIN categories ON category = id"""

Game = tuple[Entry, Replay[Rules] | None]


class Average(NamedTuple):
    """The means of some wins."""

    wins: int
    milliseconds: float
    three_bv: float
    speed: float | None


class Summary(NamedTuple):
    """What the history adds to one table of records."""

    averages: list[Average]
    """Of the last few wins, of more, and lastly of all."""
    no_flag_bests: list[Entry]


class Filter(NamedTuple):
    """Which games to list. None lets all pass."""

    columns: int | None = None
    rows: int | None = None
    mines: int | None = None
    result: str | None = None
    since: str | None = None
    until: str | None = None
    no_guess: bool | None = None
    no_flags: bool | None = None
    practice: bool | None = None
    newest: int | None = None
    """The highest number."""


_CONDITIONS = {
    **{name: f"{name} = ?" for name in ("columns", "rows", "mines", "result")},
    "since": "ended >= ?",
    "until": "substr(ended, 1, 10) <= ?",
    "no_guess": "(' ' || switches || ' ' LIKE '% noguess %') = ?",
    "no_flags": "flagless = ?",
    "practice": "(help != '') = ?",
    "newest": "number <= ?",
}


class History:
    """The file sweeper/history.sqlite. Trouble raises StoreError."""

    def __init__(self, earlier_games: Callable[[], Iterable[Game]]) -> None:
        """A new history begins with `earlier_games`."""
        self._earlier_games = earlier_games
        self._database = Database("sweeper/history.sqlite", "history", 1, self._create)

    def _create(self, connection: Connection) -> None:
        for statement in _SCHEMA.split(";"):
            connection.execute(statement)
        for entry, replay in self._earlier_games():
            _insert(connection, entry, replay and _pack(replay))

    def add(self, games: Iterable[Game], megabytes: int | None = None) -> None:
        """`megabytes` is a new limit for the file, which holds until another is given."""
        packed = [(entry, replay and _pack(replay)) for entry, replay in games]

        def work(connection: Connection) -> None:
            for entry, data in packed:
                _insert(connection, entry, data)
            if megabytes:
                connection.execute("REPLACE INTO settings VALUES ('megabytes', ?)", [megabytes])
            _prune(connection)

        self._database.write(work)

    def entries(self, wanted: Filter, most: int | None = None, skip: int = 0) -> list[Entry]:
        """The newest first."""
        given = {name: value for name, value in wanted._asdict().items() if value is not None}
        where = " AND ".join(_CONDITIONS[name] for name in given) or "1"
        query = f"{_SELECT} WHERE {where} ORDER BY number DESC LIMIT ? OFFSET ?"
        values = [*given.values(), -1 if most is None else most, skip]
        return self._database.read(lambda db: list(map(_entry_of, db.execute(query, values))))

    def extent(self) -> tuple[int, int]:
        """How many games there are, and the highest number."""
        query = "SELECT (SELECT count(*) FROM games), (SELECT ifnull(max(number), 0) FROM games)"
        count, newest = self._database.read(lambda db: db.execute(query).fetchone())
        return count, newest

    def summaries(self, categories: Iterable[Category]) -> dict[Category, Summary]:
        wanted = list(categories)
        return self._database.read(lambda db: {each: _summary(db, each) for each in wanted})

    def last_times(self, category: Category, most: int) -> list[int]:
        """The milliseconds of the last wins that count, the oldest first."""

        def work(connection: Connection) -> list[int]:
            rows = connection.execute(_last_wins("milliseconds"), [*_key(category), most])
            return [_count(row[0], "milliseconds") for row in rows][::-1]

        return self._database.read(work)

    def replay(self, number: int) -> Replay[Rules]:
        query = "SELECT data FROM games LEFT JOIN replays USING (number) WHERE number = ?"
        row = self._database.read(lambda db: db.execute(query, [number]).fetchone())
        if row is None:
            raise StoreError(sentence("noSuchGame", number=number))
        if row[0] is None:
            raise StoreError(sentence("replayNotKept", number=number))
        place = sentence("gameOfHistory", path=self._database.path, number=number)
        try:
            text = zlib.decompressobj().decompress(row[0], SIZE_LIMIT).decode()
        except (zlib.error, ValueError, TypeError):
            raise StoreError(f"{place}: {sentence('badPacking', key='data')}") from None
        return _REPLAYS.decode(text, place)


def _pack(replay: Replay[Rules]) -> bytes | None:
    """None for a game that is too long for a replay."""
    try:
        return zlib.compress(_REPLAYS.encode(replay))
    except StoreError:
        return None


def _key(category: Category) -> tuple[int, int, int, str, str]:
    ((rows, columns), mines), first_click, switches = category
    return columns, rows, mines, first_click, " ".join(switches)


def _insert(connection: Connection, entry: Entry, data: bytes | None) -> None:
    key = _key(entry.category)
    connection.execute("INSERT OR IGNORE INTO categories VALUES (NULL, ?, ?, ?, ?, ?)", key)
    category = _OF_CATEGORY.removeprefix("category = ")
    number = connection.execute(
        f"INSERT INTO games VALUES (NULL, {category}{', ?' * len(_STORED)})", (*key, *entry[1:-2])
    ).lastrowid
    if data:
        connection.execute("INSERT INTO replays VALUES (?, ?)", (number, data))


def _prune(connection: Connection) -> None:
    """Past the limit the oldest replays go, and then the oldest games. No-flag bests stay."""
    setting = connection.execute("SELECT value FROM settings WHERE name = 'megabytes'").fetchone()
    megabytes = _count(setting[0], "megabytes") if setting else DEFAULT_MEGABYTES
    most_pages = megabytes * 10**6 // pragma(connection, "page_size")

    def is_too_large() -> bool:
        return pragma(connection, "page_count") - pragma(connection, "freelist_count") > most_pages

    if not is_too_large():
        return
    bests = f"""SELECT number FROM games WHERE {_NO_FLAG_WINS} AND category = ?
        ORDER BY milliseconds, number LIMIT {BEST_TIMES_KEPT}"""
    categories = connection.execute("SELECT id FROM categories").fetchall()
    spared = ", ".join(
        str(row[0]) for each in categories for row in connection.execute(bests, each)
    )
    for table, at_once in (("replays", 1), ("games", 50)):
        removal = f"""DELETE FROM {table} WHERE number IN (SELECT number FROM {table}
            WHERE number NOT IN ({spared}) ORDER BY number LIMIT {at_once})"""
        while is_too_large() and connection.execute(removal).rowcount:
            pass


def _last_wins(columns: str) -> str:
    return f"""SELECT {columns} FROM games WHERE {_PLAYED_WINS} AND {_OF_CATEGORY}
        ORDER BY number DESC LIMIT ?"""


def _summary(connection: Connection, category: Category) -> Summary:
    key = _key(category)
    means = "SELECT count(*), avg(milliseconds), avg(three_bv), avg(1e3 * three_bv / milliseconds)"
    whole = f"{means} FROM games WHERE {_PLAYED_WINS} AND {_OF_CATEGORY}"
    of_all = Average(*connection.execute(whole, key).fetchone())
    recent = f"{means} FROM ({_last_wins('milliseconds, three_bv')})"
    averages = [
        Average(*connection.execute(recent, [*key, count]).fetchone())
        for count in AVERAGED_WINS
        if count < of_all.wins
    ]
    bests = f"""{_SELECT} WHERE {_NO_FLAG_WINS} AND {_OF_CATEGORY}
        ORDER BY milliseconds, number LIMIT {BEST_TIMES_KEPT}"""
    no_flag_bests = list(map(_entry_of, connection.execute(bests, key)))
    return Summary([*averages, of_all] if of_all.wins else [], no_flag_bests)


def _entry_of(row: tuple[Any, ...]) -> Entry:
    """SQLite keeps any value in any column, so each is checked."""
    ended, result, help_, recovered, carried, *figures, number, has_replay = row[5:]
    if not (isinstance(ended, str) and _ENDED.fullmatch(ended)):
        raise _impossible("ended", ended)
    if result not in RESULTS:
        raise _impossible("result", result)
    if not isinstance(help_, str):
        raise _impossible("help", help_)
    for place, value in enumerate(figures):
        if value is not None or place < 3:
            _count(value, _STORED[5 + place])
    standing = (result, help_, bool(recovered), bool(carried))
    return Entry._make(
        (_category_of(*row[:5]), ended, *standing, *figures, number, bool(has_replay))
    )


@lru_cache(maxsize=64)
def _category_of(columns: Any, rows: Any, mines: Any, first_click: Any, switches: Any) -> Category:
    if not (isinstance(switches, str) and re.fullmatch(r"[a-z ]{0,200}", switches)):
        raise _impossible("switches", switches)
    data = {"columns": columns, "rows": rows, "mines": mines, "first_click": first_click}
    return Category(parse_level(data), parse_first_click(data), tuple(switches.split()))


def _count(value: object, name: str) -> int:
    if not isinstance(value, int) or value < 0:
        raise _impossible(name, value)
    return value


def _impossible(name: str, value: object) -> ValueError:
    return ValueError(sentence("impossibleValue", key=name, found=repr(value)))
