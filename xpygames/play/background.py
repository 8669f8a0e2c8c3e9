"""Threads that write beside the game, so that a slow disk or a held lock delays no click."""

import sys
from _thread import allocate_lock
from collections import deque
from collections.abc import Callable
from contextlib import suppress

from xpygames.store import warning_only


class Worker:
    """Runs jobs one after another, in a thread that lives only while there are some."""

    def __init__(self) -> None:
        self.is_busy = False
        self._jobs: deque[Callable[[], object]] = deque()
        self.wait: Callable[[], None] = lambda: None
        """Returns once the jobs are done."""
        self._lock = allocate_lock()

    def start(self, job: Callable[[], object]) -> None:
        """`job` must touch nothing that the game changes. A StoreError costs only a warning."""

        from threading import Thread  # nothing is written before the first picture

        with self._lock:
            self._jobs.append(job)
            if self.is_busy:
                return
            self.is_busy = True
            with suppress(RuntimeError):  # the system allows no more threads
                (thread := Thread(target=self._run)).start()
                self.wait = thread.join
                return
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


SAVING = Worker()
"""Writes the games' own files."""
FILING = Worker()
"""Does what needs the store's lock, for which a game's file must never wait."""


def wait() -> None:
    """Return once all that was started is written."""
    SAVING.wait()
    FILING.wait()
