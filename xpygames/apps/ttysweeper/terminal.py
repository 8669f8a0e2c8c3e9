"""Taking over the terminal, waiting for it, and giving it back as it was."""

from __future__ import annotations

import curses
import os
import select
import signal
import time
from collections.abc import Callable
from contextlib import suppress

from xpygames.apps.ttysweeper import charset
from xpygames.apps.ttysweeper.events import CURSOR_REPORT, Decoder, Event
from xpygames.apps.ttysweeper.looks import BEYOND_ASCII
from xpygames.messages import FatalError, excerpt

_INPUT, _OUTPUT = 0, 1
_ENDING_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT)
_ANSWER_SECONDS = 1.0
# Report presses, with numbers of any size if the terminal can.
_MOUSE_ON, _MOUSE_OFF = b"\x1b[?1000h\x1b[?1006h", b"\x1b[?1006l\x1b[?1000l"
# Mark the start and the end of pasted text.
_PASTE_ON, _PASTE_OFF = b"\x1b[?2004h", b"\x1b[?2004l"
# Print these in the first row, ask where that has left the cursor, and erase them.
_MEASURE = f"\x1b[H{BEYOND_ASCII}\x1b[6n\r\x1b[K".encode()


class Ended(Exception):
    """A signal asks the program to end. A terminal that has gone counts as SIGHUP."""

    def __init__(self, signal_number: int) -> None:
        super().__init__(signal_number)
        self.signal_number = signal_number


class Terminal:
    """Signals take effect only in wait(), so none can cut a move or a write to disk in half."""

    def __init__(self) -> None:
        _require_screen()
        self._decoder = Decoder(charset.input_encoding())
        self._is_ansi = (curses.tigetstr("cup") or b"").startswith(b"\x1b[")
        self._may_show_unicode = self.shows_unicode = charset.shows_unicode()
        """The locale's word, until the terminal has told how wide it draws our characters."""
        self._open_questions = 0
        self._answer_due = 0.0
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
        timeout = self._decoder.patience or seconds
        ready, _, _ = select.select([_INPUT, self._signals], [], [], timeout)
        if self._signals in ready:
            self._obey_signals()
            return []
        if not ready:
            return self._decoder.time_out()
        return self._read()

    def _read(self) -> list[Event]:
        try:
            data = os.read(_INPUT, 4096)
        except OSError:
            data = b""
        if not data:
            raise Ended(signal.SIGHUP)
        events = self._decoder.feed(data)
        for name, place, _ in events:
            # F3 with Shift, Alt or Ctrl looks like a report of one of the first eight columns.
            if name == CURSOR_REPORT and place and place[1] >= len(BEYOND_ASCII):
                self._take_answer(place[1])
        return [event for event in events if event.name != CURSOR_REPORT]

    def _take_answer(self, width: int) -> None:
        self._open_questions = max(0, self._open_questions - 1)
        shows_unicode = self._may_show_unicode and width == len(BEYOND_ASCII)
        if shows_unicode != self.shows_unicode:
            self.shows_unicode = shows_unicode
            self.window.clear()

    def redraw(self) -> None:
        """Make the next paint start from a blank screen of the terminal's present size."""
        with suppress(OSError, curses.error):
            columns, rows = os.get_terminal_size(_OUTPUT)
            if rows and columns:
                curses.resize_term(rows, columns)
        self._ask_for_widths()
        self.window.clear()

    def _ask_for_widths(self) -> None:
        """No picture waits for the answer, which a slow link delays and some terminals withhold."""
        # A terminal that knows no UTF-8 gives each character up to three columns.
        has_room = self.window.getmaxyx()[1] > 3 * len(BEYOND_ASCII)
        if self._may_show_unicode and self._is_ansi and has_room:
            _send(_MEASURE)
            self._open_questions += 1
            self._answer_due = time.monotonic() + _ANSWER_SECONDS

    def _await_answers(self) -> None:
        """One that came after our end would be typed into the shell."""
        with suppress(Ended):
            while self._open_questions and (patience := self._answer_due - time.monotonic()) > 0:
                if select.select([_INPUT], [], [], patience)[0]:
                    self._read()
        self._open_questions = 0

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
            _send(_MOUSE_ON * self._has_mouse + _PASTE_ON * self._is_ansi)
        self.redraw()

    def _give_back(self) -> None:
        if self._is_taken:
            self._is_taken = False
            self._await_answers()
            _send(_PASTE_OFF * self._is_ansi + _MOUSE_OFF * self._has_mouse)
            with suppress(curses.error):
                curses.endwin()


def _send(sequence: bytes) -> None:
    with suppress(OSError):
        os.write(_OUTPUT, sequence)


def _leave_to_wait(_number: int, _frame: object) -> None:
    """Python has already written the signal's number to the pipe that wait() watches."""


def _set_up(kind: str) -> bool:
    """Make curses use this type of terminal, and say whether terminfo knows it."""
    os.environ["TERM"] = kind  # initscr reads it again
    try:
        curses.setupterm()
    except curses.error:
        return False
    return True


def _require_screen() -> None:
    for descriptor, name in ((_INPUT, "input"), (_OUTPUT, "output")):
        if not os.isatty(descriptor):
            raise FatalError(f"standard {name} is not a terminal")
    kind = os.environ.get("TERM", "")
    advice = "Set TERM to the type of your terminal, such as xterm or vt100."
    if not kind:
        raise FatalError("TERM is not set", advice)
    # A terminal that is newer than this host's terminfo, as often over ssh, imitates an xterm.
    if not (_set_up(kind) or (kind != "unknown" and _set_up("xterm"))):
        raise FatalError(f'TERM is "{excerpt(kind)}", an unknown terminal', advice)
    if not curses.tigetstr("cup"):
        raise FatalError(f'TERM is "{excerpt(kind)}", which cannot move its cursor', advice)
