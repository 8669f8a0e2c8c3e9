"""Drawing a game or a page. Only what is in view is drawn; curses sends only what changed."""

from __future__ import annotations

import curses
from contextlib import suppress

from xpygames.apps.ttysweeper.looks import Looks
from xpygames.apps.ttysweeper.view import View
from xpygames.play.coach.coach import Coach
from xpygames.play.sweeping import SweepSession
from xpygames.rules.sweep import COVERED, FATAL, FLAG, WRONG_FLAG


class Painter:
    """Draws on the whole screen."""

    def __init__(self, window: curses.window, is_unicode: bool) -> None:
        self._window = window
        self._looks = Looks(is_unicode)

    def use_unicode(self, is_unicode: bool) -> None:
        if is_unicode != self._looks.is_unicode:
            self._looks = Looks(is_unicode)

    def paint_page(self, lines: list[str]) -> None:
        self._window.erase()
        for y, line in enumerate(lines):
            self._put(y, 0, line)
        self._show()

    def paint_game(self, session: SweepSession, view: View, cursor: int, status: list[str]) -> None:
        self._window.erase()
        if not session.is_paused:
            self._paint_cells(session.game.shown, session.coach, view)
        if view.is_framed:
            self._paint_counters(session, view, cursor)
            self._paint_frame(view)
            weight = curses.A_BOLD if session.game.outcome else curses.A_NORMAL
            for y, line in enumerate(status, view.top + len(view.rows) + 1):
                self._centre(y, line, weight)
        y, x = view.place_of(cursor)
        self._put(y, x - 1, "[", curses.A_BOLD)
        self._put(y, x + view.cell_width - 1, "]", curses.A_BOLD)
        self._show()

    def _paint_cells(self, shown: bytearray, coach: Coach, view: View) -> None:
        width = view.cell_width
        for y, row in enumerate(view.rows, view.top):
            first = row * view.grid.columns + view.columns.start
            for place, value in enumerate(shown[first : first + len(view.columns)]):
                if value or first + place in coach.percents:
                    text, attributes = self._look(first + place, value, coach)
                    self._put(y, view.left + (place + 1) * width - 1 - len(text), text, attributes)

    def _look(self, cell: int, value: int, coach: Coach) -> tuple[str, int]:
        looks, advice = self._looks, coach.advice
        if advice and cell in advice.tried:
            return "?", looks.cells[FATAL][1]
        if advice and cell == advice.cell:
            is_wrong = advice.kind == "safe" and value in (FLAG, WRONG_FLAG)
            return looks.pointed["wrong" if is_wrong else advice.kind]
        if advice and cell in advice.lit:
            return looks.lit(value)
        if cell in coach.percents and (value == COVERED or coach.is_reviewing):
            text, attributes = looks.odds(coach.percents[cell])
            return text, looks.cells[FATAL][1] if value == FATAL else attributes
        return looks.cells[value]

    def _paint_counters(self, session: SweepSession, view: View, cursor: int) -> None:
        seconds = session.milliseconds // 1000
        parts = [f"Mines {session.mines_left:<3}", f"Time {seconds:<3}"]
        if not view.shows_all:
            row, column = view.grid.place_of(cursor)
            parts.append(f"Column {column + 1:<4} Row {row + 1:<4}")
        parts += ["? keys", "b new", "q quit"]
        while len(parts) > 1 and len("  ".join(parts)) > self._window.getmaxyx()[1]:
            parts.pop()
        self._centre(0, "  ".join(parts), curses.A_NORMAL)

    def _paint_frame(self, view: View) -> None:
        """An arrow stands on each side where the field goes on."""
        frame, quiet = self._looks.frame, self._looks.quiet
        top, bottom = view.top - 1, view.top + len(view.rows)
        left, right = view.left - 2, view.left + len(view.columns) * view.cell_width
        for y, corners in ((top, frame.top_corners), (bottom, frame.bottom_corners)):
            self._put(y, left, corners[0] + frame.across * (right - left - 1) + corners[1], quiet)
        for y in range(view.top, bottom):
            self._put(y, left, frame.upright, quiet)
            self._put(y, right, frame.upright, quiet)
        middle_y, middle_x = (top + bottom) // 2, (left + right) // 2
        for goes_on, y, x, arrow in (
            (view.rows.start > 0, top, middle_x, "^"),
            (view.rows.stop < view.grid.rows, bottom, middle_x, "v"),
            (view.columns.start > 0, middle_y, left, "<"),
            (view.columns.stop < view.grid.columns, middle_y, right, ">"),
        ):
            if goes_on:
                self._put(y, x, arrow, curses.A_BOLD)

    def _centre(self, y: int, text: str, attributes: int) -> None:
        self._put(y, max(0, (self._window.getmaxyx()[1] - len(text)) // 2), text, attributes)

    def _put(self, y: int, x: int, text: str, attributes: int = curses.A_NORMAL) -> None:
        # curses calls it an error to write off the screen, or in its last corner.
        with suppress(curses.error):
            self._window.addnstr(y, x, text, self._window.getmaxyx()[1] - x, attributes)

    def _show(self) -> None:
        # A terminal that cannot hide its cursor keeps it out of the way.
        self._window.move(self._window.getmaxyx()[0] - 1, 0)
        with suppress(curses.error):
            self._window.refresh()
