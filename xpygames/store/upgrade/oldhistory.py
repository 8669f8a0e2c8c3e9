"""Reading sweeper/history.sqlite of 0.2.0, a row at a time."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import lru_cache
from typing import Any

from xpygames.messages import excerpt
from xpygames.sentences import sentence
from xpygames.store import StoreError, database, schema
from xpygames.store.formats.documents import whole_number
from xpygames.store.formats.replayformat import parse_first_click, parse_level
from xpygames.store.history import Category, Entry
from xpygames.store.upgrade.oldfiles import OldFiles, id_from, matching, old_path

_CLICKS = ("left_clicks", "right_clicks", "double_clicks")
_OPTIONAL = (*_CLICKS, "effective_clicks")
_KEY = ("columns", "rows", "mines", "first_click", "switches")
_COLUMNS = (
    *("number", *_KEY, "ended", "result", "help", "recovered", "carried", "milliseconds"),
    *("three_bv", "solved_three_bv", *_OPTIONAL, "flagless"),
)
_SELECT = f"""SELECT {", ".join(_COLUMNS)} FROM games LEFT JOIN categories ON category = id
    WHERE number BETWEEN ? AND ? ORDER BY number"""
_HIGHEST_NUMBER = 2**53
_LONGEST_DAMAGE = 10**6
"""How many numbers past a damaged page are tried."""
_PASSING_ERRORS = (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_FULL)


class OldHistory:
    """The file's games. The other members are set while those are read."""

    def __init__(self, old: OldFiles) -> None:
        self._old, self._path = old, old_path("sweeper", "history.sqlite")
        self._is_damaged = False
        self.highest_number = 0
        """The highest that was ever given, even to a game that is gone."""
        self.megabytes = 0

    def games(self) -> Iterator[tuple[Entry, bytes | None]]:
        """Yield each game with its packed replay, the oldest first."""
        if not os.path.exists(self._path):
            return
        with self._noting_damage(), closing(database.connect(self._path)) as db:
            db.execute("BEGIN")
            if not self._has_tables(db):
                return
            self.highest_number = self._number(db, "seq FROM sqlite_sequence WHERE name = 'games'")
            self.megabytes = self._number(db, "value FROM settings WHERE name = 'megabytes'")
            for row in self._rows(db):
                if entry := self._old.parse(f"{self._path}, game {row[0]}", _entry_of, row):
                    yield entry, self._replay(db, entry.number)

    def _has_tables(self, db: sqlite3.Connection) -> bool:
        mark, version = schema.pragma(db, "application_id"), schema.pragma(db, "user_version")
        if (mark, version) == (schema.APPLICATION_ID, 1):
            return True
        if mark == schema.APPLICATION_ID and version > 1:
            problem = sentence("newerFormat", path=self._path, found=version, version=1)
            self._old.problems.append(problem)
        elif db.execute("SELECT 1 FROM sqlite_master").fetchall():
            raise sqlite3.DatabaseError(sentence("foreignDatabase"))
        return False

    def _number(self, db: sqlite3.Connection, query: str) -> int:
        with self._noting_damage():
            for (value,) in db.execute(f"SELECT {query}").fetchall():
                if isinstance(value, int) and 0 < value < _HIGHEST_NUMBER:
                    return value
        return 0

    def _rows(self, db: sqlite3.Connection) -> Iterator[tuple[Any, ...]]:
        reached = 0
        with self._noting_damage():
            for row in db.execute(_SELECT, (1, _HIGHEST_NUMBER)):
                reached = row[0]
                yield row
            return
        # A damaged page ends the scan, but the rows behind it can still be looked up.
        for number in range(reached + 1, min(self.highest_number, reached + _LONGEST_DAMAGE) + 1):
            with self._noting_damage():
                yield from db.execute(_SELECT, (number, number)).fetchall()

    def _replay(self, db: sqlite3.Connection, number: int) -> bytes | None:
        with self._noting_damage():
            for (data,) in db.execute("SELECT data FROM replays WHERE number = ?", [number]):
                if isinstance(data, bytes):
                    return data
                fault = sentence("badPacking", key="data")
                self._old.problems.append(f"{self._path}, game {number}: {fault}")
        return None

    @contextmanager
    def _noting_damage(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as problem:
            text = sentence("cannotRead", path=self._path, cause=excerpt(str(problem)))
            if getattr(problem, "sqlite_errorcode", 0) & 0xFF in _PASSING_ERRORS:
                raise StoreError(text) from problem
            if not self._is_damaged:
                self._old.problems.append(text)
            self._is_damaged = True


def _entry_of(values: tuple[Any, ...]) -> Entry:
    row = dict(zip(_COLUMNS, values, strict=True))
    known = ("solved_three_bv", *(name for name in _OPTIONAL if row[name] is not None))
    figures = {name: whole_number(row, name) for name in known}
    return Entry(
        id_from(*values),
        _category_of(*(row[name] for name in _KEY)),
        matching(r"\d{4}-\d\d-\d\d( \d\d:\d\d:\d\d)?", row["ended"], "ended"),
        matching("won|lost|abandoned", row["result"], "result"),
        whole_number(row, "milliseconds"),
        par=whole_number(row, "three_bv"),
        moves=min(sum(figures.get(name, 0) for name in _CLICKS), 2**62) if known[1:] else None,
        flagless=None if row["flagless"] is None else whole_number(row, "flagless"),
        help=matching("(?s).*", row["help"], "help"),
        recovered=bool(row["recovered"]),
        origin="carried" if row["carried"] else "upgraded",
        figures=figures,
        number=row["number"],
    )


@lru_cache(maxsize=64)
def _category_of(*key: Any) -> Category:
    data = dict(zip(_KEY, key, strict=True))
    (rows, columns), mines = parse_level(data)
    switches = tuple(matching("[a-z ]{0,200}", data["switches"], "switches").split())
    return Category("xsweeper", columns, rows, mines, parse_first_click(data), switches)
