"""Scrollbar: a thumb in a slot. Buttons 1 and 3 scroll, and button 2 drags."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from xpygames.xaw.simple import Simple
from xpygames.xt.actions import ActionError, action
from xpygames.xt.bitmap import Bitmap
from xpygames.xt.converters import BITMAP, CURSOR, DIMENSION, FLOAT, words
from xpygames.xt.core import Core, Size, clamp
from xpygames.xt.events import Event, pointer_position
from xpygames.xt.resources import Resource

ORIENTATION = words("Orientation", "horizontal", "vertical")

_GREY = Bitmap("grey", 2, 2, (0b01, 0b10))
_FORWARD, _BACKWARD, _CONTINUOUS = "FBC"


class Scrollbar(Simple):
    """A scroll bar. It only reports: its owner does the scrolling, and then calls set_thumb().

    `scroll_proc` gets pixels, negative for backward. `jump_proc` gets the thumb's top, from 0 to 1.
    """

    class_name = "Scrollbar"
    beside: Core | None = None
    """If set, a vertical bar is as tall as this sibling."""

    length = Resource("length", "Length", DIMENSION, 1)
    thickness = Resource("thickness", "Thickness", DIMENSION, 14)
    orientation = Resource("orientation", "Orientation", ORIENTATION, "vertical")
    thumb = Resource("thumb", "Thumb", BITMAP, None)
    shown = Resource("shown", "Shown", FLOAT, 0)
    top_of_thumb = Resource("topOfThumb", "TopOfThumb", FLOAT, 0)
    minimum_thumb = Resource("minimumThumb", "MinimumThumb", DIMENSION, 7)
    vertical_cursor = Resource("scrollVCursor", "Cursor", CURSOR, "sb_v_double_arrow")
    horizontal_cursor = Resource("scrollHCursor", "Cursor", CURSOR, "sb_h_double_arrow")
    up_cursor = Resource("scrollUCursor", "Cursor", CURSOR, "sb_up_arrow")
    down_cursor = Resource("scrollDCursor", "Cursor", CURSOR, "sb_down_arrow")
    left_cursor = Resource("scrollLCursor", "Cursor", CURSOR, "sb_left_arrow")
    right_cursor = Resource("scrollRCursor", "Cursor", CURSOR, "sb_right_arrow")

    default_translations = """
        <Btn1Down>:     StartScroll(Forward)
        <Btn2Down>:     StartScroll(Continuous) MoveThumb() NotifyThumb()
        <Btn3Down>:     StartScroll(Backward)
        <Btn4Down>:     StartScroll(Backward)
        <Btn5Down>:     StartScroll(Forward)
        <Btn2Motion>:   MoveThumb() NotifyThumb()
        <BtnUp>:        NotifyScroll(Proportional) EndScroll()
    """

    def __init__(
        self,
        parent: Core,
        name: str,
        scroll_proc: Callable[[int], object] | None = None,
        jump_proc: Callable[[float], object] | None = None,
    ) -> None:
        super().__init__(parent, name)
        self.scroll_proc, self.jump_proc = scroll_proc, jump_proc

    def initialize(self) -> None:
        self._direction = ""

    @property
    def is_vertical(self) -> bool:
        return self.orientation == "vertical"

    @property
    def is_dragged(self) -> bool:
        return self._direction == _CONTINUOUS

    @property
    def slot_length(self) -> int:
        return self.height if self.is_vertical else self.width

    def minimum_size(self) -> Size:
        return (
            self._level_with(self.beside.minimum_size()) if self.beside else super().minimum_size()
        )

    def _level_with(self, size: Size) -> Size:
        assert self.beside
        borders = 2 * (self.beside.border_width - self.border_width)
        return self.wanted_size[0] or self.thickness, size[1] + borders

    def preferred_size(self) -> Size:
        if self.beside:
            return self._level_with(self.beside.preferred_size())
        width, height = (self.thickness, self.length)[:: 1 if self.is_vertical else -1]
        return self.wanted_size[0] or width, self.wanted_size[1] or height

    def set_thumb(self, top: float, shown: float = -1) -> None:
        """Set the thumb's start and length, as shares of the slot. A negative one is left as it is.

        While the user drags the thumb, this does nothing.
        """
        if not self.is_dragged:
            self._place_thumb(self.top_of_thumb if top < 0 else top, shown)

    def _place_thumb(self, top: float, shown: float = -1) -> None:
        before = self._thumb_ends()
        self.top_of_thumb, self.shown = min(top, 1), self.shown if shown < 0 else min(shown, 1)
        if self._thumb_ends() != before:
            self.redraw()

    def _thumb_ends(self) -> tuple[int, int]:
        """Return the thumb's ends in pixels. Unlike in Xaw, it stays in sight at the very end."""
        slot = self.slot_length
        start = clamp(int(slot * self.top_of_thumb), 0, slot - self.minimum_thumb)
        end = start + max(int(slot * self.shown), self.minimum_thumb)
        return max(start, 1), min(end, slot - 1)

    def draw(self) -> None:
        self.draw_display_list()
        stipple = self.app.bitmap_pixmap(self.thumb or _GREY)
        start, end = self._thumb_ends()
        box = (start, 1, end - start, self.height - 2)
        if self.is_vertical:
            box = (1, start, self.width - 2, end - start)
        self.app.canvas.fill_stippled(self.window_id, self.ink(), box, stipple, (0, 0))

    def values_changed(self, attributes: set[str]) -> None:
        if attributes & {"length", "thickness", "orientation"}:
            self.child_changed()
        super().values_changed(attributes)

    def why_ignored(self, attribute: str) -> str:
        if attribute in ("cursor", "cursor_name"):
            return "a Scrollbar has its own, such as scrollVCursor"
        if attribute in ("pointer_color", "pointer_background"):
            return ""
        unused = ("horizontal", "left") if self.is_vertical else ("vertical", "down")
        if attribute.removesuffix("_cursor") in unused:
            return f"its orientation is {self.orientation}"
        return super().why_ignored(attribute)

    def window_attributes(self) -> dict[str, Any]:
        vertical, horizontal = {
            "": (self.vertical_cursor, self.horizontal_cursor),
            _FORWARD: (self.up_cursor, self.left_cursor),
            _BACKWARD: (self.down_cursor, self.right_cursor),
            _CONTINUOUS: (self.right_cursor, self.up_cursor),
        }[self._direction]
        cursor = vertical if self.is_vertical else horizontal
        shape = self.app.cursors.id_of(cursor, self.pointer_color, self.pointer_background)
        return super().window_attributes() | {"cursor": shape}

    def _set_direction(self, direction: str) -> None:
        self._direction = direction
        self.window.change_attributes(cursor=self.window_attributes()["cursor"])

    def _along(self, event: Event) -> int:
        return clamp((pointer_position(event) or (0, 0))[self.is_vertical], 0, self.slot_length)

    @action("StartScroll")
    def start_scroll(self, event: Event, direction: str = "Continuous") -> None:
        if direction[:1].upper() not in (_FORWARD, _BACKWARD, _CONTINUOUS):
            raise ActionError("the parameter is Forward, Backward or Continuous")
        if not self._direction:
            self._set_direction(direction[0].upper())

    @action("NotifyScroll")
    def notify_scroll(self, event: Event, style: str = "Proportional") -> None:
        if style[:1].upper() not in ("P", "F"):
            raise ActionError("the parameter is Proportional or FullLength")
        pixels = self._along(event) if style[0] in "Pp" else self.slot_length
        if self.scroll_proc and self._direction in (_FORWARD, _BACKWARD):
            self.scroll_proc(pixels if self._direction == _FORWARD else -pixels)

    @action("EndScroll")
    def end_scroll(self, event: Event) -> None:
        self._set_direction("")

    @action("MoveThumb")
    def move_thumb(self, event: Event) -> None:
        if self._direction:
            self._place_thumb(self._along(event) / self.slot_length)

    @action("NotifyThumb")
    def notify_thumb(self, event: Event) -> None:
        if self._direction and self.jump_proc:
            self.jump_proc(self.top_of_thumb)
