"""The parts of xsweeper that its first picture does not need."""

from __future__ import annotations

from collections.abc import Callable

from xpygames.apps.xsweeper.export import ExportDialogs
from xpygames.apps.xsweeper.statistics import StatisticsNotice
from xpygames.play.sweeping import SweepSession
from xpygames.rules.grid import SMALLEST_SIDE
from xpygames.rules.sweep import Level
from xpygames.ui.popups import GameWindow, LevelPopups
from xpygames.xt.server.screenpixel import ScreenPixel


class SweeperPopups(LevelPopups):
    """The shared popups, the dialogs for exports and statistics, and the pixel of Secret()."""

    def __init__(
        self, window: GameWindow, session: SweepSession, start: Callable[[Level], None]
    ) -> None:
        super().__init__(window, session, SMALLEST_SIDE, lambda grid: grid.size - 1, start)
        self.export = ExportDialogs(self.shell, session, window.attempt, window.show)
        self.statistics = StatisticsNotice(self.shell)

    def make_secret_pixel(self) -> ScreenPixel:
        return ScreenPixel(self.shell.app.connection)
