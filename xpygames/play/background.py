"""Writes that run beside the game, one after another, so that a slow disk delays no click."""

from __future__ import annotations

import sys
from _thread import allocate_lock
from collections import deque
from collections.abc import Callable
from typing import TYPE_CHECKING

from xpygames.messages import warn

if TYPE_CHECKING:
    from threading import Thread

_last: Thread | None = None
_waiting: deque[Callable[[], object]] = deque()
_is_writing = False
_lock = allocate_lock()


def try_to(write: Callable[[], object]) -> None:
    """Write now. Trouble costs only a warning."""
    from xpygames.store.files import StoreError

    try:
        write()
    except StoreError as problem:
        warn(str(problem))


def start(write: Callable[[], object]) -> None:
    """`write` must touch nothing that the game changes meanwhile."""
    from threading import Thread  # the first picture does not need it

    global _last, _is_writing
    with _lock:
        _waiting.append(write)
        if _is_writing:
            return
        _is_writing = True
    thread = Thread(target=_write_all)
    try:
        thread.start()
    except RuntimeError:  # the system allows no more threads
        _write_all()
    else:
        _last = thread


def _write_all() -> None:
    global _is_writing
    while True:
        with _lock:
            if not _waiting:
                _is_writing = False
                return
            write = _waiting.popleft()
        try:
            try_to(write)
        except Exception:  # a fault in one write must not cost the later ones
            sys.excepthook(*sys.exc_info())


def is_busy() -> bool:
    return _is_writing


def wait() -> None:
    """Until all that was started is written."""
    if _last:
        _last.join()
