"""The time that a game has taken."""

from __future__ import annotations

from collections.abc import Callable


class Clock:
    """A stopwatch."""

    def __init__(self, now: Callable[[], float]) -> None:
        """`now` tells the time in seconds."""
        self._now = now
        self._started_at: float | None = None
        self._stopped_at = 0
        self.was_paused = False
        """It has run on after a stop."""
        self.speed: float = 1

    @property
    def is_running(self) -> bool:
        return self._started_at is not None

    @property
    def milliseconds(self) -> int:
        if self._started_at is None:
            return self._stopped_at
        passed = (self._now() - self._started_at) * 1000 * self.speed
        return self._stopped_at + int(round(passed, 3))  # a float may fall just short

    def run_from(self, milliseconds: int) -> None:
        self._started_at, self._stopped_at = self._now(), milliseconds

    def run_on(self) -> None:
        self.was_paused |= not self.is_running
        self.run_from(self.milliseconds)

    def set_speed(self, speed: float) -> None:
        if self.is_running:
            self.run_on()
        self.speed = speed

    def stop(self) -> None:
        self.stop_at(self.milliseconds)

    def stop_at(self, milliseconds: int) -> None:
        self._started_at, self._stopped_at = None, milliseconds
