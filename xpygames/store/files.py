"""Where things are kept, and how a file is read, replaced, locked and set aside."""

from __future__ import annotations

import codecs
import errno
import fcntl
import os
import stat
import time
from _thread import get_ident
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count

from xpygames.files import data_folder as data_folder
from xpygames.files import decode, is_in_no_home, make_private_folder, read_limited
from xpygames.sentences import english, sentence
from xpygames.store import StoreError as StoreError
from xpygames.store import locks

LOCK_PATIENCE = 10.0
"""Seconds. A program that was suspended with the lock in hand must not hang the others."""

_LEFTOVER = ".xpygames-writing-"
_held_locks: set[tuple[int, str]] = set()
"""Each with its thread, since one thread must wait for another as for a program."""


@contextmanager
def trying_to(verb: str, path: str) -> Iterator[None]:
    """Turn the system's complaints into a StoreError, whose __cause__ is the OSError."""
    if "\0" in path:
        raise _failure(verb, repr(path), sentence("badNameError"))
    try:
        yield
    except OSError as problem:
        raise _failure(verb, path, _cause_of(problem)) from problem


def _failure(verb: str, path: str, cause: str) -> StoreError:
    if verb == "read":
        return StoreError(sentence("cannotRead", path=path, cause=cause))
    return StoreError(sentence("cannotWrite", path=path, cause=cause))


def _cause_of(problem: OSError) -> str:
    """The system words its errors in English, so the usual ones have sentences."""
    code = problem.errno or 0
    name = errno.errorcode.get(code, "").lower()
    if f"{name}Error" in english() and problem.strerror == os.strerror(code):
        return sentence(f"{name}Error")
    return problem.strerror or str(problem)


@contextmanager
def trying_to_read(path: str, limit: int) -> Iterator[None]:
    with trying_to("read", path):
        try:
            yield
        except OSError as problem:
            if problem.errno == errno.EFBIG:
                raise StoreError(sentence("tooManyBytes", path=path, most=f"{limit:,}")) from None
            raise


def read_bytes(path: str, limit: int) -> bytes:
    with trying_to_read(path, limit):
        return read_limited(path, limit)


def clean_text(data: bytes) -> str:
    """Text in any of the encodings that editors save, with \\n between its lines."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = data.decode("utf-16", "replace")
    elif data.count(0) * 2 == len(data) and not any(data[1::2]):
        text = data.decode("utf-16-le", "replace")
    elif data.count(0) * 2 == len(data) and not any(data[::2]):
        text = data.decode("utf-16-be", "replace")
    else:
        text = decode(data.removeprefix(codecs.BOM_UTF8))
    # DOS ended its files with Ctrl-Z.
    return text.lstrip("\ufeff").removesuffix("\x1a").replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: str, limit: int) -> str:
    return clean_text(read_bytes(path, limit))


def write_atomically(path: str, data: bytes) -> None:
    """Whatever happens, the file holds either all of the old or all of the new."""
    with trying_to("write", path):
        if path.startswith(data_folder() + os.sep):
            make_folder(os.path.dirname(path))
        if not os.path.basename(path):
            raise OSError(errno.EISDIR, sentence("notFileNameError"))
        target = os.path.realpath(path)
        mode = _mode_to_keep(target)
        folder = os.path.dirname(target)
        draft = os.path.join(folder, _LEFTOVER + os.urandom(8).hex())
        try:
            with open(draft, "xb") as file:
                if mode is not None:
                    with suppress(OSError):  # some file systems have no modes
                        os.fchmod(file.fileno(), mode)
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            os.replace(draft, target)
        except BaseException:
            with suppress(OSError):
                os.unlink(draft)
            raise
    _sync_folder(folder)


def make_folder(folder: str) -> None:
    if is_in_no_home(folder):
        raise OSError(errno.ENOENT, sentence("noHomeError"))
    make_private_folder(folder)


def _mode_to_keep(target: str) -> int | None:
    """A rename could replace a device or a write-protected file, which a plain write would not."""
    try:
        mode = os.stat(target).st_mode
    except FileNotFoundError:
        return None
    if not stat.S_ISREG(mode):
        raise OSError(errno.EINVAL, sentence("irregularError"))
    if not os.access(target, os.W_OK):
        raise OSError(errno.EACCES, sentence("readOnlyError"))
    return stat.S_IMODE(mode)


def _sync_folder(folder: str) -> None:
    with suppress(OSError):  # the file is in place, and not every file system can do this
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def remove(path: str) -> None:
    with trying_to("remove", path), suppress(FileNotFoundError):
        os.unlink(path)


def remove_leftovers(folder: str) -> None:
    """Clear away the drafts of writers that were killed. Call it with the lock in hand."""
    with suppress(OSError):
        for name in os.listdir(folder):
            if name.startswith(_LEFTOVER):
                os.unlink(os.path.join(folder, name))


def set_aside(path: str) -> str:
    """Give a damaged file a name that nothing has. Call it with the lock in hand."""
    names = (f"{path}.damaged-{number}" for number in count(1))
    unused = next(name for name in names if not os.path.lexists(name))
    with trying_to("set the damaged file aside", path):
        os.rename(path, unused)
    return unused


def _lock_path() -> str:
    return os.path.join(data_folder(), "lock")


def lacks_locks() -> bool:
    """Whether the data folder is on a file system that cannot lock. locked() still works."""
    return locks.needs_stand_in(_lock_path())


@contextmanager
def locked() -> Iterator[None]:
    """Keep other programs from changing the data folder. It nests, and dies with its process."""
    path = _lock_path()
    holder = (get_ident(), path)
    if holder in _held_locks:
        yield
        return
    with trying_to("write", data_folder()):
        make_folder(data_folder())
        descriptor = locks.open_lock(path, os.O_RDWR | os.O_CREAT)
    try:
        with trying_to("lock", path):
            _wait_for_lock(descriptor)
        _held_locks.add(holder)
        yield
    finally:
        _held_locks.discard(holder)
        os.close(descriptor)


def _wait_for_lock(descriptor: int) -> None:
    deadline = time.monotonic() + LOCK_PATIENCE
    while time.monotonic() < deadline:
        with suppress(BlockingIOError):
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
            return
        time.sleep(0.005)
    raise OSError(errno.EBUSY, sentence("lockedError"))
