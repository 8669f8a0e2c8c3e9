"""Reading the files of the user."""

import errno
import os
import stat


def read_limited(path: str, limit: int) -> bytes:
    """Read a whole file. One of more than `limit` bytes raises OSError without being read."""
    if "\0" in path:
        raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT))
    # Without O_NONBLOCK, opening a pipe that nobody writes to would hang.
    with open(path, "rb", opener=lambda name, flags: os.open(name, flags | os.O_NONBLOCK)) as file:
        os.set_blocking(file.fileno(), True)
        status = os.fstat(file.fileno())
        regular = stat.S_ISREG(status.st_mode)
        if not regular or status.st_size <= limit:
            data = file.read() if regular and status.st_size else file.read(limit + 1)
            if len(data) <= limit:
                return data
    raise OSError(errno.EFBIG, os.strerror(errno.EFBIG))


def decode(data: bytes) -> str:
    """Text as X clients exchange it: UTF-8 where it is valid, else Latin-1."""
    try:
        return data.decode()
    except UnicodeDecodeError:
        return data.decode("latin-1")
