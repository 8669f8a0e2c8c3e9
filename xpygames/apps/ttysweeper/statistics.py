"""The page with all the figures of a finished game."""

from __future__ import annotations

from xpygames.play.stats.figures import figure_rows
from xpygames.play.stats.statistics import Statistics
from xpygames.play.tasks import Tasks
from xpygames.solvers.search import Search


class StatisticsPage:
    """The figures of a game. ZiNi follows when `tasks` have worked it out."""

    def __init__(self, statistics: Statistics, tasks: Tasks) -> None:
        self._statistics, self._tasks = statistics, tasks
        self._zini: int | None = None
        self._first = self._next = 0
        tasks.start("zini", self._find_zini())

    def _find_zini(self) -> Search[None]:
        self._zini = yield from self._statistics.find_zini()

    def lines(self, height: int, width: int) -> list[str]:
        rows = figure_rows(self._statistics, self._zini)
        column, end = max(len(name) for name, _ in rows), self._first + max(1, height - 2)
        self._next = end if end < len(rows) else 0
        last = "Space: more. Escape: back." if self._next else "Any key goes back to the game."
        return [*(f"{name:{column}}  {value}" for name, value in rows[self._first : end]), "", last]

    def press(self, key: str) -> bool:
        if self._next and key not in ("Escape", "q"):
            self._first = self._next
            return True
        self._tasks.cancel("zini")
        return False
