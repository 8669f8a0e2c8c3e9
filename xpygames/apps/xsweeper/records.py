"""xsweeper's Records window, which adds a plot and the list of all games to the tables."""

from __future__ import annotations

from collections.abc import Callable

from xpygames.sentences import sentence
from xpygames.store import StoreError
from xpygames.store.recordbook import Line, heading_of
from xpygames.store.recordformat import Category
from xpygames.ui.plot import MEAN_OF, Plot
from xpygames.ui.recordswindow import RecordsWindow
from xpygames.xt.events import Event
from xpygames.xt.shell import Shell

_PLOTTED_WINS = 500
_GAME_COLUMNS, _GAME_LINES = 104, 16


class HistoryWindow(RecordsWindow):
    """The plot is that of the picked line's table, or else of the top line's.

    The history is imported when the window first opens, since most runs never need it early.
    """

    def __init__(self, owner: Shell, watch: Callable[[str], str | None]) -> None:
        self._present: Category | None = None
        self._plotted: Category | None = None
        self._newest_when_left: int | None = None
        super().__init__(owner, watch)
        self.dialog.add_button("tables", self._show_tables)
        self.dialog.add_button("games", self._show_games)

    def add_above_note(self) -> None:
        self._plot = Plot(self.dialog, "plot")

    def open(self, present: Category) -> None:
        """After a replay that was picked here, it is as it was left, unless a game has ended."""
        left, self._newest_when_left = self._newest_when_left, None
        if left is not None and left == self._newest():
            self.present()
            return
        from xpygames.play.recordtables import table_lines

        self._present, self._plotted = present, None
        self.show(table_lines("\t", present), _GAME_COLUMNS, _GAME_LINES)

    def _newest(self) -> int | None:
        from xpygames.play.history import HISTORY

        try:
            return HISTORY.extent()[1]
        except StoreError:
            return None  # what needs the history says why

    def watch_line(self, line: Line) -> None:
        super().watch_line(line)
        self._newest_when_left = None if self.is_up else self._newest()

    def _show_tables(self) -> None:
        try:
            if self._present:
                self.open(self._present)
        except StoreError as problem:
            self.complain(str(problem))

    def _show_games(self) -> None:
        from xpygames.play.recordtables import GameLines

        try:
            self.list.show(GameLines("\t"))
        except StoreError as problem:
            self.complain(str(problem))

    def follow_list(self) -> None:
        super().follow_list()
        line = self.list.picked_line or self.list.top_line
        category = (line and line.category) or self._plotted or self._present
        if category and category != self._plotted:
            self._plotted = category
            self._plot_wins(category)

    def _plot_wins(self, category: Category) -> None:
        from xpygames.play.history import HISTORY

        try:
            times = HISTORY.last_times(category, _PLOTTED_WINS)
        except StoreError as problem:
            self._plot.show(str(problem), ())
            return
        level = heading_of(category)[0]
        if len(times) < 2:
            self._plot.show(sentence("noPlot", level=level), ())
        else:
            self._plot.show(sentence("plot", level=level, count=len(times), run=MEAN_OF), times)

    def switch_list(self, event: Event) -> None:
        (self._show_games if isinstance(self.list.lines, list) else self._show_tables)()
