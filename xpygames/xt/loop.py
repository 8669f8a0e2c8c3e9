"""The event loop: events, timers and signals. It sleeps when there are none."""

from __future__ import annotations

import os
import select
import signal
import time
from collections.abc import Callable

from xpygames.xt.connection import Connection
from xpygames.xt.events import Event
from xpygames.xt.input.repeats import Repeats

_ENDING_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


class Timer:
    """A call that Loop.call_later has planned, and that can still be cancelled."""

    def __init__(self, timers: list[Timer], due: float, callback: Callable[[], None]) -> None:
        self._timers = timers
        self.due = due
        self.callback = callback

    def cancel(self) -> None:
        if self in self._timers:
            self._timers.remove(self)


class Loop:
    """Dispatches events and runs timers until stop() is called."""

    def __init__(self, connection: Connection, dispatch: Callable[[Event], None]) -> None:
        self._connection = connection
        self._dispatch = dispatch
        self.repeats = Repeats(connection)
        self._timers: list[Timer] = []
        self._is_running = True
        self._wakers: list[int] = []
        self.ending_signal: int | None = None

    def call_later(self, seconds: float, callback: Callable[[], None]) -> Timer:
        """Plan a call. With 0 seconds, it runs once the queued events are handled."""
        timer = Timer(self._timers, time.monotonic() + seconds, callback)
        self._timers.append(timer)
        return timer

    def stop(self) -> None:
        self._is_running = False

    def catch_signals(self) -> None:
        """Let the signals that would end the process stop the loop instead."""
        # A handler that raised would leave python-xlib's state broken, so signals only wake us.
        reader, writer = os.pipe()
        os.set_blocking(writer, False)
        signal.set_wakeup_fd(writer)
        self._wakers.append(reader)
        for number in _ENDING_SIGNALS:
            if signal.getsignal(number) != signal.SIG_IGN:
                signal.signal(number, self._end_by_signal)

    def run(self) -> None:
        connection = self._connection
        while self._is_running:
            connection.pending_events()
            while connection.event_queue and self._is_running:
                if not self.repeats.skips(event := connection.next_event()):
                    self._dispatch(event)
            self._run_due_timers()
            connection.flush()
            # Sending also reads, so events can be queued while the socket is quiet.
            if self._is_running and not connection.event_queue:
                self._sleep()

    def _sleep(self) -> None:
        """Sleep until an event or a signal comes, or a timer is due."""
        due = min((timer.due for timer in self._timers), default=None)
        timeout = None if due is None else max(0, due - time.monotonic())
        for ready in select.select([self._connection.fileno(), *self._wakers], [], [], timeout)[0]:
            if ready in self._wakers:
                os.read(ready, 64)

    def _run_due_timers(self) -> None:
        now = time.monotonic()
        for timer in sorted(self._timers, key=lambda timer: timer.due):
            if timer.due <= now and timer in self._timers:
                timer.cancel()
                timer.callback()

    def _end_by_signal(self, number: int, _frame: object) -> None:
        self.ending_signal = number
        self.stop()
