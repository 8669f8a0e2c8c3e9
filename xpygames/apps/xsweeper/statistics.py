"""The dialog with all the figures of a finished game."""

from __future__ import annotations

from xpygames.play.stats.figures import figure_rows
from xpygames.play.stats.statistics import Statistics
from xpygames.ui.dialogs.prompts import Notice
from xpygames.ui.jobs import Job
from xpygames.xt.shell import Shell


class StatisticsNotice(Notice):
    """It opens at once. The ZiNi of a huge field follows when it is known."""

    def __init__(self, owner: Shell) -> None:
        super().__init__(owner, "gameStatistics")
        self._job: Job | None = None

    def show_figures(self, statistics: Statistics) -> None:
        self._stop_job()
        found: list[int] = []

        def fill() -> None:
            rows = figure_rows(statistics, found[0] if found else None)
            self.show("\n".join(map("\t".join, rows)))

        def done(zini: int) -> None:
            found.append(zini)
            if self.is_up:
                fill()

        self._job = Job(self.app.loop, statistics.find_zini(), done)
        self._job.work()
        fill()

    def pop_down(self) -> None:
        self._stop_job()
        super().pop_down()

    def _stop_job(self) -> None:
        if self._job:
            self._job.cancel()
