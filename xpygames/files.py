"""Reading the files of the user, and finding and making our own folders."""

import errno
import os
import select
import time
from collections.abc import Iterator
from contextlib import suppress

PIPE_PATIENCE = 3
"""Seconds of waiting for one pipe or device, in all."""

_ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1252", "cp1251", "gb18030"),
)
"""A name or a grid is too short to tell more code pages apart."""
_GLANCE_MS = 20
_PACKAGE = os.path.dirname(os.path.abspath(__file__))


def packaged(*parts: str) -> str:
    """The path of a file in app-defaults/ or bitmaps/, in a checkout or an installed wheel."""
    data = os.path.join(_PACKAGE, "data")
    return os.path.join(data if os.path.isdir(data) else os.path.dirname(_PACKAGE), *parts)


def data_folder() -> str:
    return os.path.join(xdg_folder("XDG_DATA_HOME", ".local/share"), "xpygames")


def is_in_no_home(path: str) -> bool:
    """expanduser leaves the ~ in a path if neither HOME nor the list of users gives a home."""
    return path.partition(os.sep)[0] == "~"


def make_private_folder(folder: str) -> None:
    """Also those above it, as the XDG specification asks. os.makedirs would leave them open."""
    if is_in_no_home(folder):
        raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT))
    parent = os.path.dirname(folder.rstrip(os.sep))
    if parent and not os.path.lexists(parent):
        make_private_folder(parent)
    with suppress(FileExistsError):  # a file in the way gives a clearer error when it is used
        os.mkdir(folder, 0o700)


def read_limited(path: str, limit: int) -> bytes:
    """Read a whole file. One of more than `limit` bytes raises OSError without being read."""
    return b"".join(read_pieces(path, limit, 1 << 20))


def read_pieces(path: str, limit: int, most: int) -> Iterator[bytes]:
    """The content, up to `most` bytes at a time. While a pipe is silent, the pieces are empty."""
    if "\0" in path:
        raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT))
    too_large = OSError(errno.EFBIG, os.strerror(errno.EFBIG))
    # Without O_NONBLOCK, opening a pipe that nobody writes to would hang.
    descriptor = os.open(path, os.O_RDONLY | os.O_NONBLOCK | os.O_NOCTTY)
    try:
        if os.fstat(descriptor).st_size > limit:
            raise too_large
        waited = 0.0
        while True:
            try:
                piece = os.read(descriptor, most)
            except BlockingIOError:
                waited += _wait_briefly(descriptor)
                if waited > PIPE_PATIENCE:
                    cause = f"it did not end within {PIPE_PATIENCE} seconds"
                    raise TimeoutError(errno.ETIMEDOUT, cause) from None
                yield b""
                continue
            if not piece:
                return
            if (limit := limit - len(piece)) < 0:
                raise too_large
            yield piece
    finally:
        os.close(descriptor)


def _wait_briefly(descriptor: int) -> float:
    start, poller = time.monotonic(), select.poll()
    poller.register(descriptor, select.POLLIN)
    poller.poll(_GLANCE_MS)
    return time.monotonic() - start


def in_home(name: str) -> str:
    return os.path.join(os.path.expanduser("~"), name)


def xdg_folder(variable: str, default: str) -> str:
    """The folder that a variable such as XDG_CONFIG_HOME names, or else `default` in the home."""
    given = os.environ.get(variable, "")
    return given if os.path.isabs(given) else in_home(default)  # XDG ignores a relative path


def expand_home(path: str) -> str:
    """os.path.expanduser raises ValueError for a user's name with a NUL in it."""
    return path if "\0" in path else os.path.expanduser(path)


def encoding_of(data: bytes) -> str:
    """Name the encoding of a user's text. Valid UTF-8 is never taken for anything else."""
    if b"\0" not in data:  # ASCII in UTF-16 is valid UTF-8 too
        with suppress(UnicodeDecodeError):
            data.decode()
            return "utf-8"
    import chardet  # it takes longer to load than a game takes to start

    return chardet.detect(data, include_encodings=_ENCODINGS)["encoding"] or "cp1252"


def decode(data: bytes) -> str:
    """Text as X clients exchange it: UTF-8 where it is valid, else Latin-1."""
    try:
        return data.decode()
    except UnicodeDecodeError:
        return data.decode("latin-1")
