"""The limit that a user may set on the size of the history. It costs old replays, never games."""

from sqlite3 import Connection

from xpygames.messages import warn
from xpygames.sentences import sentence
from xpygames.store import database
from xpygames.store.records import BESTS_SHOWN, RANKINGS, best_numbers
from xpygames.store.schema import pragma

_REMOVAL = "DELETE FROM replays WHERE number = ?"


def enforce(megabytes: int | None = None) -> None:
    """Remove the oldest replays until the history fits, and say which went.

    `megabytes` is a new limit, which holds until another is given. 0 is no limit.
    """
    limit = database.read(_stored_limit)
    if megabytes not in (None, limit):
        limit = megabytes or 0
        statement = "REPLACE INTO settings (name, value) VALUES ('megabytes', ?)"
        database.write(lambda db: db.execute(statement, [limit]))
    if limit and (gone := database.write(lambda db: _remove_replays(db, limit))):
        database.write_backup(lambda db: db.executemany(_REMOVAL, zip(gone)))
        database.tell(sentence("replaysRemoved", count=len(gone), last=gone[-1], limit=limit))


def _stored_limit(db: Connection) -> int:
    row = db.execute("SELECT value FROM settings WHERE name = 'megabytes'").fetchone()
    return max(0, row[0]) if row and isinstance(row[0], int) else 0


def _remove_replays(db: Connection, megabytes: int) -> list[int]:
    def is_too_large() -> bool:
        pages = pragma(db, "page_count") - pragma(db, "freelist_count")
        return pages * pragma(db, "page_size") > megabytes * 10**6

    if not is_too_large():
        return []
    last_games = """SELECT game, max(number) FROM games JOIN categories ON category = categories.id
        WHERE result != 'abandoned' AND origin NOT IN ('imported', 'carried') GROUP BY game"""
    spared = {number for _, number in db.execute(last_games)}
    for (category,) in db.execute("SELECT id FROM categories").fetchall():
        for ranking in RANKINGS:
            spared.update(best_numbers(db, category, ranking, BESTS_SHOWN))
    gone = []
    for (number,) in db.execute("SELECT number FROM replays ORDER BY number").fetchall():
        if not is_too_large():
            break
        if number not in spared:
            db.execute(_REMOVAL, [number])
            gone.append(number)
    if is_too_large():
        warn(sentence("limitTooSmall", limit=megabytes))
    return gone
