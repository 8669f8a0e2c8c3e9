"""The Records window of every game: its tables and plot, its history, and its unfinished games."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from xpygames.messages import printable
from xpygames.play.stats.recordtables import PAGES, Line, heading_of, page_lines
from xpygames.sentences import sentence
from xpygames.store import StoreError, history, records
from xpygames.store.history import Category
from xpygames.ui.columns import align_columns
from xpygames.ui.dialogs.linelist import LineList
from xpygames.ui.dialogs.plot import MEAN_OF, Plot
from xpygames.xaw.dialog import Dialog
from xpygames.xaw.form import constraints_of
from xpygames.xaw.scrollbar import Scrollbar
from xpygames.xt.actions import ActionError, action
from xpygames.xt.events import Event
from xpygames.xt.popups import TransientShell
from xpygames.xt.shell import Shell

_MOST_LINES = 24
_MONITOR_SHARE = 0.85
_WHEEL_LINES = 3
_PLOTTED_WINS = 500
_GAME_COLUMNS, _GAME_LINES = 104, 16


class _ListDialog(Dialog):
    heading_class = LineList


class RecordsWindow(TransientShell):
    """The plot is that of the picked line's table, or else of the top line's.

    Its resources are in app-defaults/common/records.
    """

    def __init__(
        self, owner: Shell, watch: Callable[[str], str | None], resume: Callable[[str], str | None]
    ) -> None:
        """`watch` starts a replay and `resume` an unfinished game. Both return what went wrong."""
        super().__init__(owner, "bestTimes")
        self._watch, self._resume = watch, resume
        self._present: Category | None = None
        self._plotted: Category | None = None
        self._page = PAGES[0]
        self._newest_when_left: int | None = None
        self.dialog = _ListDialog(self, "dialog")
        assert isinstance(self.dialog.heading, LineList)
        self.list = self.dialog.heading
        self._bar = Scrollbar(self.dialog, "scrollbar", self._scroll_pixels, self._jump)
        self._bar.beside = self.list
        self._plot = Plot(self.dialog, "plot")
        self._note = self.dialog.add_label("note")
        self.dialog.add_button("ok", self.pop_down)
        for page in PAGES:
            self.dialog.add_button(page, partial(self._turn_to, page))
        for each in (self.dialog, self.list, self._note):
            each.overrule("label", "the program fills it in each time that the dialog opens")
        constraints_of(self._note).resizable = False  # a long complaint must not widen the window
        self.list.on_change = self._follow_list

    def open(self, present: Category, page: str = "") -> None:
        """After a replay that was picked here, it is as it was left, unless a game has ended."""
        if page.lower() not in ("", *PAGES):
            raise ActionError(f"the page is one of {', '.join(PAGES)}")
        left, self._newest_when_left = self._newest_when_left, None
        if page or left is None or left != self._newest():
            self._present, self._plotted = present, None
            self._turn_to(page.lower() or PAGES[0])
        self.present()

    def _newest(self) -> int | None:
        try:
            return history.extent(self._present.game)[1] if self._present else None
        except StoreError:
            return None  # what needs the history says why

    def _turn_to(self, page: str) -> None:
        assert self._present
        self._page = page
        try:
            lines = page_lines(page, self._present.game, self._present, "\t")
        except StoreError as problem:
            lines = [Line(printable(str(problem)))]
        whole = lines if isinstance(lines, list) else []
        text = "\n".join(line.text for line in whole)
        font = self.list.font_for(text)
        texts = align_columns(text, font).split("\n")  # a tab starts a column
        note = sentence("pickPuzzle") if self._present.game == "xcubes" else sentence("pickReplay")
        note = sentence("pickUnfinished") if page == "unfinished" else note
        self._note.set_values(label=note)
        width = max(_GAME_COLUMNS * font.width("0"), *map(font.width, texts))
        (self._grow if self.window_id else self._fit)(
            width, font.height, max(_GAME_LINES, len(whole))
        )
        aligned = [line._replace(text=each) for line, each in zip(whole, texts, strict=False)]
        self.list.show(aligned or lines)

    def _fit(self, width: int, line_height: int, lines: int) -> None:
        margins = 2 * self.list.internal_width, 2 * self.list.internal_height
        self.list.natural_size = (width + margins[0], line_height + margins[1])
        spare = int(self.find_monitor().height * _MONITOR_SHARE) - self.preferred_size()[1]
        height = max(3, min(lines, _MOST_LINES, 1 + spare // line_height)) * line_height
        self.list.natural_size = (width + margins[0], height + margins[1])

    def _grow(self, width: int, line_height: int, lines: int) -> None:
        """Make room for longer tables, unless the user has given the window a size."""
        old = self.list.natural_size
        if (self.width, self.height) == self.preferred_size():
            self._fit(width, line_height, lines)
            new = self.list.natural_size
            self.list.natural_size = (max(old[0], new[0]), max(old[1], new[1]))
            self.child_changed()

    def _follow_list(self) -> None:
        count = max(1, len(self.list.lines))
        self._bar.set_thumb(self.list.top / count, self.list.room / count)
        line = self.list.picked_line or self.list.top_line
        category = (line and line.category) or self._plotted or self._present
        if category and category != self._plotted:
            self._plotted = category
            self._plot_wins(category)

    def _plot_wins(self, category: Category) -> None:
        is_timed = category.game != "xcubes"
        try:
            scores = records.last_scores(
                category, "milliseconds" if is_timed else "moves", _PLOTTED_WINS
            )
        except StoreError as problem:
            self._plot.show(printable(str(problem)), ())
            return
        level = heading_of(category)[0]
        if len(scores) < 2 or not any(scores):
            self._plot.show(sentence("noPlot", level=level), ())
        else:
            title = sentence("plot", level=level, count=len(scores), run=MEAN_OF)
            self._plot.show(title, scores, is_timed)

    def _open_line(self, line: Line) -> None:
        if problem := self._watch(line.replay) if line.replay else self._resume(line.unfinished):
            self._note.set_values(label=problem)
        else:
            self.pop_down()  # the game needs the keys, and the room
            self._newest_when_left = self._newest() if line.replay else None

    def _scroll_pixels(self, pixels: int) -> None:
        lines = max(1, abs(pixels) // self.list.line_height)
        self.list.scroll_to(self.list.top + (lines if pixels > 0 else -lines))

    def _jump(self, share: float) -> None:
        self.list.scroll_to(round(share * len(self.list.lines)))

    @action("ScrollList")
    def scroll_list(self, event: Event, direction: str, amount: str = "lines") -> None:
        amounts = {"lines": _WHEEL_LINES, "page": self.list.room, "all": len(self.list.lines)}
        if amount.lower() not in amounts:
            raise ActionError("the amount is lines, page or all")
        self.list.scroll_to(self.list.top + _sign(direction) * amounts[amount.lower()])

    @action("PickLine")
    def pick_line(self, event: Event, direction: str = "") -> None:
        if direction.lower() == "none":
            self.list.pick(None)
        elif direction:
            self.list.step(_sign(direction))
        else:
            self.list.pick_pointed(event)

    @action("SwitchList")
    def switch_list(self, event: Event) -> None:
        self._turn_to(PAGES[(PAGES.index(self._page) + 1) % len(PAGES)])

    @action("WatchLine")
    def watch_picked(self, event: Event, otherwise: str = "") -> None:
        if (line := self.list.picked_line) and line.has_game:
            self._open_line(line)
        elif otherwise.lower() == "close":
            self.pop_down()


def _sign(direction: str) -> int:
    if direction.lower() not in ("up", "down"):
        raise ActionError("the direction is up or down")
    return -1 if direction.lower() == "up" else 1
