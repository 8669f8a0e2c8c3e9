"""The window of xsweeper, and its actions."""

from __future__ import annotations

import sys
from functools import cached_property
from typing import TYPE_CHECKING

from xpygames.apps.options.lastchoice import LastChoice
from xpygames.apps.options.sweeper import HISTORY_LIMITS, SWEEPER_OPTIONS, level_for
from xpygames.messages import warn
from xpygames.play.analysis.session import AnalysingSession
from xpygames.rules.grades import GRADE_WORDS, NO_GRADE
from xpygames.rules.grid import SMALLEST_SIDE
from xpygames.rules.sweep import FIRST_CLICKS, LEVELS, Level, Rules
from xpygames.ui.analysis.program import POSITION_OPTION, AnalysisProgram
from xpygames.ui.coachfaces import coached
from xpygames.ui.commands import menu_action
from xpygames.ui.field import Face
from xpygames.ui.fieldprogram import CELL_SIZE_OPTION, LARGEST_X_SIDE
from xpygames.ui.labels import counter_label
from xpygames.ui.levelprogram import DRILL_OPTION
from xpygames.ui.replay.mousewatch import watch_mouse
from xpygames.ui.seriesprogram import DailyProgram
from xpygames.ui.statusline import StatusLine
from xpygames.xaw.command import Command
from xpygames.xaw.form import Form
from xpygames.xaw.label import Label
from xpygames.xaw.menubutton import MenuButton
from xpygames.xt.actions import ActionError, action
from xpygames.xt.application import Application
from xpygames.xt.converters import BOOLEAN, FILE_NAME, OPTIONAL_INT, words
from xpygames.xt.core import Core
from xpygames.xt.events import Event
from xpygames.xt.resources import Resource

if TYPE_CHECKING:
    from xpygames.apps.xsweeper.popups import SweeperPopups
    from xpygames.ui.analysis.panel import AnalysisPanel
    from xpygames.ui.analysis.sources import PositionSources
    from xpygames.xt.server.screenpixel import ScreenPixel

_SIDES = (SMALLEST_SIDE, LARGEST_X_SIDE)
_UNSET = (None, "")
_MENUS = {
    "game": """
        beginner intermediate expert line1 xl l m s club line2
        custom noguess line5 ungraded easy medium hard line6
        resume pick line4 undo redo pause leftchord line3 quit
    """,
    "boards": """
        open save again position copy line8
        analyse openposition pasteposition line7 daily pickday share drill
    """,
    "records": "show statistics livefigures best last other evf rawvf",
    "help": "hint odds keys",
}


class XSweeper(AnalysisProgram, DailyProgram):
    """The xsweeper command."""

    command = "xsweeper"
    class_name = "XSweeper"
    summary = "Open every cell that is no mine. A number tells how many mines are next to it."
    options = (CELL_SIZE_OPTION, DRILL_OPTION, *SWEEPER_OPTIONS, POSITION_OPTION)

    level = Resource("level", "Level", words("Level", *LEVELS), "expert")
    rows = Resource("rows", "ArraySize", OPTIONAL_INT, None, limits=_SIDES)
    columns = Resource("columns", "ArraySize", OPTIONAL_INT, None, limits=_SIDES)
    mines = Resource("mines", "Mines", OPTIONAL_INT, None, limits=(0, None))
    first_click = Resource("firstClick", "FirstClick", words("FirstClick", *FIRST_CLICKS), "safe")
    no_guess = Resource("noGuess", "NoGuess", BOOLEAN, False)
    grade = Resource("grade", "Grade", words("Grade", *GRADE_WORDS), NO_GRADE)
    flags_win = Resource("flagsWin", "FlagsWin", BOOLEAN, False)
    safe_chord = Resource("safeChord", "SafeChord", BOOLEAN, False)
    question_marks = Resource("questionMarks", "QuestionMarks", BOOLEAN, False)
    left_chord = Resource("leftChord", "LeftChord", BOOLEAN, True)
    live_figures = Resource("liveFigures", "LiveFigures", BOOLEAN, False)
    record_mouse = Resource("recordMouse", "RecordMouse", BOOLEAN, True)
    board_file = Resource("boardFile", "BoardFile", FILE_NAME, "")
    replay_file = Resource("replayFile", "ReplayFile", FILE_NAME, "")
    history_limit = Resource(
        "historyLimit", "HistoryLimit", OPTIONAL_INT, None, limits=HISTORY_LIMITS
    )

    session: AnalysingSession

    def __init__(self, app: Application) -> None:
        super().__init__(app)
        form = Form(self.shell, "form")
        self._menu_buttons = {name: MenuButton(form, name) for name in _MENUS}
        Label(form, "minelabel")
        self._mine_counter = counter_label(form, "minecount")
        Label(form, "timelabel")
        self._clock = counter_label(form, "time")
        Command(form, "restart", self.new_game)
        self._message = StatusLine(form, "message")
        self._position_total = None
        if self.position_file and any(each.flag == "-mines" for each, _ in app.given_options):
            self._position_total, self.mines = self.mines, None  # it is not meant for the game
            self.chosen -= {"mines"}
        numbers = self.asked_numbers(rows=self.rows, columns=self.columns, mines=self.mines)
        level = level_for(LEVELS[self.level], *numbers)
        self.make_field(form, level.grid)
        rules = Rules(
            self.first_click, self.flags_win, self.safe_chord, self.question_marks, self.no_guess
        )._replace(grade=GRADE_WORDS[self.grade])
        settings = [self.resources[a].name for a in self.chosen if getattr(self, a) not in _UNSET]
        self._last_choice = LastChoice(self.command, settings)
        opening = self._last_choice.opening(level, rules, self.misfit)
        if opening != (level, rules):
            self._take_as_settings(*opening)
        self.session = AnalysingSession(*opening, self.seed, self.misfit)
        self.session.filer.history_megabytes = self.history_limit
        self.session.left_chords, self.session.shows_figures = self.left_chord, self.live_figures
        self.session.on_choice = self._last_choice.remember
        if self.record_mouse:
            watch_mouse(self.field, self.session.record_mouse)
        self._secret: ScreenPixel | None = None
        self._was_watching = False
        self.show()

    def _take_as_settings(self, level: Level, rules: Rules) -> None:
        """Store the remembered level and rules in the resources, for -printresources."""
        names = {each: name for name, each in LEVELS.items()}
        self.level = names.get(level, self.level)
        self.mines = None if level in names else level.mine_count
        self.no_guess = rules.no_guess
        self.grade = rules.grade or NO_GRADE

    def explanation(self) -> list[str]:
        return self._last_choice.explanation(self.misfit)

    @cached_property
    def popups(self) -> SweeperPopups:
        from xpygames.apps.xsweeper.popups import SweeperPopups

        return SweeperPopups(self, self.session, self.new_game, self.current_cell)

    def analysis_parts(self) -> tuple[AnalysisPanel, PositionSources]:
        return self.popups.analysis, self.popups.positions

    def make_popups(self) -> None:
        super().make_popups()
        for name, entries in _MENUS.items():
            self.popups.add_menu(self._menu_buttons[name], entries)

    def start(self) -> None:
        self.open_first_game(self.board_file, self.replay_file)
        self.open_drills()
        if self.position_file:
            self.open_first_position(self._position_total)
        super().start()

    def plain_face(self, cell: int) -> Face:
        session = self.session
        return coached(self.faces[session.game.shown[cell]], cell, session.coach)

    def point_at(self, cell: int) -> None:
        self.put_cursor(cell, False)  # so that the keys act on it
        super().point_at(cell)

    def show_status(self) -> None:
        session = self.session
        self.show_panel()
        if drills := session.drills:
            self._message.say(self.remark or drills.title())
            self._mine_counter.set_values(label=str(drills.mines_left))
            self._clock.set_values(label=str(drills.clock.milliseconds // 1000))
            return
        self._message.say_what_fits([[self.remark]] if self.remark else session.wordings())
        if self.remark and self._message.is_cut_short:
            warn(self.remark)
        self._mine_counter.set_values(label=str(session.mines_left))
        self._clock.set_values(label=str(session.milliseconds // 1000))
        self.pointer_moved()
        self._follow_replay()

    def _follow_replay(self) -> None:
        """Put the cursor on the cell of a replay's last move."""
        session = self.session
        if session.pointed_cell is not None and (session.is_watching or self._was_watching):
            self.put_cursor(session.pointed_cell, session.is_watching)
        elif session.is_watching:  # before the first move
            self.put_cursor(self.current_cell(), False)
        self._was_watching = session.is_watching

    def new_game(self, level: Level | None = None) -> None:
        self.session.choose_level(level)
        self.show()

    def pointer_moved(self) -> None:
        if self._secret:
            self._secret.show(self.pointed is None or not self.session.game.is_mine(self.pointed))

    def give_hint(self) -> None:
        self.show(self.session.hint(self.current_cell()))

    def _has_statistics(self) -> bool:
        return bool(self.sweep.outcome or self.session.current.is_replay)

    @menu_action("Statistics", enabled=_has_statistics)
    def statistics(self, widget: Core, event: Event) -> None:
        notice = self.popups.statistics
        self.attempt_and_tell(lambda: notice.show_figures(self.session.statistics()))

    def button_chords(self) -> bool:
        return self.session.left_chords

    @menu_action("LeftChord", ticked=button_chords)
    def switch_left_chord(self, widget: Core, event: Event) -> None:
        self.session.left_chords = not self.session.left_chords

    @menu_action("LiveFigures", ticked=lambda self: self.session.shows_figures)
    def switch_figures(self, widget: Core, event: Event) -> None:
        self.session.shows_figures = not self.session.shows_figures
        self.show()

    @action("Export")
    def export(self, widget: Core, event: Event, kind: str = "evf") -> None:
        if kind.lower() not in ("evf", "rawvf"):
            raise ActionError("the format is evf or rawvf")
        self.attempt_and_tell(lambda: self.popups.export.ask(kind.lower()))

    @action("Redraw")
    def redraw(self, widget: Core, event: Event) -> None:
        self.field.refresh(range(self.session.game.grid.size))
        for child in self.shell.children[0].children:
            child.redraw()

    @action("NoRecord")
    def no_record(self, widget: Core, event: Event) -> None:
        self.forgo_record()

    @action("Secret")
    def secret(self, widget: Core, event: Event) -> None:
        self._secret = self._secret or self.popups.make_secret_pixel()
        self.session.knows_secret = True
        self.show()


def main() -> None:
    sys.exit(XSweeper.main())
