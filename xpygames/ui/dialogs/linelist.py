"""A label that shows part of a long list of lines, and lets the user pick one."""

from __future__ import annotations

from collections.abc import Callable
from typing import Protocol

from xpygames.messages import warn
from xpygames.play.stats.recordtables import Line
from xpygames.store import StoreError
from xpygames.ui.columns import align_columns
from xpygames.xaw.dialog import Heading
from xpygames.xt.core import Size, clamp
from xpygames.xt.events import Event, pointer_position

_FEWEST_LINES, _FEWEST_COLUMNS = 3, 20


class Lines(Protocol):
    """A list, or something that reads only the lines that are asked for."""

    def __len__(self) -> int: ...

    def __getitem__(self, part: slice, /) -> list[Line]: ...


class LineList(Heading):
    """Its `label` is the lines in view. A tab starts a column."""

    def initialize(self) -> None:
        super().initialize()
        self.resize = False
        self.lines: Lines = []
        self.top = 0
        self.picked: int | None = None
        self.natural_size: Size = (1, 1)
        self.on_change: Callable[[], object] = lambda: None
        self._in_view: list[Line] = []
        self._fetched: tuple[int, int] | None = None

    def preferred_size(self) -> Size:
        return self.natural_size

    def minimum_size(self) -> Size:
        font = self.font_for()
        return _FEWEST_COLUMNS * font.width("0"), _FEWEST_LINES * font.height

    @property
    def line_height(self) -> int:
        return max(1, self.font_for(self.label).height)

    @property
    def room(self) -> int:
        """How many lines fit."""
        return max(1, (self.height - 2 * self.internal_height) // self.line_height)

    @property
    def picked_line(self) -> Line | None:
        place = -1 if self.picked is None else self.picked - self.top
        return self._in_view[place] if 0 <= place < len(self._in_view) else None

    @property
    def top_line(self) -> Line | None:
        return self._in_view[0] if self._in_view else None

    def show(self, lines: Lines) -> None:
        self.lines, self.picked, self._fetched = lines, None, None
        self.scroll_to(0)

    def lay_out(self) -> None:
        self.scroll_to(self.top)

    def scroll_to(self, top: int) -> None:
        self.top = max(0, min(top, len(self.lines) - self.room))
        if self._fetched != (self.top, self.room):
            self._fetched = (self.top, self.room)
            try:
                self._in_view = self.lines[self.top : self.top + self.room]
            except StoreError as problem:
                warn(str(problem))
                self._in_view = [Line(str(problem))]
            text = "\n".join(line.text for line in self._in_view)
            self.label = align_columns(text, self.font_for(text))
            self.redraw()
        self.on_change()

    def pick(self, number: int | None) -> None:
        """Highlight a line, and scroll as little as will show it."""
        if number == self.picked and (number is None or self.picked_line):
            return
        self.picked, top = number, self.top
        self.scroll_to(top if number is None else min(max(top, number + 1 - self.room), number))
        if self.top == top:
            self.redraw()

    def step(self, lines: int) -> None:
        """Pick another line. If none in view is picked, that is the first."""
        number = self.picked + lines if self.picked is not None and self.picked_line else self.top
        self.pick(max(0, min(number, len(self.lines) - 1)))

    def pick_pointed(self, event: Event) -> None:
        """Only a line with a game follows the pointer."""
        x, y = pointer_position(event) or (-1, -1)
        place = (y - self.internal_height) // self.line_height
        is_on_line = clamp(x, 0, self.width) == x and 0 <= place < len(self._in_view)
        self.pick(self.top + place if is_on_line and self._in_view[place].has_game else None)

    def draw(self) -> None:
        self.draw_display_list()
        canvas, font = self.app.canvas, self.font_for(self.label)
        for place, text in enumerate(self.label.split("\n")):
            y, ink = self.internal_height + place * font.height, self.ink()
            if self.top + place == self.picked:
                canvas.fill(self.window_id, ink, [(0, y, self.width, font.height)])
                ink = self.ground()
            canvas.text(self.window_id, ink, font, self.internal_width, y + font.ascent, text)

    def why_ignored(self, attribute: str) -> str:
        if attribute in ("justify", "bitmap", "left_bitmap", "resize"):
            return "it shows a list"
        if attribute in ("width", "height"):
            return "the list fills its window: set the window's geometry"
        return super().why_ignored(attribute)
