"""The loop of ttysweeper, and the actions that its keys are bound to."""

from __future__ import annotations

from collections.abc import Callable
from textwrap import wrap

from xpygames.apps.ttysweeper.events import Event
from xpygames.apps.ttysweeper.keys import BINDING_OF, BINDINGS, REPLAY_BINDING_OF, REPLAY_BINDINGS
from xpygames.apps.ttysweeper.pages import KeyList, Page, SizePrompt, TextPage
from xpygames.apps.ttysweeper.painter import Painter
from xpygames.apps.ttysweeper.terminal import Terminal
from xpygames.apps.ttysweeper.view import View
from xpygames.messages import printable
from xpygames.play.coach.scene import Advice
from xpygames.play.replay.steering import steer
from xpygames.play.sweeping import SweepSession
from xpygames.rules.grades import GRADES
from xpygames.rules.grid import DIRECTIONS
from xpygames.rules.sweep import FLAG, LEVELS, Level
from xpygames.sentences import sentence
from xpygames.store.files import StoreError

_SCROLL_MARGIN = 2


class TerminalGame:
    """Reads events, calls the session, and paints."""

    def __init__(self, session: SweepSession, terminal: Terminal) -> None:
        self._session = session
        self._terminal = terminal
        self._painter = Painter(terminal.window, terminal.shows_unicode)
        self._page: Page | None = None
        self._has_quit = False
        session.coach.offer = lambda: sentence("afterLoss", undo="u", replay="L")
        terminal.on_suspend = session.pause_while_hidden
        self._show_new_game()

    def run(self) -> None:
        session = self._session
        session.filer.file_leftovers()
        while True:
            if session.playback and session.playback.is_running:
                session.advance()
                self._follow_moves()
            self._paint()
            if session.game.outcome or session.coach.is_busy:
                self._work()
                session.settle(waits=False)
                self._paint()
            else:
                session.settle(waits=False)
            for event in self._terminal.wait(session.seconds_to_wake()):
                self._handle(event)
                if self._has_quit:
                    return

    def _work(self) -> None:
        coach = self._session.coach
        before = coach.advice
        self._session.work()
        coach.take_changes(None)  # all that is in view is painted anyway
        if coach.advice is not before and coach.advice and coach.advice.cell is not None:
            self._cursor, self._margin = coach.advice.cell, _SCROLL_MARGIN

    def _paint(self) -> None:
        self._painter.use_unicode(self._terminal.shows_unicode)
        if self._page:
            self._painter.paint_page(self._page.lines(*self._terminal.window.getmaxyx()))
        else:
            status = self._lay_out()
            self._painter.paint_game(self._session, self._view, self._cursor, status)

    def _lay_out(self) -> list[str]:
        """Fit the view to the screen and the cursor. Returns the lines of the status."""
        height, width = self._terminal.window.getmaxyx()
        # The advice is always whole, but the word on records is brief if that saves a line.
        wordings = (wrap(" ".join(each), width) for each in self._session.wordings()[:2])
        status = min(wordings, key=len)
        if playback := self._session.playback:
            pace = playback.describe_speed() if playback.is_running else sentence("replayPaused")
            parts = [pace, *self._session.replay_figures(), playback.describe_origin()]
            status += wrap("   ".join(parts).rstrip(), width)
        status = status[: max(1, height // 4)]
        coach = self._session.coach
        self._view.widen(coach.shows_odds or coach.is_reviewing)
        self._view.fit(height, width, len(status), self._cursor, self._margin)
        return status

    def _handle(self, event: Event) -> None:
        if event.is_pasted and not isinstance(self._page, SizePrompt):
            return
        bindings = REPLAY_BINDING_OF if self._session.playback else BINDING_OF
        if self._page:
            if not self._page.press(event.name):
                self._page = None
        elif binding := bindings.get(event.name):
            if event.place and binding.action != "move" and not self._point_at(event.place):
                return
            getattr(self, binding.action)(*binding.arguments_of(event.name))

    def _point_at(self, place: tuple[int, int]) -> bool:
        self._lay_out()
        cell = self._view.cell_at(*place)
        if cell is not None:
            # The field must not scroll away from under the mouse.
            self._cursor, self._margin = cell, 0
        return cell is not None

    def _start(self, level: Level | None) -> None:
        self._session.choose_level(level)
        self._show_new_game()

    def _show_new_game(self) -> None:
        grid = self._session.game.grid
        self._view = View(grid)
        start = self._session.start
        self._cursor = grid.centre if start is None else start
        self._margin = _SCROLL_MARGIN
        self._follow_moves()
        self._lay_out()

    def _follow_moves(self) -> None:
        if self._session.pointed_cell is not None:
            self._cursor = self._session.pointed_cell

    def _move_by(self, direction: str, rows: int, columns: int) -> None:
        grid = self._session.game.grid
        (row, column), (down, right) = grid.place_of(self._cursor), DIRECTIONS[direction]
        row = max(0, min(row + down * rows, grid.rows - 1))
        column = max(0, min(column + right * columns, grid.columns - 1))
        self._cursor, self._margin = row * grid.columns + column, _SCROLL_MARGIN

    # The actions of keys.BINDINGS

    def move(self, direction: str) -> None:
        self._move_by(direction, 1, 1)

    def leap(self, direction: str) -> None:
        self._move_by(direction, len(self._view.rows), len(self._view.columns))

    def step(self) -> None:
        is_open = self._session.game.is_open(self._cursor)
        self._session.play("chord" if is_open else "open", self._cursor)

    def click(self) -> None:
        if self._session.game.shown[self._cursor] != FLAG:
            self.step()

    def mark(self) -> None:
        self._session.play("mark", self._cursor)

    def hint(self) -> None:
        self._session.hint(self._cursor)
        self._work()

    def switch_odds(self) -> None:
        self._session.switch_odds()

    def undo(self) -> None:
        self._session.undo()

    def redo(self) -> None:
        self._session.redo()

    def resume(self) -> None:
        self._open(self._session.resume)

    def watch_last(self) -> None:
        self._open(lambda: self._session.watch("last"))

    def _open(self, step: Callable[[], None]) -> None:
        try:
            step()
        except StoreError as problem:
            self._session.coach.say(Advice.saying(printable(str(problem))))
        else:
            self._show_new_game()

    def daily(self, order: str) -> None:
        session = self._session
        try:
            if order == "share":
                self._page = TextPage(session.share_line())
            else:
                session.play_daily()
                self._show_new_game()
        except StoreError as problem:
            session.coach.say(Advice.saying(printable(str(problem))))

    def steer(self, order: str) -> None:
        steer(self._session, order)
        if order == "leave":
            self._show_new_game()
        self._follow_moves()

    def pause(self) -> None:
        self._session.switch_pause()

    def switch_no_guess(self) -> None:
        self._session.switch_no_guess()
        self._show_new_game()

    def next_grade(self) -> None:
        grades = ("", *GRADES, "")
        self._session.choose_grade(grades[grades.index(self._session.rules.grade) + 1])
        self._show_new_game()

    def new_game(self, level_name: str = "") -> None:
        self._start(LEVELS[level_name] if level_name else None)

    def ask_for_size(self) -> None:
        self._page = SizePrompt(self._session.game.level, self._start)

    def save_position(self) -> None:
        from xpygames.play.positions import save_position, unused_name

        path = unused_name()
        try:
            save_position(self._session, path)
            text = sentence("positionSaved", path=path)
        except StoreError as problem:
            text = printable(str(problem))
        self._session.coach.say(Advice.saying(text))

    def show_statistics(self) -> None:
        from xpygames.apps.ttysweeper.statistics import StatisticsPage  # not for the first picture

        coach = self._session.coach
        try:
            self._page = StatisticsPage(self._session.statistics(), coach.tasks)
        except StoreError as problem:
            coach.say(Advice.saying(str(problem)))

    def redraw(self) -> None:
        self._terminal.redraw()

    def show_records(self) -> None:
        from xpygames.apps.ttysweeper.records import RecordsPage  # the first picture needs none

        self._page = RecordsPage(self._session, self._show_new_game)

    def list_keys(self) -> None:
        self._page = KeyList(REPLAY_BINDINGS + BINDINGS if self._session.playback else BINDINGS)

    def quit(self) -> None:
        self._has_quit = True
