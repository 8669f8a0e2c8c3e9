"""The pattern tables on disk. A file that is missing or damaged only costs the time to build it."""

from __future__ import annotations

import fcntl
import os
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from zlib import crc32

import numpy as np

from xpygames.files import make_private_folder, xdg_folder
from xpygames.rules.cubes import Box
from xpygames.solvers.cubes.proof.tables import Table, build_table


def cached_table(box: Box, group: Sequence[int], progress: Callable[[float], None]) -> Table:
    """Read a group's table, or else build it and try to keep it."""
    folder = os.path.join(xdg_folder("XDG_CACHE_HOME", ".cache"), "xpygames", "cubes")
    path = os.path.join(folder, "-".join([str(box), *(str(home + 1) for home in group)]))
    with suppress(OSError, ValueError):
        return _read(path, 16 ** len(group))
    table = build_table(box, group, progress)
    with suppress(OSError):
        make_private_folder(folder)
        _write(path, table)
    return table


def _heading(path: str, table: Table) -> bytes:
    return f"xpygames pattern table 1 {os.path.basename(path)} {crc32(table.data):08x}\n".encode()


def _read(path: str, size: int) -> Table:
    table = np.empty(size, np.uint8)
    with open(path, "rb") as file:
        heading = file.readline(100)
        if file.readinto(table.data) != size or heading != _heading(path, table):
            raise ValueError("damaged, or of another version")
    return table


def _write(path: str, table: Table) -> None:
    """Replace the file at once. Of two programs that try together, one gets an OSError.

    The draft has a fixed name, so that one which a killed program left is used up by the next.
    """
    draft = f"{path}.new"
    with open(f"{path}.lock", "wb") as lock, ExitStack() as undo:
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        with open(draft, "wb") as file:
            undo.callback(os.unlink, draft)
            file.write(_heading(path, table))
            file.write(table.data)
        os.replace(draft, path)
        undo.pop_all()
