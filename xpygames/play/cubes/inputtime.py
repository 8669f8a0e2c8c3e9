"""The time as the input tells it, so that a busy program cannot lengthen a solve."""

from __future__ import annotations

import time
from collections.abc import Callable

_WRAP = 2**32  # an X server counts milliseconds in 32 bits


class InputTime:
    """Stands still at the time of the latest input, and never goes back."""

    def __init__(self, now: Callable[[], float] = time.monotonic) -> None:
        self._now, self._noticed_at = now, now()
        self._stamp: int | None = None
        self._milliseconds = 0

    def seconds(self) -> float:
        return self._milliseconds / 1000

    @property
    def milliseconds_since(self) -> int:
        return int((self._now() - self._noticed_at) * 1000)

    def notice(self, stamp: int | None = None) -> None:
        """Move on to an event's time stamp, or without one to the present."""
        if stamp is None or self._stamp is None:
            passed = self.milliseconds_since
        elif (passed := (stamp - self._stamp) % _WRAP) > _WRAP // 2:
            return  # it lies in the past
        if stamp is None and self._stamp is not None:
            stamp = self._stamp + passed
        self._stamp, self._noticed_at = stamp, self._now()
        self._milliseconds += passed
