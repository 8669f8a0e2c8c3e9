"""What the file chooser knows of folders: their files, how names are shown, and typed paths."""

import os
import re
import time
from contextlib import suppress
from typing import NamedTuple

from xpygames.files import decode, expand_home
from xpygames.messages import printable


def shown_name(name: str) -> str:
    """Read a name as UTF-8 or else Latin-1, and spell out what would be invisible."""
    if not name.isprintable():
        name = "/".join(printable(decode(os.fsencode(part))) for part in name.split("/"))
    return re.sub(r"^ | $", r"\\x20", name) if name != name.strip(" ") else name


class File(NamedTuple):
    """A file or folder. str() gives its row in the list, and only that looks up size and date."""

    path: str
    label: str
    """Its name as it is shown, with a final slash for a folder."""

    @property
    def is_folder(self) -> bool:
        return self.label.endswith("/")

    def __str__(self) -> str:
        try:
            status = os.stat(self.path)
            changed = time.strftime("%Y-%m-%d %H:%M", time.localtime(status.st_mtime))
        except (OSError, OverflowError, ValueError):  # a dead link, or a date past the calendar
            return f"{self.label}\t\t"
        return f"{self.label}\t{'' if self.is_folder else f'{status.st_size:,}'}\t{changed}"


def files_in(folder: str) -> list[File]:
    """List the folders and then the files, each by name. Raise OSError if it cannot be read."""
    with os.scandir(folder) as entries:
        files = [
            File(each.path, shown_name(each.name) + "/" * _is_folder(each)) for each in entries
        ]
    return sorted(files, key=lambda each: (not each.is_folder, each.label.casefold(), each.path))


def _is_folder(entry: os.DirEntry[str]) -> bool:
    with suppress(OSError):  # a link that leads to itself
        return entry.is_dir()
    return False


def resolve(folder: str, typed: str) -> str:
    """Find the path that a text means. Each name in it may be the real one, or the one shown.

    Spaces around the text are dropped, unless a file has them in its name.
    """
    path = folder
    for text in dict.fromkeys((typed, typed.strip())):
        text = expand_home(text)
        path = os.sep if os.path.isabs(text) else folder
        for name in text.split(os.sep):
            path = _path_in(path, name)
        if os.path.lexists(path):
            break
    return path


def _path_in(folder: str, name: str) -> str:
    path = os.path.join(folder, name)
    if not os.path.lexists(path):
        with suppress(OSError, ValueError):  # the caller's use of the path says what is wrong
            return next((f.path for f in files_in(folder) if f.label.rstrip("/") == name), path)
    return path
