"""Trouble with one file of many, which must not stop the others."""

from __future__ import annotations

from xpygames.messages import say


class Complaints:
    """Reports each problem at once, and remembers the exit status that the command owes."""

    def __init__(self) -> None:
        self.status = 0

    def report(self, problem: Exception) -> None:
        say(f"xpygames: {problem}")
        self.status = 1
