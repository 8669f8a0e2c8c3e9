"""One line of text with a caret and a selection: its resources, its look and its edits."""

from __future__ import annotations

from xpygames.xaw.simple import Simple
from xpygames.xt.converters import BOOLEAN, FONT, INT, POSITION, STRING, words
from xpygames.xt.core import clamp
from xpygames.xt.fonts import Font
from xpygames.xt.resources import Resource

LENGTH_LIMIT = 4096

EDIT_MODE = words("EditMode", "read", "append", "edit")

_SINK, _SOURCE = ("textSink", "AsciiSink"), ("textSource", "AsciiSrc")
_DEFAULT_WIDTH = 100
_UNDO_LIMIT = 100


def _line_height(font: Font) -> int:
    """Xaw leaves a pixel between lines."""
    return font.line_ascent + font.line_descent + 1


class TextLine(Simple):
    """A Text's string, caret and selection, and how they are drawn."""

    class_name = "Text"
    keeps_keys = True

    string = Resource("string", "String", STRING, "", part=_SOURCE)
    edit_type = Resource("editType", "EditType", EDIT_MODE, "read", part=_SOURCE)
    font = Resource("font", "Font", FONT, "XtDefaultFont", part=_SINK)
    foreground = Simple.foreground.in_part(_SINK)
    cursor = Simple.cursor.with_default("xterm")
    insert_position = Resource("insertPosition", "TextPosition", INT, 0)
    display_caret = Resource("displayCaret", "Output", BOOLEAN, True)
    left_margin = Resource("leftMargin", "Margin", POSITION, 2)
    right_margin = Resource("rightMargin", "Margin", POSITION, 4)
    top_margin = Resource("topMargin", "Margin", POSITION, 2)
    bottom_margin = Resource("bottomMargin", "Margin", POSITION, 2)

    def initialize(self) -> None:
        self.selected = (0, 0)
        self._is_suggestion = False
        self.history: list[tuple[str, int]] = []
        self._scrolled = 0
        self._settle()
        self._fit_font(self.width, self.height)

    def _fit_font(self, width: int, height: int) -> None:
        font = self.font
        usual_width = max(_DEFAULT_WIDTH * self.app.magnify, font.width("0" * 6))
        line_height = self.top_margin + _line_height(font) + self.bottom_margin
        self.request_size((width or usual_width, height or line_height))

    def _settle(self) -> None:
        self.string = self.string[:LENGTH_LIMIT]
        self.insert_position = clamp(self.insert_position, 0, len(self.string))

    def values_changed(self, attributes: set[str]) -> None:
        if "string" in attributes:
            self.selected, self._is_suggestion = (0, 0), False
        if "font" in attributes:
            self._fit_font(self.wanted_size[0], 0)
        self._settle()
        super().values_changed(attributes)

    def set_text(self, text: str) -> None:
        """Show this text, with the caret at its end."""
        self.set_values(string=text, insert_position=len(text))

    def suggest(self) -> None:
        """Select the text, so that the next edit replaces all of it, unless the caret moves."""
        self.move_caret(len(self.string))
        self.select(0, len(self.string))
        self._is_suggestion = True

    def _drop_suggestion(self) -> None:
        if self._is_suggestion:
            self.select(0, 0)

    def move_caret(self, position: int) -> None:
        self._drop_suggestion()
        self.set_values(insert_position=position)

    def select(self, start: int, end: int) -> None:
        self.selected, self._is_suggestion = (start, end), False
        self.redraw()

    def replace(self, start: int, end: int, text: str) -> None:
        """An edit by the user. The bell rings if the edit type or the length forbids it."""
        start, end = max(start, 0), min(end, len(self.string))
        if self._is_suggestion:
            start, end = self.selected
        new = self.string[:start] + text + self.string[end:]
        allowed = self.edit_type == "edit" or (
            self.edit_type == "append" and end == len(self.string)
        )
        if not allowed or len(new) > LENGTH_LIMIT:
            self.app.connection.bell()
        elif new != self.string:
            self.history = [*self.history[-_UNDO_LIMIT:], (self.string, self.insert_position)]
            self.set_values(string=new, insert_position=start + len(text))
        else:
            self.move_caret(start + len(text))

    def focus_lost(self) -> None:
        self._drop_suggestion()
        super().focus_lost()

    def _shown_font(self) -> Font:
        return self.app.fonts.for_text(self.font, self.string)

    def _x_of(self, position: int) -> int:
        return self.left_margin + self._shown_font().width(self.string[:position]) - self._scrolled

    def position_at(self, x: int) -> int:
        font, edge = self._shown_font(), self._x_of(0)
        for position, character in enumerate(self.string):
            width = font.width(character)
            if x < edge + width / 2:
                return position
            edge += width
        return len(self.string)

    def _keep_caret_in_view(self) -> None:
        font = self._shown_font()
        room = max(1, self.width - self.left_margin - self.right_margin)
        caret = font.width(self.string[: self.insert_position])
        scrolled = min(self._scrolled, font.width(self.string) - room)
        self._scrolled = max(0, clamp(scrolled, caret - room, caret))

    def draw(self) -> None:
        self.decorate()
        self._keep_caret_in_view()
        canvas, window, font, ink = self.app.canvas, self.window_id, self._shown_font(), self.ink()
        height = _line_height(font)
        baseline = self.top_margin + font.line_ascent
        canvas.text(window, ink, font, self._x_of(0), baseline, self.string)
        start, end = self.selected
        if start < end:
            left = self._x_of(start)
            first, last = (clamp(x, 0, self.width) for x in (left, self._x_of(end)))
            canvas.fill(window, ink, [(first, self.top_margin, last - first, height)])
            canvas.text(window, self.ground(), font, left, baseline, self.string[start:end])
        if self.display_caret and self.keeps_keys and self.shell.focus in (None, self):
            x, y, unit = (
                self._x_of(self.insert_position),
                self.top_margin + height,
                self.app.magnify,
            )
            wedge = [
                (x - (1 + i) * unit, y + (i - 2) * unit, 2 * (1 + i) * unit, unit) for i in range(3)
            ]
            canvas.fill(window, ink, wedge)
