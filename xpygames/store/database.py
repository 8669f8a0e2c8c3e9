"""A stored SQLite file, which gets the same care as a stored JSON file."""

from __future__ import annotations

import errno
import os
import sqlite3
from collections.abc import Callable
from contextlib import closing, suppress
from typing import TypeVar

from xpygames.messages import excerpt, warn
from xpygames.sentences import sentence
from xpygames.store import files
from xpygames.store.documents import DamageError
from xpygames.store.files import StoreError

T = TypeVar("T")
Work = Callable[[sqlite3.Connection], T]

APPLICATION_ID = int.from_bytes(b"xpyg")

_ERRNO_OF = {
    sqlite3.SQLITE_FULL: errno.ENOSPC,
    sqlite3.SQLITE_READONLY: errno.EACCES,
    sqlite3.SQLITE_IOERR: errno.EIO,
}


class Database:
    """One file, open only for one transaction at a time, so that no idle program locks it.

    Work raises ValueError or TypeError on a value that cannot be, which counts as damage.
    """

    def __init__(self, relative_path: str, kind: str, version: int, create: Work[object]) -> None:
        """`create` makes the tables of a new file, and its first rows."""
        self._relative_path = relative_path
        self._format = f"xpygames {kind}"
        self._version = version
        self._create = create

    @property
    def path(self) -> str:
        return os.path.join(files.data_folder(), self._relative_path)

    def read(self, work: Work[T]) -> T:
        """With no file, `work` sees what a new one would hold, and none is made."""
        if files.lacks_locks():  # then SQLite has none either, and only ours keeps writers out
            return self._transact_or_set_aside(work, "read")
        try:
            return self._transact(work, "read")
        except DamageError as damage:
            try:
                return self._transact_or_set_aside(work, "read")
            except StoreError as problem:
                raise StoreError(f"{damage}; {problem}") from problem

    def write(self, work: Work[T]) -> T:
        """All of the work is stored, or none."""
        return self._transact_or_set_aside(work, "write")

    def _transact_or_set_aside(self, work: Work[T], verb: str) -> T:
        with files.locked():
            try:
                return self._transact(work, verb)
            except DamageError as damage:
                aside = files.set_aside(self.path)
                with suppress(OSError):
                    os.rename(f"{self.path}-journal", f"{aside}-journal")
                warn(f"{damage}; set aside as {os.path.basename(aside)}")
            return self._transact(work, verb)

    def _transact(self, work: Work[T], verb: str) -> T:
        with files.trying_to(verb, self.path):
            if verb == "write":
                files.make_folder(os.path.dirname(self.path))
            try:
                if verb == "write" or os.path.exists(self.path):
                    with closing(_connect(self.path)) as connection:
                        connection.execute("BEGIN")
                        is_new = self._is_new(connection)
                        if verb == "write" or not is_new:
                            return self._run(connection, work, is_new)
                with closing(_connect(":memory:")) as connection:
                    return self._run(connection, work, is_new=True)
            except (sqlite3.Error, ValueError, TypeError) as problem:
                raise self._explain(problem) from problem

    def _run(self, connection: sqlite3.Connection, work: Work[T], is_new: bool) -> T:
        if is_new:
            connection.commit()
            connection.execute("PRAGMA auto_vacuum = FULL")  # works only outside a transaction
            connection.execute("BEGIN")
            connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
            connection.execute(f"PRAGMA user_version = {self._version}")
            self._create(connection)
        result = work(connection)
        connection.commit()
        return result

    def _is_new(self, connection: sqlite3.Connection) -> bool:
        """Whether it is empty, as a kill during the first write leaves it."""
        marks = pragma(connection, "application_id"), pragma(connection, "user_version")
        if marks == (0, 0) and not connection.execute("SELECT 1 FROM sqlite_master").fetchall():
            return True
        if marks[1] > self._version:
            raise StoreError(
                sentence("newerFormat", path=self.path, found=marks[1], version=self._version)
            )
        if marks != (APPLICATION_ID, self._version):
            raise ValueError(sentence("foreignDatabase"))
        return False

    def _explain(self, problem: Exception) -> Exception:
        code = getattr(problem, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
        is_misshapen = str(problem).startswith(("no such ", "table ", "unsupported file format"))
        if is_misshapen or code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            fault = excerpt(str(problem))
            return DamageError(
                sentence("damaged", place=self.path, format=self._format, fault=fault)
            )
        if code == sqlite3.SQLITE_BUSY:
            return OSError(errno.EBUSY, sentence("lockedError"))
        if code in _ERRNO_OF:
            return OSError(_ERRNO_OF[code], os.strerror(_ERRNO_OF[code]))
        return OSError(str(problem))


def pragma(connection: sqlite3.Connection, name: str) -> int:
    return int(connection.execute(f"PRAGMA {name}").fetchone()[0])


def _connect(path: str) -> sqlite3.Connection:
    is_uri = path != ":memory:" and files.lacks_locks()
    if is_uri:
        path = f"file:{''.join(f'%{byte:02x}' for byte in os.fsencode(path))}?nolock=1"
    connection = sqlite3.connect(
        path, timeout=files.LOCK_PATIENCE, isolation_level=None, uri=is_uri
    )
    connection.text_factory = bytes.decode
    return connection
