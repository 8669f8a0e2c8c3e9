"""List: strings in rows and columns, of which one may be highlighted."""

from __future__ import annotations

from collections.abc import Callable

from xpygames.xaw.parts.withfont import WithFontSet
from xpygames.xaw.simple import Simple
from xpygames.xt.actions import action
from xpygames.xt.bitmap import Rectangle
from xpygames.xt.color import Color
from xpygames.xt.converters import BOOLEAN, DIMENSION, INT, STRING
from xpygames.xt.core import Size
from xpygames.xt.events import Event, pointer_position
from xpygames.xt.resources import Resource


class List(Simple, WithFontSet):
    """Shows the lines of `list`. Notify() hands `callback` the index of the highlighted one."""

    class_name = "List"
    content_attributes = frozenset({"strings"})
    default_translations = "<Btn1Down>,<Btn1Up>: Set() Notify()"

    strings = Resource("list", "List", STRING, "")
    number_strings = Resource("numberStrings", "NumberStrings", INT, 0)
    longest = Resource("longest", "Longest", INT, 0)
    default_columns = Resource("defaultColumns", "Columns", INT, 2)
    force_columns = Resource("forceColumns", "Columns", BOOLEAN, False)
    vertical_list = Resource("verticalList", "Boolean", BOOLEAN, False)
    paste_buffer = Resource("pasteBuffer", "Boolean", BOOLEAN, False)
    show_current = Resource("showCurrent", "Boolean", BOOLEAN, False)
    column_spacing = Resource("columnSpacing", "Spacing", DIMENSION, 6)
    row_spacing = Resource("rowSpacing", "Spacing", DIMENSION, 2)
    internal_width = Resource("internalWidth", "Width", DIMENSION, 2)
    internal_height = Resource("internalHeight", "Height", DIMENSION, 2)
    cursor = Simple.cursor.with_default("left_ptr")

    def initialize(self) -> None:
        self.highlighted: int | None = None
        self.current: int | None = None
        """The item of the last Notify()."""
        self.callback: Callable[[int], object] = lambda index: None

    @property
    def items(self) -> list[str]:
        return self.strings.splitlines()[: max(0, self.number_strings) or None]

    @property
    def row_height(self) -> int:
        return max(1, self.font_for().height + self.row_spacing)

    def _column_width(self) -> int:
        widths = (self.font_for(item).width(item) for item in self.items)
        return max(1, (self.longest or max(widths, default=0)) + self.column_spacing)

    def _shape(self, width: int) -> tuple[int, int]:
        """Count the columns and rows at this width, which is 0 if the List may choose."""
        columns = self.default_columns
        if width and not self.force_columns:
            columns = (width - 2 * self.internal_width) // self._column_width()
        columns = max(1, columns)
        return columns, max(1, -(-len(self.items) // columns))

    def preferred_size(self) -> Size:
        width, height = self.wanted_size
        columns, rows = self._shape(width)
        return (
            width or columns * self._column_width() + 2 * self.internal_width,
            height or rows * self.row_height + 2 * self.internal_height,
        )

    def item_boxes(self) -> list[Rectangle]:
        (columns, rows), width = self._shape(self.width), self._column_width()
        places = (
            divmod(index, rows) if self.vertical_list else divmod(index, columns)[::-1]
            for index in range(len(self.items))
        )
        left, top, height = self.internal_width, self.internal_height, self.row_height
        return [(left + x * width, top + y * height, width, height) for x, y in places]

    def item_at(self, event: Event) -> int | None:
        x, y = pointer_position(event) or (-1, -1)
        for index, (left, top, width, height) in enumerate(self.item_boxes()):
            if 0 <= x - left < width and 0 <= y - top < height:
                return index
        return None

    def highlight(self, index: int | None) -> None:
        self.highlighted = index
        self.redraw()

    def values_changed(self, attributes: set[str]) -> None:
        self.child_changed()
        super().values_changed(attributes)

    def draw(self) -> None:
        self.draw_display_list()
        for index, (item, box) in enumerate(zip(self.items, self.item_boxes(), strict=True)):
            if index == self.highlighted:
                self.app.canvas.fill(self.window_id, self.ink(), [box])
            self.draw_item(item, box, self.ground() if index == self.highlighted else self.ink())

    def draw_item(self, item: str, box: Rectangle, ink: Color) -> None:
        baseline = box[1] + self.row_spacing // 2 + self.font_for().ascent
        x = box[0] + self.column_spacing // 2
        self.app.canvas.text(self.window_id, ink, self.font_for(item), x, baseline, item)

    @action("Set")
    def set_pointed(self, event: Event) -> None:
        self.highlight(self.item_at(event))

    @action("Unset")
    def unset(self, event: Event) -> None:
        self.highlight(None)

    @action("Notify")
    def notify(self, event: Event) -> None:
        """Call back, unless the pointer has left the highlighted item."""
        if (index := self.item_at(event)) is None or index != self.highlighted:
            self.highlight(self.current if self.show_current else None)
            return
        self.current = index
        if self.paste_buffer:
            time, text = self.app.last_input.time, self.items[index]
            self.app.selections.own_text(self.shell.window_id, "CUT_BUFFER0", time, text)
        self.callback(index)
