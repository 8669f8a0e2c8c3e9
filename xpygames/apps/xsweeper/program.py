"""xsweeper: classic minesweeper."""

from __future__ import annotations

import sys
from collections.abc import Iterable

from xpygames.apps.options.sweeper import SWEEPER_OPTIONS, level_for
from xpygames.messages import FatalError, warn
from xpygames.play.coach import Advice
from xpygames.play.sweeping import SweepSession
from xpygames.rules.grid import SMALLEST_SIDE
from xpygames.rules.sweep import FIRST_CLICKS, LEVELS, Level, Rules
from xpygames.store.files import StoreError
from xpygames.ui.coachfaces import coached
from xpygames.ui.field import Face
from xpygames.ui.fieldprogram import CELL_SIZE_OPTION, LARGEST_X_SIDE
from xpygames.ui.statusline import StatusLine
from xpygames.ui.sweepprogram import SweepProgram
from xpygames.xaw.command import Command
from xpygames.xaw.form import Form
from xpygames.xaw.label import Label
from xpygames.xaw.menubutton import MenuButton
from xpygames.xt.actions import ActionError, action
from xpygames.xt.application import Application
from xpygames.xt.converters import BOOLEAN, FILE_NAME, OPTIONAL_INT, words
from xpygames.xt.core import Core
from xpygames.xt.events import Event
from xpygames.xt.loop import Timer
from xpygames.xt.resources import Resource
from xpygames.xt.screenpixel import ScreenPixel

_SIDES = (SMALLEST_SIDE, LARGEST_X_SIDE)
_MENUS = ("game", "boards", "records", "help")


class XSweeper(SweepProgram):
    command = "xsweeper"
    class_name = "XSweeper"
    summary = "Open every cell that is no mine. A number tells how many mines are next to it."
    options = (CELL_SIZE_OPTION, *SWEEPER_OPTIONS)

    level = Resource("level", "Level", words("Level", *LEVELS), "expert")
    rows = Resource("rows", "ArraySize", OPTIONAL_INT, None, limits=_SIDES)
    columns = Resource("columns", "ArraySize", OPTIONAL_INT, None, limits=_SIDES)
    mines = Resource("mines", "Mines", OPTIONAL_INT, None, limits=(0, None))
    first_click = Resource("firstClick", "FirstClick", words("FirstClick", *FIRST_CLICKS), "safe")
    no_guess = Resource("noGuess", "NoGuess", BOOLEAN, False)
    flags_win = Resource("flagsWin", "FlagsWin", BOOLEAN, False)
    safe_chord = Resource("safeChord", "SafeChord", BOOLEAN, False)
    question_marks = Resource("questionMarks", "QuestionMarks", BOOLEAN, False)
    board_file = Resource("boardFile", "BoardFile", FILE_NAME, "")
    replay_file = Resource("replayFile", "ReplayFile", FILE_NAME, "")
    resume = Resource("resume", "Resume", BOOLEAN, False)

    def __init__(self, app: Application) -> None:
        super().__init__(app)
        form = Form(self.shell, "form")
        self._menu_buttons = {name: MenuButton(form, name) for name in _MENUS}
        Label(form, "minelabel")
        self._mine_counter = Label(form, "minecount")
        Label(form, "timelabel")
        self._clock = Label(form, "time")
        Command(form, "restart", self.new_game)
        self._message = StatusLine(form, "message")
        level = self._first_level()
        self.make_field(form, level.grid)
        rules = Rules(
            self.first_click, self.flags_win, self.safe_chord, self.question_marks, self.no_guess
        )
        self.session = SweepSession(level, rules, self.seed, self.misfit)
        self._timer: Timer | None = None
        self._advice: Advice | None = None
        self._secret: ScreenPixel | None = None
        self.follow_session()

    def make_popups(self) -> None:
        from xpygames.apps.xsweeper.menus import Menus

        super().make_popups()
        self._menus = Menus(self, self._menu_buttons)

    def _first_level(self) -> Level:
        """A level on the command line beats a size in the resource files."""
        flags = {option.flag for option, _ in self.app.given_options}
        sizes = {"-rows": self.rows, "-columns": self.columns, "-mines": self.mines}
        numbers = [
            n if flag in flags or "-level" not in flags else None for flag, n in sizes.items()
        ]
        return level_for(LEVELS[self.level], *numbers)

    def start(self) -> None:
        complaint = None
        try:
            self.session.open_from_options(self.board_file, self.resume, self.replay_file)
        except StoreError as problem:
            if self.board_file or self.replay_file:
                raise FatalError(str(problem)) from None
            complaint = str(problem)  # with nothing to resume, a new game will do
        self.follow_session()
        self.complain(complaint)
        super().start()

    def finish(self) -> None:
        self.session.close()

    def play(self, kind: str, cell: int) -> Iterable[int]:
        return self.session.play(kind, cell)

    def face_of(self, cell: int) -> Face:
        return coached(super().face_of(cell), cell, self.session.coach)

    def new_game(self, level: Level | None = None) -> None:
        self.session.new_game(level)
        self.follow_session()

    def follow_session(self) -> None:
        if self.session.game is not self.sweep:
            stale = self.session.coach.take_changes(None)
            is_same_shape = self.sweep and self.sweep.grid == self.session.game.grid
            self.show_game(self.session.game)
            self.app.connection.flush()
            self.field.refresh(stale if is_same_shape else ())
        self.after_move()

    def complain(self, problem: str | None) -> None:
        if problem:
            self._message.say(problem)
            if self._message.is_cut_short:
                warn(problem)

    def after_move(self) -> None:
        self.session.settle()
        self._message.say(*self.session.status)
        if self._message.is_cut_short:
            self._message.say(*self.session.brief_status)
        self._mine_counter.set_values(label=str(self.session.mines_left))
        self.pointer_moved()
        self._wind_clock()

    def _wind_clock(self) -> None:
        self._clock.set_values(label=str(self.session.milliseconds // 1000))
        if self._timer:
            self._timer.cancel()
        delay = 0 if self.session.coach.is_busy else self.session.seconds_to_next_change()
        self._timer = None if delay is None else self.app.loop.call_later(delay, self._tick)

    def _tick(self) -> None:
        session = self.session
        if not session.is_watching and not session.coach.is_busy:
            self._wind_clock()
            return
        if session.is_watching:
            self.show_cells(session.advance())
            if session.pointed_cell is not None:
                self.put_cursor(session.pointed_cell, session.is_watching)
        self.show_cells(session.work())
        advice = session.coach.advice
        if advice is not self._advice and advice and advice.cell is not None:
            self.put_cursor(advice.cell, False)  # so that the keys act on it
            self.field.reveal(advice.cell)
        self._advice = advice
        self.app.connection.flush()
        self.after_move()

    def give_hint(self) -> None:
        self.session.hint(self.current_cell())
        self.after_move()

    def switch_odds(self) -> None:
        self.session.switch_odds()
        self.after_move()

    def switch_no_guess(self) -> None:
        self.session.switch_no_guess()
        self.follow_session()

    def pointer_moved(self) -> None:
        if self._secret:
            self._secret.show(self.pointed is None or not self.session.game.is_mine(self.pointed))

    @action("Restart")
    def restart(self, widget: Core, event: Event, level: str = "") -> None:
        if level and level.lower() not in LEVELS:
            raise ActionError(f"the level is one of {', '.join(LEVELS)}")
        self.new_game(LEVELS.get(level.lower()))

    @action("Custom")
    def custom(self, widget: Core, event: Event) -> None:
        self._menus.ask_for_size()

    @action("Redraw")
    def redraw(self, widget: Core, event: Event) -> None:
        self.field.refresh(range(self.session.game.grid.size))
        for child in self.shell.children[0].children:
            child.redraw()

    @action("Hint")
    def hint(self, widget: Core, event: Event) -> None:
        self.give_hint()

    @action("Odds")
    def odds(self, widget: Core, event: Event) -> None:
        self.switch_odds()

    @action("NoGuess")
    def toggle_no_guess(self, widget: Core, event: Event) -> None:
        self.switch_no_guess()

    @action("NoRecord")
    def no_record(self, widget: Core, event: Event) -> None:
        self.session.forgo_record()

    @action("Secret")
    def secret(self, widget: Core, event: Event) -> None:
        self._secret = self._secret or ScreenPixel(self.app.connection)
        self.session.knows_secret = True
        self.pointer_moved()


def main() -> None:
    sys.exit(XSweeper.main())
