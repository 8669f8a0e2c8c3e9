"""A progress bar on standard error, if that is a terminal."""

from __future__ import annotations

import os

from xpygames.messages import say_verbatim

_STDERR_DESCRIPTOR = 2
_WIDEST_BAR = 40


class ProgressBar:
    """One line that is written over and over, and ends when the work is done."""

    def __init__(self, total: int) -> None:
        self._total = total
        self._is_wanted = os.isatty(_STDERR_DESCRIPTOR)
        self._shown = ""

    def show(self, done: int, remark: str) -> None:
        if not self._is_wanted:
            return
        # A line that wraps cannot be written over. A terminal of unknown size says 0.
        columns = os.get_terminal_size(_STDERR_DESCRIPTOR).columns or 80
        rest = f"[] {self._total}/{self._total}, {remark} "
        width = max(0, min(_WIDEST_BAR, columns - len(rest)))
        bar = ("#" * (width * done // self._total)).ljust(width)
        self._shown = f"[{bar}] {done}/{self._total}, {remark}"[: columns - 1]
        say_verbatim(f"\r{self._shown}")
        if done == self._total:
            self._shown = ""
            say_verbatim("\n")

    def clear(self) -> None:
        """Blank the line, so that a message can take its place."""
        if self._shown:
            say_verbatim(f"\r{' ' * len(self._shown)}\r")
            self._shown = ""
