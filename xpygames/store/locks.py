"""Locks between programs, also on a file system without flock, as some NFS homes are.

There a stand-in in the machine's folder of temporary files takes each lock. It keeps apart the
programs of one machine only.
"""

import errno
import fcntl
import os
import stat
import time
from _thread import get_ident
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple

from xpygames.files import data_folder
from xpygames.sentences import sentence
from xpygames.store import files

PATIENCE = 10.0
"""Seconds. A program that was suspended with the lock in hand must not hang the others."""

_UNSUPPORTED = (errno.ENOLCK, errno.ENOSYS, errno.EOPNOTSUPP, errno.ENOTSUP, errno.EINVAL)
_holders: set[tuple[int, str]] = set()
"""The threads that have the store's lock: one must wait for another as for a program."""


class Lock(NamedTuple):
    """A locked file. It is empty, since SMB lets no other descriptor read or write it."""

    descriptor: int
    path: str

    def remove(self) -> None:
        """Delete the file, and let go of it."""
        with suppress(OSError):
            os.unlink(self.path)
        os.close(self.descriptor)


def try_lock(path: str) -> Lock | None:
    """Lock a file, which is made if need be. Return None if it is locked already."""
    return _flock(_stand_in(path) if lacks_locks() else path)


def _flock(path: str) -> Lock | None:
    descriptor, is_taken = os.open(path, os.O_RDWR | os.O_CREAT, 0o666), False
    try:
        with suppress(BlockingIOError, FileNotFoundError):
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
            # Its last holder may have removed it between our open and our flock.
            is_taken = os.path.samestat(os.fstat(descriptor), os.stat(path))
    finally:
        if not is_taken:
            os.close(descriptor)
    return Lock(descriptor, path) if is_taken else None


def lacks_locks() -> bool:
    """Tell whether the data folder is on a file system that cannot lock."""
    try:
        if lock := _flock(_store_lock()):
            os.close(lock.descriptor)
    except OSError as problem:
        return problem.errno in _UNSUPPORTED
    return False


def _store_lock() -> str:
    return os.path.join(data_folder(), "lock")


def _stand_in(path: str) -> str:
    from hashlib import sha256  # few runs need it

    base = os.environ.get("TMPDIR", "")
    folder = os.path.join(base if os.path.isabs(base) else "/tmp", f"xpygames-locks-{os.getuid()}")
    with suppress(FileExistsError):
        os.mkdir(folder, 0o700)
    status = os.lstat(folder)  # anybody may have made a folder or a link of this name first
    is_own = stat.S_ISDIR(status.st_mode) and status.st_uid == os.getuid()
    if not is_own or status.st_mode & (stat.S_IWGRP | stat.S_IWOTH):
        raise OSError(errno.EPERM, f"{folder}: {os.strerror(errno.EPERM)}")
    return os.path.join(folder, sha256(os.fsencode(os.path.realpath(path))).hexdigest())


@contextmanager
def locked(patience: float | None = None) -> Iterator[None]:
    """Keep other programs from changing the history and the choices. Calls may nest."""
    path = _store_lock()
    holder = (get_ident(), path)
    if holder in _holders:
        yield
        return
    deadline = time.monotonic() + (patience or PATIENCE)
    with files.trying_to("write", data_folder()):
        files.make_folder(data_folder())
        while not (lock := try_lock(path)):
            if time.monotonic() > deadline:
                raise OSError(errno.EBUSY, sentence("lockedError"))
            time.sleep(0.005)
    try:
        _holders.add(holder)
        yield
    finally:
        _holders.discard(holder)
        os.close(lock.descriptor)
