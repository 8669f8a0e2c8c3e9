"""Files to flock, also for a data folder on a file system without locks, as some NFS homes are.

There a stand-in in the machine's folder of temporary files takes each lock. It keeps apart the
programs of one machine only.
"""

import errno
import fcntl
import os
import stat
from contextlib import suppress

_UNSUPPORTED = (errno.ENOLCK, errno.ENOSYS, errno.EOPNOTSUPP, errno.ENOTSUP, errno.EINVAL)


def open_lock(path: str, flags: int) -> int:
    """A descriptor to flock: of the file, or else of its stand-in."""
    descriptor = os.open(path, flags, 0o666)
    if _takes_locks(descriptor):
        return descriptor
    os.close(descriptor)
    folder = _stand_in_folder()
    with suppress(FileExistsError):
        os.mkdir(folder, 0o700)
    if not _is_private(folder):
        raise OSError(errno.EPERM, f"{folder}: {os.strerror(errno.EPERM)}")
    return os.open(_stand_in(path), flags, 0o600)


def needs_stand_in(path: str) -> bool:
    with suppress(OSError), open(path, "rb") as file:
        return not _takes_locks(file.fileno())
    return False


def remove_stand_in(path: str) -> None:
    with suppress(OSError):
        if needs_stand_in(path) and _is_private(_stand_in_folder()):
            os.unlink(_stand_in(path))


def _takes_locks(descriptor: int) -> bool:
    try:
        fcntl.flock(descriptor, fcntl.LOCK_SH | fcntl.LOCK_NB)
        fcntl.flock(descriptor, fcntl.LOCK_UN)
    except OSError as problem:
        return problem.errno not in _UNSUPPORTED
    return True


def _stand_in_folder() -> str:
    base = os.environ.get("TMPDIR", "")
    return os.path.join(base if os.path.isabs(base) else "/tmp", f"xpygames-locks-{os.getuid()}")


def _is_private(folder: str) -> bool:
    """Anybody may have made a folder or a link of this name first."""
    status = os.lstat(folder)
    is_own = stat.S_ISDIR(status.st_mode) and status.st_uid == os.getuid()
    return is_own and not status.st_mode & (stat.S_IWGRP | stat.S_IWOTH)


def _stand_in(path: str) -> str:
    from hashlib import sha256  # few runs need it

    return os.path.join(_stand_in_folder(), sha256(os.fsencode(os.path.realpath(path))).hexdigest())
