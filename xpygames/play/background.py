"""Threads that write beside the game, so that a slow disk or a held lock delays no click."""

import sys
from _thread import allocate_lock
from collections import deque
from collections.abc import Callable
from typing import TYPE_CHECKING

from xpygames.store import warning_only

if TYPE_CHECKING:
    from threading import Thread


class Worker:
    """Runs jobs one after another, in a thread that lives only while there are some."""

    def __init__(self) -> None:
        self.is_busy = False
        self._jobs: deque[Callable[[], object]] = deque()
        self._thread: Thread | None = None
        self._lock = allocate_lock()

    def start(self, job: Callable[[], object]) -> None:
        """`job` must touch nothing that the game changes. A StoreError costs only a warning."""
        from threading import Thread  # the first picture does not need it

        with self._lock:
            self._jobs.append(job)
            if self.is_busy:
                return
            self.is_busy = True
            try:
                self._thread = Thread(target=self._run)
                self._thread.start()
                return
            except RuntimeError:  # the system allows no more threads
                self._thread = None
        self._run()

    def _run(self) -> None:
        while True:
            with self._lock:
                if not self._jobs:
                    self.is_busy = False
                    return
                job = self._jobs.popleft()
            try:
                with warning_only():
                    job()
            except Exception:  # a fault in one job must not cost the later ones
                sys.excepthook(*sys.exc_info())

    def wait(self) -> None:
        if self._thread:
            self._thread.join()


SAVING = Worker()
"""Writes the games' own files."""
FILING = Worker()
"""Does what needs the store's lock, for which a game's file must never wait."""


def wait() -> None:
    """Return once all that was started is written."""
    SAVING.wait()
    FILING.wait()
