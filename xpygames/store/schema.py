"""The tables of history.sqlite and of its backup. docs/formats.md explains them."""

from sqlite3 import Connection

from xpygames.sentences import sentence
from xpygames.store import StoreError

VERSION = 2
APPLICATION_ID = int.from_bytes(b"xpyg")

# The small ones come first, so that damage among the games cannot keep them from being restored.
TABLES = {
    "categories": """id INTEGER PRIMARY KEY, game TEXT NOT NULL, columns INTEGER NOT NULL,
        rows INTEGER NOT NULL, mines INTEGER NOT NULL, first_click TEXT NOT NULL,
        switches TEXT NOT NULL, layers INTEGER NOT NULL""",
    "earlier_counts": """category INTEGER PRIMARY KEY REFERENCES categories, games INTEGER NOT NULL,
        wins INTEGER NOT NULL, streak INTEGER NOT NULL, best_streak INTEGER NOT NULL""",
    "settings": "name TEXT PRIMARY KEY, value NOT NULL",
    "answers": """answer INTEGER PRIMARY KEY, answered TEXT NOT NULL, game TEXT NOT NULL,
        kind TEXT NOT NULL, position TEXT NOT NULL, is_right INTEGER NOT NULL,
        milliseconds INTEGER NOT NULL, drill_set TEXT NOT NULL""",
    "games": """number INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT NOT NULL UNIQUE,
        category INTEGER NOT NULL REFERENCES categories, ended TEXT NOT NULL, result TEXT NOT NULL,
        milliseconds INTEGER NOT NULL, par INTEGER, moves INTEGER, flagless INTEGER,
        help TEXT NOT NULL, recovered INTEGER NOT NULL, origin TEXT NOT NULL, player TEXT NOT NULL,
        figures TEXT NOT NULL""",
    "replays": "number INTEGER PRIMARY KEY REFERENCES games, data BLOB NOT NULL",
    "analyses": """number INTEGER PRIMARY KEY REFERENCES games, method INTEGER NOT NULL,
        data BLOB NOT NULL""",
}
_NOT_BACKED_UP = ("analyses",)  # they can be worked out again

FAIR_WIN = """result = 'won' AND help = '' AND NOT recovered AND origin != 'last'
    AND typeof(milliseconds) = 'integer' AND milliseconds >= 0"""
"""The games that can be among the bests."""

# With the first three, the records read hardly any row of the table.
_INDEXES = (
    "INDEX results ON games (category, origin, help, number, result)",
    f"INDEX quick_wins ON games (category, milliseconds, ended, number, flagless) WHERE {FAIR_WIN}",
    f"""INDEX fair_wins ON games (category, ended, number, milliseconds, par, moves, flagless,
        origin, result, help, recovered) WHERE {FAIR_WIN}""",
    "INDEX times ON games (milliseconds)",
    """UNIQUE INDEX category_keys
        ON categories (game, columns, rows, mines, first_click, switches, layers)""",
)


def columns_of(table: str) -> list[str]:
    return [column.split()[0] for column in TABLES[table].split(",")]


def pragma(connection: Connection, name: str) -> int:
    return int(connection.execute(f"PRAGMA {name}").fetchone()[0])


def is_empty(connection: Connection, path: str) -> bool:
    """Tell a file without tables from a history. Any other database raises StoreError."""
    marks = pragma(connection, "application_id"), pragma(connection, "user_version")
    if marks == (0, 0) and not connection.execute("SELECT 1 FROM sqlite_master").fetchall():
        return True
    if marks[1] > VERSION:
        raise StoreError(sentence("newerFormat", path=path, found=marks[1], version=VERSION))
    if marks != (APPLICATION_ID, VERSION):
        raise StoreError(sentence("cannotRead", path=path, cause=sentence("foreignDatabase")))
    return False


def create(connection: Connection) -> None:
    connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    connection.execute(f"PRAGMA user_version = {VERSION}")
    for table, columns in TABLES.items():
        connection.execute(f"CREATE TABLE {table} ({columns})")
    for index in _INDEXES:
        connection.execute(f"CREATE {index}")


def copy_news(source: Connection, target: Connection) -> None:
    """Copy the games and answers that are newer than the target's last, and the small tables."""
    newest = {
        key: target.execute(f"SELECT ifnull(max({key}), 0) FROM {table}").fetchone()
        for key, table in (("number", "games"), ("answer", "answers"))
    }
    for table in (each for each in TABLES if each not in _NOT_BACKED_UP):
        names = columns_of(table)
        listed, places, key = ", ".join(names), ", ".join("?" * len(names)), names[0]
        where, values = (f"{key} > ?", newest[key]) if key in newest else ("1", ())
        rows = source.execute(f"SELECT {listed} FROM {table} WHERE {where}", values)
        target.executemany(f"REPLACE INTO {table} ({listed}) VALUES ({places})", rows)
