"""The pages of records, past games and unfinished ones."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import closing

from xpygames.messages import printable
from xpygames.play.series.pages import pages_of
from xpygames.play.stats.recordtables import GameLines, Line, UnfinishedLines, page_after
from xpygames.play.sweeping import SweepSession
from xpygames.store import StoreError

_KEYS = "j, k, Space: move. Enter: {}. Tab: {}. q: back."
_TITLES = {"tables": "records", "games": "all games", "days": "daily"}
_STEPS = {"j": 1, "Down": 1, "WheelDown": 1, "k": -1, "Up": -1, "WheelUp": -1}
_PAGES = {"Space": 1, "PageDown": 1, "PageUp": -1}
_COLUMNS = {"l": 20, "Right": 20, "h": -20, "Left": -20}


class RecordsPage:
    """One list at a time. A ">" marks the line that Enter plays."""

    def __init__(self, session: SweepSession, on_watch: Callable[[], None]) -> None:
        self._session, self._on_watch = session, on_watch
        self._lines: list[Line] | GameLines | UnfinishedLines = []
        self._top = self._picked = self._left = 0
        self._room = 1
        self._complaint = ""
        self._page, self._pages = "tables", pages_of(session.game_name)
        self._attempt(self._read)

    def _read(self) -> None:
        self._top = self._picked = self._left = 0
        self._lines, gap = [], "  " if self._page == "tables" else " "
        page = self._pages[self._page](self._session.category, gap)
        self._lines = page.lines
        if page.updates:  # the keys wait meanwhile, so each visit takes only the first
            with closing(page.updates):
                self._lines = next(filter(None, page.updates))

    def _attempt(self, step: Callable[[], None]) -> bool:
        try:
            step()
        except StoreError as problem:
            self._complaint = printable(str(problem))
            return False
        return True

    def lines(self, height: int, width: int) -> list[str]:
        room = self._room = max(1, height - 2)
        top = min(max(self._top, self._picked + 1 - room), self._picked, len(self._lines) - room)
        self._top = max(0, top)
        in_view = self._lines[self._top : self._top + room]
        overhang = max((len(line.text) + 2 - width for line in in_view), default=0)
        self._left = max(0, min(self._left, overhang))
        texts = [
            (">" if number == self._picked else " ") + line.text[self._left :]
            for number, line in enumerate(in_view, self._top)
        ]
        verb = {"unfinished": "resume", "days": "play"}.get(self._page, "watch")
        following = page_after(self._page, self._pages)
        keys = _KEYS.format(verb, _TITLES.get(following, following))
        return [each[:width] for each in (*texts, self._complaint[-width:], keys)]

    def press(self, key: str) -> bool:
        self._complaint, count = "", len(self._lines)
        if key == "Enter":
            return not self._attempt(self._watch)
        if key == "Tab":
            self._page = page_after(self._page, self._pages)
            self._attempt(self._read)
            return True
        leap = {"Home": -count, "End": count}.get(key, _PAGES.get(key, 0) * self._room)
        self._top += leap
        self._left += _COLUMNS.get(key, 0)
        self._picked = max(0, min(self._picked + leap + _STEPS.get(key, 0), count - 1))
        return key not in ("Escape", "q", "H")

    def _watch(self) -> None:
        line = next(iter(self._lines[self._picked : self._picked + 1]), Line(""))
        if line.unfinished:
            self._session.resume(line.unfinished)
        elif line.series:
            self._session.play_series(line.series)
        elif line.replay:
            self._session.watch(line.replay)
        else:
            raise StoreError("This line has no replay.")
        self._on_watch()
