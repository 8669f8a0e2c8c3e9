"""Every ended game of every program, with its replay. Trouble raises StoreError."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import lru_cache, partial
from sqlite3 import Connection
from typing import Any, NamedTuple, Self

from xpygames.messages import excerpt, warn
from xpygames.rules.grid import LARGEST_SIDE, Grid
from xpygames.rules.sweep import FIRST_CLICKS, Level
from xpygames.sentences import sentence
from xpygames.store import ENDED, GAMES, RESULTS, StoreError, database

ORIGINS = ("played", "imported", "upgraded", "carried", "last")
"""Where a game came from. docs/formats.md says what each counts for."""

_PAGE = 500


class Category(NamedTuple):
    """Games that can be compared."""

    game: str
    columns: int
    rows: int
    mines: int = 0
    first_click: str = ""
    switches: tuple[str, ...] = ()
    """The rules that are on, sorted. Any word is kept, so a new rule needs no new format."""
    layers: int = 1

    @classmethod
    def of_box(cls, sides: Iterable[int]) -> Self:
        """Boxes of xcubes with the same three sides are one category."""
        columns, rows, layers = sorted(sides, reverse=True)
        return cls("xcubes", columns, rows, layers=layers)

    @property
    def level(self) -> Level:
        return Level(Grid(self.rows, self.columns), self.mines)


class Entry(NamedTuple):
    """One ended game. What is not known, or means nothing in that game, is None or empty."""

    id: str
    category: Category
    ended: str
    """The local date and time, or only the date."""
    result: str
    milliseconds: int
    par: int | None = None
    """The moves or clicks that the field is measured by: in minesweeper its 3BV."""
    moves: int | None = None
    flagless: int | None = None
    help: str = ""
    """A word for why the game is practice."""
    recovered: bool = False
    origin: str = "played"
    player: str = ""
    figures: Mapping[str, float] = {}
    """The game's own further figures."""
    number: int = 0
    has_replay: bool = False


class Filter(NamedTuple):
    """Which games to list. None lets all pass."""

    game: str | None = None
    columns: int | None = None
    rows: int | None = None
    mines: int | None = None
    result: str | None = None
    since: str | None = None
    until: str | None = None
    no_guess: bool | None = None
    no_flags: bool | None = None
    practice: bool | None = None
    is_abandoned: bool | None = None
    milliseconds: int | None = None


_CONDITIONS = {
    **{name: f"{name} = ?" for name in ("game", "columns", "rows", "mines", "result")},
    "since": "ended >= ?",
    "until": "substr(ended, 1, 10) <= ?",
    "no_guess": "(' ' || switches || ' ' LIKE '% noguess %') = ?",
    "no_flags": "flagless = ?",
    "practice": "(help != '') = ?",
    "is_abandoned": "(result = 'abandoned') = ?",
    "milliseconds": "milliseconds = ?",
}
_STORED = Entry._fields[2:-2]
_KEY = ", ".join(Category._fields)
_GAMES = "games CROSS JOIN categories ON category = categories.id"
_SELECT = f"""SELECT {_KEY}, games.id, {", ".join(_STORED)}, number,
    number IN (SELECT number FROM replays) FROM {_GAMES}"""

# Writing


def add(games: Iterable[tuple[Entry, bytes | None]]) -> list[int | None]:
    """File games with their packed replays, all or none. Return what insert() does for each."""
    batch = list(games)
    return database.write(lambda connection: [insert(connection, *each) for each in batch])


def insert(connection: Connection, entry: Entry, replay: bytes | None) -> int | None:
    """Return the game's number, or None if its id is filed already. Number 0 takes the next."""
    if connection.execute("SELECT 1 FROM games WHERE id = ?", [entry.id]).fetchone():
        return None
    names = f"number, id, category, {', '.join(_STORED)}"
    keys = (entry.number or None, entry.id, add_category(connection, entry.category))
    # JSON can hold a lone surrogate, and SQLite cannot.
    cells = (c.encode(errors="replace").decode() if isinstance(c, str) else c for c in entry[2:-3])
    values = (*keys, *cells, json.dumps(entry.figures))
    places = ", ".join("?" * len(values))
    number = connection.execute(f"INSERT INTO games ({names}) VALUES ({places})", values).lastrowid
    if replay:
        connection.execute("INSERT INTO replays (number, data) VALUES (?, ?)", (number, replay))
    return number


def add_category(connection: Connection, category: Category) -> int:
    """Return its id, which it gets now if it has none."""
    if (known := category_id(connection, category)) is not None:
        return known
    statement = f"INSERT INTO categories ({_KEY}) VALUES (?, ?, ?, ?, ?, ?, ?)"
    return connection.execute(statement, _key_of(category)).lastrowid or 0


def set_figures(entries: Iterable[Entry]) -> None:
    """Store figures that were worked out after the games were filed."""
    rows = [(json.dumps(each.figures), each.id) for each in entries]
    database.write(lambda db: db.executemany("UPDATE games SET figures = ? WHERE id = ?", rows))


def _key_of(category: Category) -> tuple[object, ...]:
    return (*category[:5], " ".join(category.switches), category.layers)


# Reading


def category_id(connection: Connection, category: Category) -> int | None:
    query = f"SELECT id FROM categories WHERE ({_KEY}) = (?, ?, ?, ?, ?, ?, ?)"
    row = connection.execute(query, _key_of(category)).fetchone()
    return int(row[0]) if row else None


def categories(connection: Connection, game: str) -> Iterator[tuple[int, Category]]:
    query = f"SELECT id, {_KEY} FROM categories WHERE game = ? ORDER BY id"
    for number, *key in connection.execute(query, [game]).fetchall():
        try:
            yield number, _category_of(*key)
        except ValueError as problem:
            warn(sentence("oddCategory", path=database.history_path(), fault=problem))


def select(connection: Connection, clauses: str, values: Iterable[object] = ()) -> list[Entry]:
    """Read the games that the clauses after WHERE pick. An odd row is left out, with a warning."""
    entries = []
    for row in connection.execute(f"{_SELECT} WHERE {clauses}", list(values)):
        try:
            entries.append(_entry_of(row))
        except ValueError as problem:
            warn(sentence("oddGame", place=place_of(row[-2]), fault=problem))
    return entries


def _where(wanted: Filter) -> tuple[str, list[object]]:
    given = {name: value for name, value in wanted._asdict().items() if value is not None}
    conditions = ["origin != 'last'", *(_CONDITIONS[name] for name in given)]
    return " AND ".join(conditions), list(given.values())


def newest(wanted: Filter, most: int = -1) -> list[Entry]:
    """Read some games, the newest first."""
    where, values = _where(wanted)
    clauses = f"{where} ORDER BY number DESC LIMIT ?"
    return database.read(lambda connection: select(connection, clauses, [*values, most]))


def pages(wanted: Filter, last: int | None = None) -> Iterator[list[Entry]]:
    """Read all the games, or the last few, in flat memory: the oldest first, a page at a time."""
    where, values = _where(wanted)
    span = f"""SELECT min(number), max(number) FROM
        (SELECT number FROM {_GAMES} WHERE {where} ORDER BY number DESC LIMIT ?)"""
    low, high = database.read(lambda db: db.execute(span, [*values, last or -1]).fetchone())
    clauses = f"{where} AND number BETWEEN ? AND ? ORDER BY number"

    def page(db: Connection, first: int) -> tuple[list[Entry], int | None]:
        end = min(first + _PAGE - 1, high)
        after = db.execute("SELECT min(number) FROM games WHERE number > ?", [end]).fetchone()
        return select(db, clauses, [*values, first, end]), after[0]

    while low is not None and low <= high:
        entries, low = database.read(partial(page, first=low))
        yield entries


def numbers(game: str) -> list[int]:
    """List the numbers of a program's games, the newest first."""
    query = """SELECT json_group_array(number) FROM games
        WHERE category IN (SELECT id FROM categories WHERE game = ?) AND origin != 'last'"""
    listed = database.read(lambda db: db.execute(query, [game]).fetchone())[0]
    return sorted(json.loads(listed), reverse=True)


def entries(wanted: list[int]) -> list[Entry]:
    """Read the games with these numbers, the newest first."""
    clauses = "number IN (SELECT value FROM json_each(?)) ORDER BY number DESC"
    return database.read(lambda db: select(db, clauses, [json.dumps(wanted)]))


def extent(game: str) -> tuple[int, int]:
    """Count a program's games, and find the highest of their numbers."""
    return len(found := numbers(game)), max(found, default=0)


def last_game(game: str) -> Entry | None:
    """Find the game that was last played to its end here."""
    clauses = """game = ? AND result != 'abandoned' AND origin NOT IN ('imported', 'carried')
        ORDER BY number DESC LIMIT 1"""
    return next(iter(database.read(lambda db: select(db, clauses, [game]))), None)


def firsts_by_figure(game: str, switch: str, figure: str) -> list[Entry]:
    """Find the first game for each value of a figure, in the categories that have this switch."""
    found = _with_switch(game, switch, "1")
    firsts = {each.figures[figure]: each for each in reversed(found) if figure in each.figures}
    return list(firsts.values())


def wins_with_switch(game: str, switch: str) -> list[Entry]:
    """Find the games that were won here, with help or not, in the categories with this switch."""
    return _with_switch(game, switch, "result = 'won' AND origin = 'played'")


def _with_switch(game: str, switch: str, condition: str) -> list[Entry]:
    kinds = "SELECT id FROM categories WHERE game = ? AND instr(' ' || switches || ' ', ?)"
    clauses = f"category IN ({kinds}) AND {condition} ORDER BY number"
    return database.read(lambda db: select(db, clauses, [game, f" {switch} "]))


def entry(number: int) -> Entry:
    for found in entries([number]):
        return found
    raise StoreError(sentence("noSuchGame", number=number))


def place_of(number: int) -> str:
    return sentence("gameOfHistory", path=database.history_path(), number=number)


# SQLite keeps any value in any column, so each is checked.


def _entry_of(row: tuple[Any, ...]) -> Entry:
    found = Entry(row[7], _category_of(*row[:7]), *row[8:])
    for name in ("ended", "help", "player", "figures"):
        _require(name, value := getattr(found, name), isinstance(value, str))
    for name in ("milliseconds", "par", "moves"):
        value = getattr(found, name)
        _require(name, value, value is None or (isinstance(value, int) and value >= 0))
    _require("ended", found.ended, re.fullmatch(ENDED, found.ended))
    _require("result", found.result, found.result in RESULTS)
    _require("origin", found.origin, found.origin in ORIGINS)
    figures = None
    with suppress(ValueError, RecursionError):
        figures = json.loads(row[-3])
    is_sound = isinstance(figures, dict) and all(
        isinstance(value, int | float) and 0 <= value < 2**63 for value in figures.values()
    )
    _require("figures", row[-3], is_sound)
    return found._replace(
        figures=figures or {}, recovered=bool(found.recovered), has_replay=bool(found.has_replay)
    )


@lru_cache(maxsize=64)
def _category_of(*key: Any) -> Category:
    category = Category(*key)
    _require("game", category.game, category.game in GAMES)
    for name in ("columns", "rows", "layers", "mines"):
        value = getattr(category, name)
        _require(name, value, isinstance(value, int) and 0 <= value <= LARGEST_SIDE**2)
    _require("first_click", category.first_click, category.first_click in ("", *FIRST_CLICKS))
    _require("switches", key[5], isinstance(key[5], str) and re.fullmatch("[a-z ]{0,200}", key[5]))
    return category._replace(switches=tuple(key[5].split()))


def _require(name: str, value: object, is_sound: object) -> None:
    if not is_sound:
        raise ValueError(sentence("impossibleValue", key=name, found=excerpt(repr(value))))
