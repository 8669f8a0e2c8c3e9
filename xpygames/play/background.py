"""Writes that run beside the game, one after another, so that a slow disk delays no click."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from xpygames.messages import warn

if TYPE_CHECKING:
    from threading import Thread

_last: Thread | None = None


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

    global _last
    earlier = _last

    def in_turn() -> None:
        if earlier:
            earlier.join()
        try_to(write)

    thread = Thread(target=in_turn)
    try:
        thread.start()
    except RuntimeError:  # the system allows no more threads
        in_turn()
    else:
        _last = thread


def is_busy() -> bool:
    return _last is not None and _last.is_alive()


def wait() -> None:
    """Until all that was started is written."""
    if _last:
        _last.join()
