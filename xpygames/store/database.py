"""Transactions on history.sqlite, and the backup that restores it after damage.

The file is open for one transaction at a time, so that no idle program holds it. It has a
write-ahead log, so that no reader holds up a writer.
"""

import errno
import os
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, nullcontext, suppress
from sqlite3 import Connection
from typing import TypeVar

from xpygames.files import data_folder
from xpygames.messages import excerpt, warn
from xpygames.sentences import sentence
from xpygames.store import files, schema, warning_only
from xpygames.store.locks import lacks_locks, locked

T = TypeVar("T")

news: list[str] = []
"""What this run has restored or removed, for a window to show."""

_BUSY_SECONDS = 1
_PAGE_BYTES = 4096
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_NO_LOG = (sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_READONLY, sqlite3.SQLITE_IOERR)
_ERRNO_OF = {
    sqlite3.SQLITE_FULL: errno.ENOSPC,
    sqlite3.SQLITE_READONLY: errno.EACCES,
    sqlite3.SQLITE_IOERR: errno.EIO,
}
_NEWEST = "SELECT number, id, ended FROM games ORDER BY number DESC LIMIT 1"
_LAST_ANSWER = "SELECT answer, answered FROM answers ORDER BY answer DESC LIMIT 1"


class _OtherHistoryError(Exception):
    """The backup's last game or answer is not in the history, which was replaced or edited."""


def history_path() -> str:
    return os.path.join(data_folder(), "history.sqlite")


def backup_path() -> str:
    return os.path.join(data_folder(), "history-backup.sqlite")


def tell(text: str) -> None:
    news.append(text)
    warn(text)


def read(work: Callable[[Connection], T]) -> T:
    """Run queries. Without a file they see an empty history, and none is made."""
    with _explaining("read", history_path()):
        return _mending(history_path(), lambda: _read(work))


def write(work: Callable[[Connection], T]) -> T:
    """Store all of the work or none, and then bring the backup up to date."""
    with locked(), _explaining("write", history_path()):
        return _mending(history_path(), lambda: _write(work))


def write_backup(work: Callable[[Connection], object]) -> None:
    """Change the backup. Trouble with it costs only a warning."""

    def change() -> None:
        with closing(_begin_writing(backup_path())) as backup:
            if schema.is_empty(backup, backup_path()):
                schema.create(backup)
            work(backup)
            backup.commit()

    with warning_only(), locked(), _explaining("write", backup_path()):
        _mending(backup_path(), change)


def _read(work: Callable[[Connection], T]) -> T:
    path = history_path()
    if os.path.exists(path):
        # Without flock SQLite has no locks either, and only ours keeps writers out.
        guard, begin = (locked(), connect) if lacks_locks() else (nullcontext(), _begin_reading)
        with guard, closing(begin(path)) as connection:
            if not schema.is_empty(connection, path):
                return work(connection)
    if os.path.exists(backup_path()):
        return write(work)
    with closing(sqlite3.connect(":memory:")) as connection:
        schema.create(connection)
        return work(connection)


def _write(work: Callable[[Connection], T]) -> T:
    with closing(_begin_writing(history_path(), "wal")) as connection:
        is_new = schema.is_empty(connection, history_path())
        if is_new:
            schema.create(connection)
        restored = _restore(connection) if is_new and os.path.exists(backup_path()) else ""
        result = work(connection)
        connection.commit()
        if restored:
            tell(restored)
        _back_up(connection)
        return result


def _restore(history: Connection) -> str:
    """Fill a new history from the backup, and return the words for what came back."""
    try:
        with closing(connect(backup_path())) as backup:
            if schema.is_empty(backup, backup_path()):
                return ""
            schema.copy_news(backup, history)
    except sqlite3.Error as problem:
        if not _set_aside_if_damaged(backup_path(), problem):
            raise
    if not (newest := history.execute(_NEWEST).fetchone()):
        return "" if os.path.exists(backup_path()) else sentence("noBackup")
    return sentence("restored", path=backup_path(), number=newest[0], ended=newest[2])


def _back_up(history: Connection) -> None:
    def catch_up(backup: Connection) -> None:
        newest = backup.execute(_NEWEST).fetchone()
        is_known = "SELECT 1 FROM games WHERE number = ? AND id = ?"
        if newest and not history.execute(is_known, newest[:2]).fetchone():
            raise _OtherHistoryError
        answer = backup.execute(_LAST_ANSWER).fetchone()
        is_known = "SELECT 1 FROM answers WHERE answer = ? AND answered = ?"
        if answer and not history.execute(is_known, answer).fetchone():
            raise _OtherHistoryError
        schema.copy_news(history, backup)

    try:
        write_backup(catch_up)
    except _OtherHistoryError:
        name = os.path.basename(files.set_aside(backup_path(), "old"))
        tell(sentence("otherBackup", path=backup_path(), name=name))
        write_backup(catch_up)


def connect(path: str, options: str = "") -> Connection:
    """Open a database. `options` are those of an SQLite URI."""
    has_no_locks = lacks_locks()
    address = "".join(f"%{byte:02x}" for byte in os.fsencode(path))
    address = f"file:{address}?{options}{'&vfs=unix-none' * has_no_locks}"
    connection = sqlite3.connect(address, timeout=_BUSY_SECONDS, isolation_level=None, uri=True)
    connection.text_factory = lambda data: data.decode(errors="replace")
    if has_no_locks:  # the only mode in which the log needs no shared memory
        connection.execute("PRAGMA locking_mode = EXCLUSIVE")
    return connection


def _begin(connection: Connection, *statements: str) -> Connection:
    try:
        for statement in statements:
            connection.execute(statement).fetchall()
    except sqlite3.Error:
        connection.close()
        raise
    return connection


def _begin_reading(path: str) -> Connection:
    try:
        return _begin(connect(path, "mode=ro"), "BEGIN", "PRAGMA user_version")
    except sqlite3.Error as problem:
        log = f"{path}-wal"
        if _code_of(problem) not in _NO_LOG or (os.path.exists(log) and os.path.getsize(log)):
            raise
    return connect(path, "immutable=1")  # a full or read-only disk takes no index of the log


def _begin_writing(path: str, journal: str = "delete") -> Connection:
    # A kill between the two settings leaves one page, which has no room for a table.
    is_new = not os.path.exists(path) or os.path.getsize(path) <= _PAGE_BYTES
    setup = ("PRAGMA auto_vacuum = FULL", f"PRAGMA journal_mode = {journal}") * is_new
    # A plain BEGIN that reads first would fail at once, if another program wrote meanwhile.
    return _begin(connect(path), *setup, "BEGIN IMMEDIATE")


def _mending(path: str, transaction: Callable[[], T]) -> T:
    try:
        return transaction()
    except sqlite3.Error as problem:
        if _code_of(problem) not in _DAMAGE:
            raise
        with locked():
            _set_aside_if_damaged(path, problem)
            return transaction()


def _set_aside_if_damaged(path: str, problem: sqlite3.Error) -> bool:
    """Rename the file only if SQLite's own check of it finds damage too."""
    if _code_of(problem) not in _DAMAGE:
        return False
    try:
        with closing(connect(path)) as connection:
            if connection.execute("PRAGMA integrity_check(1)").fetchone()[0] == "ok":
                return False
    except sqlite3.Error as second:
        if _code_of(second) not in _DAMAGE:
            raise
    aside = files.set_aside(path)
    for ending in ("-wal", "-shm", "-journal"):
        with suppress(OSError):
            os.rename(path + ending, aside + ending)
    damage = sentence("damaged", place=path, format="history", fault=excerpt(str(problem)))
    tell(sentence("setAside", damage=damage, name=os.path.basename(aside)))
    if path == history_path() and not os.path.exists(backup_path()):
        tell(sentence("noBackup"))
    return True


def _code_of(problem: sqlite3.Error) -> int:
    return getattr(problem, "sqlite_errorcode", 0) & 0xFF


@contextmanager
def _explaining(verb: str, path: str) -> Iterator[None]:
    with files.trying_to(verb, path):
        try:
            yield
        except sqlite3.Error as problem:
            if _code_of(problem) == sqlite3.SQLITE_BUSY:
                raise OSError(errno.EBUSY, sentence("lockedError")) from problem
            if code := _ERRNO_OF.get(_code_of(problem)):
                raise OSError(code, os.strerror(code)) from problem
            raise OSError(excerpt(str(problem))) from problem
