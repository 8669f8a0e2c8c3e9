"""Where things are kept, and how a file is read, replaced and set aside."""

import errno
import os
import stat
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count

from xpygames.files import data_folder as data_folder
from xpygames.files import encoding_of as encoding_of
from xpygames.files import is_in_no_home, make_private_folder, read_limited
from xpygames.sentences import english, sentence
from xpygames.store import StoreError as StoreError

_LEFTOVER = ".xpygames-writing-"
_LONGEST_WRITE = 3600
"""Seconds. A draft that is older has no writer any more."""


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
    """Word an error of the system, by a sentence that can be translated if there is one."""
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
    """Turn the bytes that any editor saved into text, with \\n between its lines."""
    text = data.decode(encoding_of(data), "replace")
    # DOS ended its files with Ctrl-Z.
    return text.lstrip("\ufeff").removesuffix("\x1a").replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: str, limit: int) -> str:
    return clean_text(read_bytes(path, limit))


def write_atomically(path: str, data: bytes) -> None:
    """Replace a file so that, whatever happens, it holds all of the old or all of the new."""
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
    """Get a file's mode. Refuse a device or a write-protected file, which a rename would lose."""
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
    """Clear away the drafts of writers that were killed."""
    with suppress(OSError), os.scandir(folder) as listing:
        for draft in (each for each in listing if each.name.startswith(_LEFTOVER)):
            if draft.stat().st_mtime < time.time() - _LONGEST_WRITE:
                os.unlink(draft)


def set_aside(path: str, word: str = "damaged") -> str:
    """Give a file a name that nothing has, and return that."""
    names = (f"{path}.{word}-{number}" for number in count(1))
    unused = next(name for name in names if not os.path.lexists(name))
    with trying_to("set the damaged file aside", path):
        os.rename(path, unused)
    return unused
