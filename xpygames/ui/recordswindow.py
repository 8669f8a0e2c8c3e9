"""The Records window: tables that scroll, whose lines open replays."""

from __future__ import annotations

from collections.abc import Callable

from xpygames.sentences import sentence
from xpygames.store.recordbook import Line
from xpygames.ui.columns import align_columns
from xpygames.ui.linelist import LineList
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


class _ListDialog(Dialog):
    heading_class = LineList


class RecordsWindow(TransientShell):
    """Its resources are in app-defaults/common/games."""

    def __init__(self, owner: Shell, watch: Callable[[str], str | None]) -> None:
        """`watch` starts a replay, or returns what went wrong."""
        super().__init__(owner, "bestTimes")
        self._watch = watch
        self.dialog = _ListDialog(self, "dialog")
        assert isinstance(self.dialog.heading, LineList)
        self.list = self.dialog.heading
        self._bar = Scrollbar(self.dialog, "scrollbar", self._scroll_pixels, self._jump)
        self._bar.beside = self.list
        self.add_above_note()
        self._note = self.dialog.add_label("note")
        self.dialog.add_button("ok", self.pop_down)
        for each in (self.dialog, self.list, self._note):
            each.overrule("label", "the program fills it in each time that the dialog opens")
        constraints_of(self._note).resizable = False  # a long complaint must not widen the window
        self.list.on_change = self.follow_list

    def add_above_note(self) -> None:
        """A subclass may add widgets here."""

    def show(self, lines: list[Line], least_columns: int = 0, least_lines: int = 0) -> None:
        """A tab starts a column."""
        text = "\n".join(line.text for line in lines)
        font = self.list.font_for(text)
        texts = align_columns(text, font).split("\n")
        self._note.set_values(label=sentence("pickReplay"))
        if not self.window_id:
            width = max(least_columns * font.width("0"), *map(font.width, texts))
            self._fit(width, font.height, max(least_lines, len(lines)))
        else:
            self._grow(max(map(font.width, texts)), font.height, len(lines))
        self.list.show([line._replace(text=each) for line, each in zip(lines, texts, strict=True)])
        self.present()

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

    def follow_list(self) -> None:
        count = max(1, len(self.list.lines))
        self._bar.set_thumb(self.list.top / count, self.list.room / count)

    def complain(self, problem: str) -> None:
        self._note.set_values(label=problem)

    def watch_line(self, line: Line) -> None:
        if problem := self._watch(line.replay):
            self.complain(problem)
        else:
            self.pop_down()  # the replay needs the keys, and the room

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
        """Do nothing: there is only one list, unless a subclass has another."""

    @action("WatchLine")
    def watch_picked(self, event: Event, otherwise: str = "") -> None:
        if (line := self.list.picked_line) and line.replay:
            self.watch_line(line)
        elif otherwise.lower() == "close":
            self.pop_down()


def _sign(direction: str) -> int:
    if direction.lower() not in ("up", "down"):
        raise ActionError("the direction is up or down")
    return -1 if direction.lower() == "up" else 1
