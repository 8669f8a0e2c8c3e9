"""Taking over the terminal, waiting for it, and giving it back as it was."""

from __future__ import annotations

import curses
import os
import select
import signal
from collections.abc import Callable
from contextlib import suppress

from xpygames.apps.ttysweeper.events import Decoder, Event
from xpygames.messages import FatalError, excerpt

_INPUT, _OUTPUT = 0, 1
_ENDING_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT)
_ESCAPE_SECONDS = 0.05
# Report presses, with numbers of any size if the terminal can.
_MOUSE_ON, _MOUSE_OFF = b"\x1b[?1000h\x1b[?1006h", b"\x1b[?1006l\x1b[?1000l"


class Ended(Exception):
    """A signal asks the program to end. A terminal that has gone counts as SIGHUP."""

    def __init__(self, signal_number: int) -> None:
        super().__init__(signal_number)
        self.signal_number = signal_number


class Terminal:
    """Signals take effect only in wait(), so none can cut a move or a write to disk in half."""

    def __init__(self) -> None:
        _require_screen()
        self._decoder = Decoder()
        self._has_mouse = bool(curses.tigetstr("kmous"))
        self._is_taken = False
        self.on_suspend: Callable[[bool], None] = lambda is_suspended: None

    def __enter__(self) -> Terminal:
        self._signals, writer = os.pipe()
        os.set_blocking(writer, False)
        signal.set_wakeup_fd(writer, warn_on_full_buffer=False)
        # This comes first, as curses handles any signal that still has its default action.
        for number in (*_ENDING_SIGNALS, signal.SIGTSTP, signal.SIGWINCH):
            if signal.getsignal(number) != signal.SIG_IGN:
                signal.signal(number, _leave_to_wait)
        self.window = curses.initscr()
        try:
            curses.noecho()
            curses.cbreak()
        except curses.error:  # it was a terminal a moment ago
            raise Ended(signal.SIGHUP) from None
        curses.typeahead(-1)
        with suppress(curses.error):
            curses.curs_set(0)
        self._take()
        return self

    def __exit__(self, *_exception: object) -> None:
        self._give_back()

    def wait(self, seconds: float | None) -> list[Event]:
        """What the player did. Nothing, if the time is up or the screen has changed."""
        awaits_sequence = self._decoder.unfinished == "\x1b"
        timeout = _ESCAPE_SECONDS if awaits_sequence else seconds
        ready, _, _ = select.select([_INPUT, self._signals], [], [], timeout)
        if self._signals in ready:
            self._obey_signals()
            return []
        if not ready:
            return self._decoder.time_out()
        with suppress(OSError):
            if data := os.read(_INPUT, 4096):
                return self._decoder.feed(data)
        raise Ended(signal.SIGHUP)

    def redraw(self) -> None:
        """Make the next paint start from a blank screen of the terminal's present size."""
        with suppress(OSError, curses.error):
            columns, rows = os.get_terminal_size(_OUTPUT)
            if rows and columns:
                curses.resize_term(rows, columns)
        self.window.clear()

    def _obey_signals(self) -> None:
        while select.select([self._signals], [], [], 0)[0]:
            numbers = os.read(self._signals, 4096)
            for number in numbers:
                if number in _ENDING_SIGNALS:
                    raise Ended(number)
            if signal.SIGTSTP in numbers:
                self._suspend()
        self._take()

    def _suspend(self) -> None:
        self._give_back()
        signal.signal(signal.SIGTSTP, signal.SIG_DFL)
        self.on_suspend(True)
        os.kill(os.getpid(), signal.SIGTSTP)
        self.on_suspend(False)
        signal.signal(signal.SIGTSTP, _leave_to_wait)

    def _take(self) -> None:
        if not self._is_taken:
            self._is_taken = True
            with suppress(curses.error):
                curses.doupdate()
            self._switch_mouse(_MOUSE_ON)
        self.redraw()

    def _give_back(self) -> None:
        if self._is_taken:
            self._is_taken = False
            self._switch_mouse(_MOUSE_OFF)
            with suppress(curses.error):
                curses.endwin()

    def _switch_mouse(self, sequence: bytes) -> None:
        if self._has_mouse:
            with suppress(OSError):
                os.write(_OUTPUT, sequence)


def _leave_to_wait(_number: int, _frame: object) -> None:
    """Python has already written the signal's number to the pipe that wait() watches."""


def _require_screen() -> None:
    for descriptor, name in ((_INPUT, "input"), (_OUTPUT, "output")):
        if not os.isatty(descriptor):
            raise FatalError(f"standard {name} is not a terminal")
    kind = os.environ.get("TERM", "")
    advice = "Set TERM to the type of your terminal, such as xterm or vt100."
    if not kind:
        raise FatalError("TERM is not set", advice)
    try:
        curses.setupterm()
    except curses.error:
        raise FatalError(f'TERM is "{excerpt(kind)}", an unknown terminal', advice) from None
    if not curses.tigetstr("cup"):
        raise FatalError(f'TERM is "{excerpt(kind)}", which cannot move its cursor', advice)
