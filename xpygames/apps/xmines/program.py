"""The window of xmines, and its actions."""

from __future__ import annotations

import sys
from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING

from xpygames.apps.options.lastchoice import LastChoice
from xpygames.apps.options.sweeper import level_for
from xpygames.apps.xmines.faces import plain_face
from xpygames.apps.xmines.settings import XMinesResources
from xpygames.apps.xmines.status import remark_on, wordings
from xpygames.apps.xmines.widgets import CountField, StarStatus
from xpygames.messages import warn
from xpygames.play import doors
from xpygames.play.crossing import CrossingSession
from xpygames.rules.board import Board
from xpygames.rules.crossing import SMALLEST_SIDE, Mark, Refusal, fault_of, most_mines
from xpygames.rules.grades import GRADE_WORDS, NO_GRADE
from xpygames.rules.grid import Grid
from xpygames.rules.sweep import LEVELS, Level, Rules
from xpygames.store import has_any_games, has_saved_games, warning_only
from xpygames.ui.coachfaces import coached
from xpygames.ui.commands import menu_action
from xpygames.ui.field import Face
from xpygames.ui.fieldprogram import direction_named
from xpygames.ui.keysets import KeySetForm
from xpygames.ui.labels import counter_label, version_label
from xpygames.ui.palette import Ground
from xpygames.ui.pointerlead import cell_under_key
from xpygames.xaw.cellgrid import Cell
from xpygames.xaw.command import Command
from xpygames.xaw.label import Label
from xpygames.xt.actions import ActionError, action
from xpygames.xt.application import Application
from xpygames.xt.converters import parse_integer
from xpygames.xt.core import Core
from xpygames.xt.events import Event, pressed_button

if TYPE_CHECKING:
    from xpygames.ui.popups import LevelPopups

_MENU = """
    restart again resume pick pause line1
    daily pickday share ladder pickstage drill line7
    beginner intermediate expert custom noguess line5
    ungraded easy medium hard line2
    walk undo redo hint reason odds zeros line3
    records route best last other open save position line4
    keys quit
"""
_LEGEND = ("man", "goal", "digit2", "flag", "ok", "mine", "explosion", "wrong")


class XMines(XMinesResources):
    """The xmines command."""

    session: CrossingSession

    def __init__(self, app: Application) -> None:
        super().__init__(app)
        self._cursor: int | None = None
        """Where a jump by keyboard would go, while the player chooses."""
        self._painted_cursor: int | None = None
        self._revealed_man: int | None = None
        self._refused_click: Event | None = None
        self._counted: object = None
        """The round whose number of mines the text field got last."""
        form = KeySetForm(self.shell, "form")
        self._title = version_label(form, "title")
        Command(form, "info", lambda: self.info.show())
        self._is_drilling = False
        self._count_label = Label(form, "countlabel")
        self._count_field = CountField(form, "mineinputcount")
        self._count_field.overrule("string", "it shows the resource mines")
        self._restart_button = Command(form, "restart", self._restart)
        Command(form, "hint", self.give_hint)
        Command(form, "quit", app.loop.stop)
        self._counters = []
        for name in ("move", "hint", "safe", "mine"):
            Label(form, f"{name}label")
            self._counters.append(counter_label(form, f"{name}count"))
        self._message = StarStatus(form, "message")
        level = self._first_level()
        self.make_field(form, level.grid)
        Label(form, "timelabel")
        self._clock = counter_label(form, "time")
        self._is_first_start = not has_any_games()  # a guess, so that the first picture stays
        """Until a cell is marked, the status of a first start says how to play."""
        self._greeted: object = None
        """The round whose status says that an unfinished one waits."""
        self.ignore_loose_lines("board_file", "replay_file", "resume")
        chosen = (each for each in self.chosen if getattr(self, each) not in ("", None))
        self._last_choice = LastChoice(self.command, [self.resources[a].name for a in chosen])
        asked = Rules(no_guess=self.no_guess, grade=GRADE_WORDS[self.grade])
        level, rules = self._last_choice.opening(level, asked, self._misfit_of_choice)
        self.no_guess, self.grade = rules.no_guess, rules.grade or NO_GRADE
        self.session = CrossingSession(
            level, self.no_guess, self.seed, self.misfit, grade=rules.grade
        )
        self.session.on_choice = self._last_choice.remember
        self.show()

    def _misfit_of_choice(self, grid: Grid) -> str:
        return fault_of(Board(grid, frozenset())) or self.misfit(grid)

    def explanation(self) -> list[str]:
        return self._last_choice.explanation(self._misfit_of_choice)

    def _first_level(self) -> Level:
        rows, columns, mines = self.asked_numbers(
            rows=self.rows if "rows" in self.given else None,
            columns=self.columns if "columns" in self.given else None,
            mines=self.mines,
        )
        level = level_for(LEVELS[self.difficulty], rows, columns, None)
        return level if mines is None else level._replace(mine_count=mines)

    def start(self) -> None:
        self.open_first_game(self.board_file, self.replay_file)
        self.open_drills()
        super().start()

    @cached_property
    def popups(self) -> LevelPopups:
        from xpygames.ui.popups import LevelPopups

        return LevelPopups(self, self.session, SMALLEST_SIDE, most_mines, self.new_game)

    def make_popups(self) -> None:
        super().make_popups()
        self._menu = self.popups.add_menu(self.shell, _MENU)
        self.info.add_legend(_LEGEND)
        if not self.app.is_explaining:
            self._greet()

    def _greet(self) -> None:
        """Look in the store for what to tell the player at the start."""
        with warning_only():
            if has_saved_games() and any(doors.stored.resumable(self.command)):
                self._greeted = self.session.current
        is_fresh = not (self._greeted or self.session.current.moves)
        self._is_first_start = is_fresh and not doors.stored.has_played(self.command)
        self.show_status()

    # Painting

    def current_cell(self) -> int:
        return self.session.game.man

    def face_of(self, cell: int) -> Face:
        if self._is_field_hidden:
            return Face(Ground.SUNKEN)
        face = coached(
            plain_face(self.session.game, cell, self.show_zeros), cell, self.session.coach
        )
        return face._replace(has_cursor=True) if cell == self._cursor else face

    def game_replaced(self, is_new_shape: bool) -> None:
        self._cursor = self._revealed_man = None
        if is_new_shape:
            self._painted_cursor = None

    def stale_cells(self) -> Iterable[int]:
        cells, self._painted_cursor = (self._painted_cursor, self._cursor), self._cursor
        return [cell for cell in cells if cell is not None]

    def show_status(self) -> None:
        session, game = self.session, self.session.game
        if self._is_drilling != bool(session.drills):  # the count is the waiting round's
            self._is_drilling = bool(session.drills)
            for each in (self._count_label, self._count_field):
                each.set_values(sensitive=not session.drills)
        if drills := session.drills:
            counts = (len(drills.answers), 0, 0, drills.mines_left)
            self._show_counts(counts, drills.clock.milliseconds, 0)
            self._message.set_values(label=self.remark or drills.title())
            return
        if session.current is not self._counted:
            self._counted = session.current
            self._count_field.show_count(session.level.mine_count)
        if game.man != self._revealed_man and self.field.window_id:
            self._revealed_man = game.man
            self.field.reveal(game.man)
        counts = (game.moves, game.hints, game.count_marks(Mark.SAFE), game.count_marks(Mark.MINED))
        stars = (session.rating and session.rating.stars) or 0
        self._show_counts(counts, session.milliseconds, stars)
        self.label_restart(self._restart_button)
        self._message.set_values(label=self._status_line())

    def _show_counts(self, counts: Iterable[int], milliseconds: int, stars: int) -> None:
        for counter, count in zip(self._counters, counts, strict=True):
            counter.set_values(label=str(count))
        self._clock.set_values(label=str(milliseconds // 1000))
        self._message.show_stars(stars)

    def _tip(self) -> str:
        session, game = self.session, self.session.game
        if session.current is self._greeted and not session.current.moves:
            return self.waiting_status
        if game.outcome or game.count_marks(Mark.MINED):
            self._is_first_start = False
        if not self._is_first_start or session.fairness.help or game.setup.series:
            return ""
        if not game.is_started:
            return self.first_move_status
        return self.first_mark_status if game.mines_near(game.man) else ""

    def _status_line(self) -> str:
        session, message = self.session, self._message
        remark = self.remark or (session.refusal and remark_on(self, session.refusal))
        if remark is None and self._cursor is not None and not session.coach.advice:
            remark = self.jump_status
        texts = wordings(self, session, remark, self._tip())
        fitting = [text for text in texts if message.font_for(text).width(text) <= message.room]
        if self.remark and message.window_id and not fitting:
            warn(self.remark)
        return fitting[0] if fitting else texts[-1]

    # Playing

    def new_game(self, level: Level | None = None) -> None:
        self.session.choose_level(level)
        self.show()

    def give_hint(self) -> None:
        if self.session.drills:
            self.session.drills.give_up()
        self.show(self.session.hint())

    def _restart(self) -> bool:
        """Start a round with the text field's number of mines. Return False if it has none."""
        try:
            count = parse_integer(self._count_field.string)
        except ValueError:
            count = -1
        if count < 0:
            self.show(remark=self.bad_count_status)
            return False
        level = self.session.level
        if count != level.mine_count:
            self.new_game(level._replace(mine_count=count))
        elif self.is_on_ladder():
            self.climb()
        else:
            self.new_game()
        return True

    def _play_toward(self, kind: str, direction: str) -> None:
        step = direction_named(direction)
        self.field.reveal(self.current_cell() if self._cursor is None else self._cursor)
        self.show(self.session.play_toward(kind, step, self._cursor))

    def _mark(self, kind: str, widget: Core, event: Event, direction: str) -> None:
        if direction:
            self._play_toward(kind, direction)
        elif (cell := self._target(widget, event)) is not None:
            self.show(self.session.play(kind, cell))

    def _target(self, widget: Core, event: Event) -> int | None:
        """Find the cell under the pointer, or for a key a jump's frame if that moved last."""
        if isinstance(widget, Cell):
            return widget.index
        is_by_pointer = self._cursor is None or self.pointer_lead.leads(event)
        pointed = cell_under_key(self.field, event) if is_by_pointer else None
        return self._cursor if pointed is None else pointed

    @action("MovePlayer")
    def move_player(self, widget: Core, event: Event) -> None:
        if isinstance(widget, Cell):
            self._cursor = None
            self.show(self.session.play("step", widget.index))
            if self.session.refusal in (Refusal.TOO_FAR, Refusal.MARKED):
                self._refused_click = event

    @menu_action("Zeros", ticked=lambda self: self.show_zeros)
    def switch_zeros(self, widget: Core, event: Event) -> None:
        self.show_zeros = not self.show_zeros
        self.show(self.session.game.visited)

    @action("Step")
    def step(self, widget: Core, event: Event, direction: str) -> None:
        if self._cursor is None:
            self._play_toward("step", direction)
            return
        cell = self.session.game.grid.step(self._cursor, direction_named(direction))
        self._cursor = self._cursor if cell is None else cell
        self.pointer_lead.cursor_moved()
        self.field.reveal(self._cursor)
        self.session.refusal = None
        self.show()

    @action("Jump")
    def jump(self, widget: Core, event: Event, how: str = "") -> None:
        if how.lower() not in ("", "cancel"):
            raise ActionError("the parameter is cancel, or none")
        session, cursor = self.session, self._cursor
        changed: Iterable[int] = ()
        session.refusal = None
        if how or session.game.outcome or cursor == session.game.man:
            self._cursor = None
        elif cursor is None:
            self._cursor = session.game.man
            self.pointer_lead.cursor_moved()
        else:
            changed = session.play("step", cursor)
            self._cursor = cursor if session.refusal else None
        self.show(changed)

    def _can_walk(self) -> bool:
        return self.is_playable() and not self.session.is_watching

    @menu_action("Walk", enabled=_can_walk)
    def walk(self, widget: Core, event: Event) -> None:
        if event is not self._refused_click:  # "move there, then walk" fails as a whole
            self._cursor = None
            self.show(self.session.walk())

    @action("MarkMined")
    def mark_mined(self, widget: Core, event: Event, direction: str = "") -> None:
        self._mark("mined", widget, event, direction)

    @action("MarkSafe")
    def mark_safe(self, widget: Core, event: Event, direction: str = "") -> None:
        self._mark("safe", widget, event, direction)

    @menu_action("Reason", enabled=XMinesResources.is_playable)
    def reason(self, widget: Core, event: Event) -> None:
        self.show(self.session.explain())

    def restart(self, widget: Core, event: Event, level: str = "") -> None:
        if level:
            super().restart(widget, event, level)
        elif self._restart() and widget is self._count_field:
            self._count_field.release_keys(event)

    @action("RestoreCount")
    def restore_count(self, widget: Core, event: Event) -> None:
        self._count_field.show_count(self.session.level.mine_count)
        self.show()

    def _is_over(self) -> bool:
        return self.session.game.outcome is not None

    @menu_action("Route", enabled=_is_over)
    def route(self, widget: Core, event: Event) -> None:
        self.show(self.session.watch_route())

    @action("Menu")
    def menu(self, widget: Core, event: Event) -> None:
        if pressed_button(event) and widget is not self._title:
            self._menu.pop_up_at_pointer(event)
        else:
            self._menu.pop_up_at(self._title, event)


def main() -> None:
    sys.exit(XMines.main())
