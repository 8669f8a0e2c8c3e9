"""One line of text with a caret and a selection: its resources, its look and its edits."""

from __future__ import annotations

from xpygames.xaw.parts.withfont import FONT_ATTRIBUTES, WithFontSet
from xpygames.xaw.simple import Simple
from xpygames.xt.color import Color
from xpygames.xt.converters import BOOLEAN, INT, PIXEL, POSITION, STRING, words
from xpygames.xt.core import clamp
from xpygames.xt.fonts import Font
from xpygames.xt.resources import Resource

LENGTH_LIMIT = 4096

EDIT_MODE = words("EditMode", "read", "append", "edit")

# Xaw's Text has two child objects: a source holds the text, and a sink draws it. Here there are
# none, but lines that name them still work.
_SINK, _SOURCE = ("textSink", "AsciiSink"), ("textSource", "AsciiSrc")
_INTERNATIONAL_SINK = ("textSink", "MultiSink")
_DEFAULT_WIDTH = 100
_UNDO_LIMIT = 100
_CONTROLS = [*(code for code in range(32) if chr(code) not in "\t\n"), 127]
_SPELLED_OUT = {code: f"^{chr(code ^ 64)}" for code in _CONTROLS}
_BLANKED = dict.fromkeys(_CONTROLS, " ")


class TextLine(Simple, WithFontSet):
    """A Text's string, caret and selection, and how they are drawn.

    SelectableLine adds the actions that select and paste, and Text adds those that edit.
    """

    class_name = "Text"
    content_attributes = frozenset({"string", "insert_position"})
    keeps_keys = True

    string = Resource("string", "String", STRING, "", part=_SOURCE)
    edit_type = Resource("editType", "EditType", EDIT_MODE, "read", part=_SOURCE)
    enable_undo = Resource("enableUndo", "Undo", BOOLEAN, True, part=_SOURCE)
    font = WithFontSet.font.in_part(_SINK)
    font_set = WithFontSet.font_set.in_part(_INTERNATIONAL_SINK)
    echo = Resource("echo", "Output", BOOLEAN, True, part=_SINK)
    display_nonprinting = Resource("displayNonprinting", "Output", BOOLEAN, True, part=_SINK)
    cursor_color = Resource("cursorColor", "Color", PIXEL, "XtDefaultForeground", part=_SINK)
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
        """For undo: the string and the caret before each edit."""
        self._scrolled = 0
        """How many pixels of the text are hidden on the left."""
        self._enforce_limits()
        self._fit_font(self.width, self.height)

    def _line_height(self, font: Font) -> int:
        """Xaw leaves a pixel between lines, except with a font set."""
        gap = 0 if self.international and self.font_set else 1
        return font.line_ascent + font.line_descent + gap

    def _fit_font(self, width: int, height: int) -> None:
        font = self.font_for()
        usual_width = max(self.app.scaled(_DEFAULT_WIDTH), font.width("0" * 6))
        line_height = self.top_margin + self._line_height(font) + self.bottom_margin
        self.request_size((width or usual_width, height or line_height))

    def _enforce_limits(self) -> None:
        self.string = self.string[:LENGTH_LIMIT]
        self.insert_position = clamp(self.insert_position, 0, len(self.string))

    def values_changed(self, attributes: set[str]) -> None:
        if "string" in attributes:
            self.selected, self._is_suggestion = (0, 0), False
        if attributes & FONT_ATTRIBUTES:
            self._fit_font(self.wanted_size[0], 0)
        self._enforce_limits()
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
        """Apply an edit by the user, or ring the bell if editType or the length forbids it."""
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
            earlier = [*self.history[-_UNDO_LIMIT:], (self.string, self.insert_position)]
            self.history = earlier if self.enable_undo else []
            self.set_values(string=new, insert_position=start + len(text))
        else:
            self.move_caret(start + len(text))

    def focus_lost(self) -> None:
        self._drop_suggestion()
        super().focus_lost()

    def _shown_font(self) -> Font:
        return self.font_for(self.string)

    def _shown(self, start: int = 0, end: int | None = None) -> str:
        """Return a part of the string as it is drawn."""
        controls = _SPELLED_OUT if self.display_nonprinting else _BLANKED
        return self.string[start:end].translate(controls)

    def _x_of(self, position: int) -> int:
        return (
            self.left_margin + self._shown_font().width(self._shown(0, position)) - self._scrolled
        )

    def position_at(self, x: int) -> int:
        font, edge = self._shown_font(), self._x_of(0)
        for position in range(len(self.string)):
            width = font.width(self._shown(position, position + 1))
            if x < edge + width / 2:
                return position
            edge += width
        return len(self.string)

    def _keep_caret_in_view(self) -> None:
        font = self._shown_font()
        room = max(1, self.width - self.left_margin - self.right_margin)
        caret = font.width(self._shown(0, self.insert_position))
        scrolled = min(self._scrolled, font.width(self._shown()) - room)
        self._scrolled = max(0, clamp(scrolled, caret - room, caret))

    def _caret_ink(self) -> Color:
        return self.cursor_color if "cursor_color" in self.given | self.chosen else self.ink()

    def colors_in_use(self) -> list[Color]:
        return [*super().colors_in_use(), self._caret_ink()]

    def draw(self) -> None:
        self.draw_display_list()
        self._keep_caret_in_view()
        canvas, window, font, ink = self.app.canvas, self.window_id, self._shown_font(), self.ink()
        height = self._line_height(font)
        baseline = self.top_margin + font.line_ascent
        canvas.text(window, ink, font, self._x_of(0), baseline, self._shown() if self.echo else "")
        start, end = self.selected
        if start < end and self.echo:
            left = self._x_of(start)
            first, last = (clamp(x, 0, self.width) for x in (left, self._x_of(end)))
            canvas.fill(window, ink, [(first, self.top_margin, last - first, height)])
            canvas.text(window, self.ground(), font, left, baseline, self._shown(start, end))
        if self.display_caret and self.keeps_keys and self.shell.focus in (None, self):
            x, y, unit = (
                self._x_of(self.insert_position),
                self.top_margin + height,
                self.app.scaled(1),
            )
            wedge = [
                (x - (1 + i) * unit, y + (i - 2) * unit, 2 * (1 + i) * unit, unit) for i in range(3)
            ]
            canvas.fill(window, self._caret_ink(), wedge)
