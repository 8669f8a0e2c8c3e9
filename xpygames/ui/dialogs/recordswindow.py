"""The Records window of every game: its tables and plot, its history, and its unfinished games."""

from __future__ import annotations

from collections.abc import Callable, Generator
from functools import partial
from time import monotonic

from xpygames.messages import printable
from xpygames.play.series.pages import pages_of
from xpygames.play.stats.recordtables import TABLE_GAP, Line, Page, heading_of, page_after
from xpygames.sentences import sentence
from xpygames.store import StoreError, averages, history, records
from xpygames.store.history import Category
from xpygames.ui.dialogs.picklist import ListActions, PickList
from xpygames.ui.dialogs.plot import MEAN_OF, Plot
from xpygames.xaw.command import Command
from xpygames.xaw.dialog import Dialog, Heading
from xpygames.xaw.form import constraints_of
from xpygames.xt.actions import ActionError, action
from xpygames.xt.core import Size
from xpygames.xt.events import Event
from xpygames.xt.loop import Timer
from xpygames.xt.popups import TransientShell
from xpygames.xt.shell import Shell

_FIRST_PAGE = "tables"
_PLOTTED_WINS = 500
_MOVES_PLOTS = {"XMines": "parplot", "Cubes": "movesplot"}
_GAME_COLUMNS, _GAME_LINES = 88, 16
_SLICE_SECONDS = 0.01


class _HeadingList(PickList[Line], Heading):
    """The list stands in the place of the Dialog's label."""

    extra_height = 0
    """The room of the plots, on a page that has none."""

    def preferred_size(self) -> Size:
        width, height = super().preferred_size()
        return width, height + self.extra_height

    def minimum_size(self) -> Size:
        width, height = super().minimum_size()
        return width, height + self.extra_height

    def why_ignored(self, attribute: str) -> str:
        is_of_label = attribute in ("label", "justify", "bitmap", "left_bitmap", "resize")
        return "it shows a list" if is_of_label else super().why_ignored(attribute)


class _PageButton(Command):
    """It looks pressed while its page is open."""

    is_open = False

    def draw(self) -> None:
        if self.is_open:
            self.app.canvas.fill(self.window_id, self.ink(), [(0, 0, self.width, self.height)])
            self.draw_content(self.ground())
        else:
            super().draw()


class _ListDialog(Dialog):
    button_class = _PageButton
    heading_class = _HeadingList


class RecordsWindow(TransientShell, ListActions):
    """The plot is that of the picked line's table, or else of the top line's.

    Its resources are in app-defaults/common/records.
    """

    def __init__(
        self,
        owner: Shell,
        watch: Callable[[str], str | None],
        resume: Callable[[str], str | None],
        game_name: str = "",
        play: Callable[[str], str | None] = lambda series: None,
    ) -> None:
        """`watch` starts a replay, `resume` an unfinished game, and `play` a day or a stage.

        Each returns what went wrong.
        """
        super().__init__(owner, "bestTimes")
        self._watch, self._resume, self._play = watch, resume, play
        self._pages = pages_of(game_name)
        self._present: Category | None = None
        self._plotted: Category | None = None
        self._page = _FIRST_PAGE
        self._newest_when_left: int | None = None
        self.dialog = _ListDialog(self, "dialog")
        assert isinstance(self.dialog.heading, _HeadingList)
        self.list: PickList[Line] = self.dialog.heading
        self._heading = self.dialog.heading
        self._updates: Generator[list[Line] | None, None, None] | None = None
        self._next_slice: Timer | None = None
        self._plot = Plot(self.dialog, "plot")
        name = _MOVES_PLOTS.get(owner.app.class_name)
        self._moves_plot = Plot(self.dialog, name) if name else None
        self._note = self.dialog.add_label("note")
        self.dialog.add_button("ok", self.pop_down)
        for page in self._pages:
            self.dialog.add_button(page, partial(self._turn_to, page))
        for each in (self.dialog, self._note):
            each.overrule("label", "the program fills it in each time that the dialog opens")
        constraints_of(self._note).resizable = False  # a long complaint must not widen the window
        self.list.on_change = self._follow_list
        self.list.follows_pointer = lambda line: line.has_game
        self.list.callback = lambda index: self._open_picked()

    def open(self, present: Category, page: str = "") -> None:
        """After a replay that was picked here, it is as it was left, unless a game has ended."""
        if page.lower() not in ("", *self._pages):
            raise ActionError(f"the page is one of {', '.join(self._pages)}")
        left, self._newest_when_left = self._newest_when_left, None
        if page or left is None or left != self._newest():
            self._present, self._plotted = present, None
            self._turn_to(page.lower() or _FIRST_PAGE)
        self.present()

    def pop_down(self) -> None:
        self._stop_filling_in()
        super().pop_down()

    def _newest(self) -> int | None:
        try:
            return history.extent(self._present.game)[1] if self._present else None
        except StoreError:
            return None  # what needs the history says why

    def _turn_to(self, name: str) -> None:
        assert self._present
        self._stop_filling_in()
        self._page = name
        try:
            page = self._pages[name](self._present, TABLE_GAP)
        except StoreError as problem:
            page = Page([Line(printable(str(problem)))])
        first = page.lines if isinstance(page.lines, list) else page.lines[:_GAME_LINES]
        self._note.set_values(label=page.hint if any(line.has_game for line in first) else " ")
        has_columns = any(TABLE_GAP in line.text for line in first)
        self._give_plots_room(True)
        self.list.show(page.lines, page.heads if has_columns else (), page.number_columns)
        self.list.fit(_GAME_COLUMNS, max(_GAME_LINES, len(first) * page.has_plot))
        self._give_plots_room(page.has_plot)
        for plot in filter(None, (self._plot, self._moves_plot)):
            self.dialog.manage(plot, page.has_plot)
        self.dialog.lay_out()
        for button in self.dialog.children:
            if isinstance(button, _PageButton):
                button.is_open = button.name == name
                button.redraw()
        self._updates = page.updates
        self._fill_in()

    def _give_plots_room(self, is_given: bool) -> None:
        """The list takes what they leave, so that the buttons stay under the pointer."""
        self._heading.extra_height = 0
        height = self.dialog.preferred_size()[1]
        for plot in filter(None, (self._plot, self._moves_plot)):
            plot.is_managed = is_given
        self._heading.extra_height = max(0, height - self.dialog.preferred_size()[1])

    def _fill_in(self) -> None:
        end = monotonic() + _SLICE_SECONDS
        for lines in self._updates or ():
            if lines:
                self.list.rows = lines
                self.list.scroll_to(self.list.top)
            if monotonic() > end:
                self._next_slice = self.app.loop.call_later(0, self._fill_in)
                return

    def _stop_filling_in(self) -> None:
        if self._next_slice:
            self._next_slice.cancel()
        if self._updates:
            self._updates.close()
        self._updates = self._next_slice = None

    def _follow_list(self) -> None:
        line = self.list.picked_row or next(iter(self.list.in_view), None)
        category = (line and line.category) or self._plotted or self._present
        if category and category != self._plotted:
            self._plotted = category
            self._plot_wins(category)

    def _plot_wins(self, category: Category) -> None:
        try:
            (self._plot_solves if category.game == "xcubes" else self._plot_games)(category)
        except StoreError as problem:
            self._plot.show(printable(str(problem)), ())

    def _plot_games(self, category: Category) -> None:
        times = records.last_scores(category, "milliseconds", _PLOTTED_WINS)
        self._plot.show(*_titled(category, times))
        if self._moves_plot:
            over_par = records.last_scores(category, "moves - par", _PLOTTED_WINS)
            self._moves_plot.show(sentence("overParPlot"), over_par, is_timed=False)

    def _plot_solves(self, box: Category) -> None:
        times, size = averages.last_times(box, _PLOTTED_WINS), averages.SIZES[0]
        runs = [*[averages.GIVEN_UP] * (size - 1), *averages.rolling(times, size)]
        solves = [each for each in zip(times, runs, strict=False) if each[0] != averages.GIVEN_UP]
        title, scores = _titled(box, [int(time) for time, _ in solves], size)
        means = [None if mean == averages.GIVEN_UP else mean for _, mean in solves]
        self._plot.show(title, scores, means=means)
        if self._moves_plot:
            moves = records.last_scores(box, "moves", _PLOTTED_WINS)
            self._moves_plot.show(*_titled(box, moves), is_timed=False)

    def _open_picked(self) -> bool:
        """Watch, resume or play the picked game. Return False if none is picked."""
        if not ((line := self.list.picked_row) and line.has_game):
            return False
        start = self._watch if line.replay else self._play if line.series else self._resume
        if problem := start(line.replay or line.series or line.unfinished):
            self._note.set_values(label=problem)
        else:
            self.pop_down()  # the game needs the keys, and the room
            self._newest_when_left = self._newest() if line.replay else None
        return True

    @action("SwitchList")
    def switch_list(self, event: Event) -> None:
        self._turn_to(page_after(self._page, self._pages))

    @action("WatchLine")
    def watch_picked(self, event: Event, otherwise: str = "") -> None:
        if not self._open_picked() and otherwise.lower() == "close":
            self.pop_down()


def _titled(category: Category, scores: list[int], average_of: int = 0) -> tuple[str, list[int]]:
    """Give a plot its title, and no scores if they are too few."""
    level, count = heading_of(category)[0], len(scores)
    if count < 2 or not any(scores):
        return sentence("noPlot", level=level), []
    if average_of:
        return sentence("timesPlot", level=level, count=count, run=average_of), scores
    return sentence("plot", level=level, count=count, run=MEAN_OF), scores
