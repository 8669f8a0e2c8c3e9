"""The parts of xsweeper that its first picture does not need."""

from __future__ import annotations

from collections.abc import Callable

from xpygames.apps.xsweeper.export import ExportDialogs
from xpygames.apps.xsweeper.statistics import StatisticsNotice
from xpygames.play.analysis.session import AnalysingSession
from xpygames.rules.grid import SMALLEST_SIDE
from xpygames.rules.sweep import Level
from xpygames.ui.analysis.panel import AnalysisPanel
from xpygames.ui.analysis.sources import PositionSources
from xpygames.ui.popups import GameWindow, LevelPopups
from xpygames.xt.server.screenpixel import ScreenPixel


class SweeperPopups(LevelPopups):
    """The shared popups, those for exports, statistics and analysis, and the pixel of Secret()."""

    def __init__(
        self,
        window: GameWindow,
        session: AnalysingSession,
        start: Callable[[Level], None],
        cursor: Callable[[], int],
    ) -> None:
        super().__init__(window, session, SMALLEST_SIDE, lambda grid: grid.size - 1, start)
        self.export = ExportDialogs(self.shell, session, window.attempt, window.show)
        self.statistics = StatisticsNotice(self.shell)
        self.analysis = AnalysisPanel(window.field, session, window.show, cursor)
        self.positions = PositionSources(self.shell, session, window.attempt, window.show)

    def make_secret_pixel(self) -> ScreenPixel:
        return ScreenPixel(self.shell.app.connection)
