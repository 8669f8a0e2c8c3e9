"""The Text widget's actions for selecting, cutting and pasting."""

from __future__ import annotations

from xpygames.xaw.parts.textline import TextLine
from xpygames.xt.actions import action
from xpygames.xt.events import Event, event_time, pointer_position

_CHARACTER, _WORD, _LINE = range(3)
_USUAL_SELECTIONS = ("PRIMARY", "CUT_BUFFER0")


class SelectableLine(TextLine):
    """A line of text with the actions that select, cut and paste."""

    def initialize(self) -> None:
        super().initialize()
        self._anchor = (0, 0)
        self._unit = _CHARACTER
        self._last_click = (-1, 0)

    def _pointed(self, event: Event) -> int:
        point = pointer_position(event)
        return self.position_at(point[0]) if point else self.insert_position

    def _unit_around(self, position: int, unit: int) -> tuple[int, int]:
        if unit == _CHARACTER:
            return position, position
        if unit == _LINE:
            return 0, len(self.string)
        end = self.string.find(" ", position)
        return self.string.rfind(" ", 0, position) + 1, len(self.string) if end < 0 else end

    def _offer(self, event: Event, names: tuple[str, ...]) -> None:
        """Offer the selected text to other clients, in the selections of these names."""
        start, end = self.selected
        for name in (names or _USUAL_SELECTIONS) if start < end else ():
            lost = (lambda: self.select(0, 0)) if name == "PRIMARY" else None
            text = self.string[start:end]
            self.app.selections.own_text(self.window_id, name, event_time(event), text, lost)

    def kill(self, event: Event, start: int, end: int) -> None:
        """Delete, and keep the text in SECONDARY as Xaw does."""
        if text := self.string[start:end]:
            self.app.selections.own_text(self.window_id, "SECONDARY", event_time(event), text)
            self.replace(start, end, "")

    @action()
    def select_start(self, event: Event) -> None:
        position, time = self._pointed(event), event_time(event)
        last_position, last_time = self._last_click
        is_repeat = position == last_position and time - last_time <= max(
            self.app.multi_click_time, 500
        )
        self._unit = (self._unit + 1) % (_LINE + 1) if is_repeat else _CHARACTER
        self._last_click = (position, time)
        self._anchor = self._unit_around(position, self._unit)
        self.extend_adjust(event)

    @action()
    def extend_start(self, event: Event) -> None:
        start, end = self.selected if len(set(self.selected)) > 1 else (self.insert_position,) * 2
        far_end = start if 2 * self._pointed(event) > start + end else end
        self._anchor = (far_end, far_end)
        self.extend_adjust(event)

    @action("extend-adjust", "select-adjust")
    def extend_adjust(self, event: Event) -> None:
        start, end = self._unit_around(self._pointed(event), self._unit)
        self.insert_position = start if start < self._anchor[0] else max(end, self._anchor[1])
        self.select(min(start, self._anchor[0]), max(end, self._anchor[1]))

    @action("extend-end", "select-end")
    def extend_end(self, event: Event, *selections: str) -> None:
        self.extend_adjust(event)
        self._offer(event, selections)

    @action()
    def select_word(self, event: Event, *selections: str) -> None:
        self.select(*self._unit_around(self.insert_position, _WORD))
        self._offer(event, selections)

    @action()
    def select_all(self, event: Event, *selections: str) -> None:
        self.select(0, len(self.string))
        self._offer(event, selections)

    @action()
    def select_save(self, event: Event, *selections: str) -> None:
        self._offer(event, selections)

    @action()
    def delete_selection(self, event: Event) -> None:
        if self.selected[0] < self.selected[1]:
            self.replace(*self.selected, "")

    @action()
    def kill_selection(self, event: Event) -> None:
        self.kill(event, *self.selected)

    @action()
    def insert_selection(self, event: Event, *selections: str) -> None:
        def paste(text: str | None) -> None:
            if text is None:
                self.app.connection.bell()
                return
            line = "".join(c if c.isprintable() else " " for c in text.strip("\r\n"))
            self.replace(self.insert_position, self.insert_position, line)

        names = list(selections or _USUAL_SELECTIONS)
        self.app.selections.fetch_text(names, event_time(event), paste)

    @action()
    def kill_ring_yank(self, event: Event) -> None:
        self.insert_selection(event, "SECONDARY")
