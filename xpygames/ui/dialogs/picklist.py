"""The list to pick from, in any dialog: a table with column heads and a scrollbar."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from itertools import zip_longest
from typing import Any, Generic, Protocol, TypeVar

from xpygames.ui.columns import shorten
from xpygames.xaw.list import List
from xpygames.xaw.scrollbar import Scrollbar
from xpygames.xt.actions import ActionError, action
from xpygames.xt.bitmap import Rectangle
from xpygames.xt.color import Color
from xpygames.xt.core import Core, Size, clamp
from xpygames.xt.events import Event

_FEWEST_ROWS, _MOST_ROWS, _FEWEST_DIGITS = 3, 24, 20
_MONITOR_SHARE = 0.85
_WHEEL_ROWS = 3
_GRID_ATTRIBUTES = ("default_columns", "force_columns", "vertical_list", "longest")

Row = TypeVar("Row")


class Rows(Protocol[Row]):
    """A list, or something that reads only the rows that are asked for."""

    def __len__(self) -> int: ...

    def __getitem__(self, part: slice, /) -> list[Row]: ...


class PickList(Generic[Row], List):
    """Shows str() of each row, in which a tab starts a column. A row without one spans them all.

    Its resource `list` holds the heads and the rows in view, and no others are read.
    """

    def __init__(self, parent: Core, name: str, scrollbar: str = "scrollbar") -> None:
        super().__init__(parent, name)
        self._bar = Scrollbar(parent, scrollbar, self._scroll_pixels, self._jump)
        self._bar.beside = self

    def initialize(self) -> None:
        super().initialize()
        self.rows: Rows[Row] = []
        self.in_view: list[Row] = []
        self.top = 0
        self.picked: int | None = None
        self.on_change: Callable[[], object] = lambda: None
        """Called after it scrolls, and after the pick changes."""
        self.on_pick: Callable[[Row], object] = lambda row: None
        self.follows_pointer: Callable[[Row], bool] = lambda row: True
        self._heads: list[str] = []
        self._right_aligned: Collection[int] = ()
        self._widths: list[int] = []
        self._natural_size: Size = (1, 1)

    def show(
        self, rows: Rows[Row], heads: Sequence[str] = (), right_aligned: Collection[int] = ()
    ) -> None:
        self.rows, self.picked, self._right_aligned = rows, None, right_aligned
        self._heads, self._widths = ["\t".join(heads)] * bool(heads), []
        self.scroll_to(0)

    def fit(self, digits: int, rows: int) -> None:
        """Grow to the first rows' width, or `digits` if more, and to `rows` if they fit."""
        lines = [*self._heads, *map(str, self.rows[: 4 * _MOST_ROWS])]
        self._measure(lines)
        spanning = (self._width_of(line) for line in lines if "\t" not in line)
        width = max(self._width_of("0" * digits), sum(self._widths), *spanning)
        others = self.shell.preferred_size()[1] - self.preferred_size()[1]
        most = (int(self.shell.find_monitor().height * _MONITOR_SHARE) - others) // self.row_height
        rows = max(_FEWEST_ROWS, min(rows, most, _MOST_ROWS))
        with self.shell.refitting():
            self._natural_size = (
                max(self._natural_size[0], width + 2 * self.internal_width),
                max(self._natural_size[1], rows * self.row_height + 2 * self.internal_height),
            )

    def preferred_size(self) -> Size:
        width, height = self.wanted_size
        return width or self._natural_size[0], height or self._natural_size[1]

    def minimum_size(self) -> Size:
        width, height = self.preferred_size()
        least_width = self._width_of("0" * _FEWEST_DIGITS)
        return min(width, least_width), min(height, _FEWEST_ROWS * self.row_height)

    @property
    def room(self) -> int:
        """How many whole rows fit below the heads."""
        lines = (self.height - 2 * self.internal_height) // self.row_height
        return max(1, lines - len(self._heads))

    @property
    def picked_row(self) -> Row | None:
        """The picked row, if it is in view."""
        place = -1 if self.picked is None else self.picked - self.top
        return self.in_view[place] if 0 <= place < len(self.in_view) else None

    def lay_out(self) -> None:
        self.scroll_to(self.top)

    def scroll_to(self, top: int) -> None:
        self.top = clamp(top, 0, len(self.rows) - self.room)
        self.in_view = self.rows[self.top : self.top + self.room]
        self.strings = "\n".join((*self._heads, *map(str, self.in_view)))
        self.current = None  # it is a place in the view
        self._measure(self.items)
        count = max(1, len(self.rows))
        self._bar.set_thumb(self.top / count, self.room / count)
        self._show_pick()

    def _scroll_pixels(self, pixels: int) -> None:
        rows = max(1, abs(pixels) // self.row_height)
        self.scroll_to(self.top + (rows if pixels > 0 else -rows))

    def _jump(self, share: float) -> None:
        self.scroll_to(round(share * len(self.rows)))

    def pick(self, number: int | None) -> None:
        """Highlight a row, and scroll as little as will show it."""
        self.picked = number
        if number is None or self.picked_row is not None:
            self._show_pick()
        else:
            self.scroll_to(clamp(self.top, number + 1 - self.room, number))
        if (row := self.picked_row) is not None:
            self.on_pick(row)

    def _show_pick(self) -> None:
        place = (self.picked or 0) - self.top + len(self._heads)
        super().highlight(None if self.picked_row is None else place)
        self.on_change()

    def highlight(self, index: int | None) -> None:
        place = -1 if index is None else index - len(self._heads)
        is_row = place >= 0 and self.follows_pointer(self.in_view[place])
        if (number := self.top + place if is_row else None) != self.picked:
            self.pick(number)

    def step(self, rows: int) -> None:
        """Pick a row further down or up. If none in view is picked, pick the first."""
        number = self.top if self.picked_row is None else (self.picked or 0) + rows
        self.pick(clamp(number, 0, len(self.rows) - 1))

    def _width_of(self, cell: str) -> int:
        return self.font_for(cell).width(cell) + self.column_spacing

    def _measure(self, lines: Sequence[str]) -> None:
        """Widen the columns for these lines. They never narrow, so they hold still in a scroll."""
        for cells in (line.split("\t") for line in lines if "\t" in line):
            pairs = zip_longest(self._widths, map(self._width_of, cells), fillvalue=0)
            self._widths = [max(pair) for pair in pairs]

    def _fitted_widths(self) -> list[int]:
        """Narrow the widest columns until all fit."""
        widths, room = list(self._widths), self.width - 2 * self.internal_width
        while sum(widths) > max(0, room):
            widths[widths.index(max(widths))] -= 1
        return widths

    def item_boxes(self) -> list[Rectangle]:
        top, height = self.internal_height, self.row_height
        return [(0, top + index * height, self.width, height) for index in range(len(self.items))]

    def draw(self) -> None:
        self._drawn_widths = self._fitted_widths()
        super().draw()
        if self._heads:
            rule = (0, self.internal_height + self.row_height - 1, self.width, 1)
            self.app.canvas.fill(self.window_id, self.ink(), [rule])

    def draw_item(self, item: str, box: Rectangle, ink: Color) -> None:
        x, is_split = self.internal_width, "\t" in item
        widths = self._drawn_widths if is_split else [self.width - 2 * x]
        for column, (cell, width) in enumerate(zip(item.split("\t"), widths, strict=False)):
            cell = shorten(cell, self.font_for(cell), width - self.column_spacing)
            is_right = is_split and column in self._right_aligned
            indent = width - self._width_of(cell) if is_right else 0
            super().draw_item(cell, (x + indent, *box[1:]), ink)
            x += width

    def why_ignored(self, attribute: str) -> str:
        if attribute in ("strings", "number_strings"):
            return "the program fills it in each time that the dialog opens"
        if attribute in _GRID_ATTRIBUTES:
            return "it shows a table, with one item in each row"
        return super().why_ignored(attribute)


class ListActions:
    """For a dialog's shell: the actions with which any of its widgets works its `list`."""

    list: PickList[Any]

    @action("ScrollList")
    def scroll_list(self, event: Event, direction: str, amount: str = "lines") -> None:
        amounts = {"lines": _WHEEL_ROWS, "page": self.list.room, "all": len(self.list.rows)}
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
            self.list.set_pointed(event)


def _sign(direction: str) -> int:
    if direction.lower() not in ("up", "down"):
        raise ActionError("the direction is up or down")
    return -1 if direction.lower() == "up" else 1
