"""The window of xmines, and its actions."""

from __future__ import annotations

import sys
from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING

from xpygames.apps.options.sweeper import level_for
from xpygames.apps.xmines.faces import plain_face
from xpygames.apps.xmines.settings import XMinesResources
from xpygames.apps.xmines.status import remark_on, wordings
from xpygames.messages import warn
from xpygames.play.crossing import CrossingSession
from xpygames.rules.crossing import SMALLEST_SIDE, Mark, Refusal, most_mines
from xpygames.rules.sweep import LEVELS, Level
from xpygames.ui.coachfaces import coached
from xpygames.ui.commands import menu_action
from xpygames.ui.field import Face
from xpygames.ui.fieldprogram import direction_named
from xpygames.ui.labels import counter_label, version_label
from xpygames.ui.pointerlead import cell_under_key
from xpygames.ui.statusline import Status
from xpygames.xaw.cellgrid import Cell
from xpygames.xaw.command import Command
from xpygames.xaw.form import Form
from xpygames.xaw.label import Label
from xpygames.xaw.text import Text
from xpygames.xt.actions import ActionError, action
from xpygames.xt.application import Application
from xpygames.xt.converters import parse_integer
from xpygames.xt.core import Core
from xpygames.xt.events import Event, pressed_button

if TYPE_CHECKING:
    from xpygames.ui.popups import LevelPopups

_MENU = """
    restart again resume pick line1
    beginner intermediate expert custom noguess line2
    walk undo redo hint reason odds line3
    records best last other open save position line4
    keys quit
"""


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
        form = Form(self.shell, "form")
        self._title = version_label(form, "title")
        Command(form, "info", lambda: self.info.show())
        Label(form, "countlabel")
        self._count_field = Text(form, "mineinputcount")
        self._count_field.overrule("string", "it shows the resource mines")
        Command(form, "restart", self._restart)
        Command(form, "hint", self.give_hint)
        Command(form, "quit", app.loop.stop)
        self._counters = []
        for name in ("move", "hint", "safe", "mine"):
            Label(form, f"{name}label")
            self._counters.append(counter_label(form, f"{name}count"))
        self._message = Status(form, "message")
        level = self._first_level()
        self.make_field(form, level.grid)
        self.session = CrossingSession(level, self.no_guess, self.seed, self.misfit)
        self.show()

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
        super().start()

    @cached_property
    def popups(self) -> LevelPopups:
        from xpygames.ui.popups import LevelPopups

        return LevelPopups(self, self.session, SMALLEST_SIDE, most_mines, self.new_game)

    def make_popups(self) -> None:
        super().make_popups()
        self._menu = self.popups.add_menu(self.shell, _MENU)

    # Painting

    def current_cell(self) -> int:
        return self.session.game.man

    def face_of(self, cell: int) -> Face:
        face = coached(plain_face(self.session.game, cell), cell, self.session.coach)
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
        if session.current is not self._counted:
            self._counted = session.current
            self._count_field.set_text(str(session.level.mine_count))
        if game.man != self._revealed_man and self.field.window_id:
            self._revealed_man = game.man
            self.field.reveal(game.man)
        counts = (game.moves, game.hints, game.count_marks(Mark.SAFE), game.count_marks(Mark.MINED))
        for counter, count in zip(self._counters, counts, strict=True):
            counter.set_values(label=str(count))
        self._message.set_values(label=self._status_line())

    def _status_line(self) -> str:
        session, message = self.session, self._message
        remark = self.remark or (session.refusal and remark_on(self, session.refusal))
        if remark is None and self._cursor is not None and not session.coach.advice:
            remark = self.jump_status
        texts = wordings(self, session, remark)
        room = message.width - 2 * message.internal_width
        fitting = [text for text in texts if message.font_for(text).width(text) <= room]
        if self.remark and message.window_id and not fitting:
            warn(self.remark)
        return fitting[0] if fitting else texts[-1]

    # Playing

    def new_game(self, level: Level | None = None) -> None:
        self.session.new_game(level)
        self.show()

    def give_hint(self) -> None:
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
        self.new_game(self.session.level._replace(mine_count=count))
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

    @action("Menu")
    def menu(self, widget: Core, event: Event) -> None:
        if pressed_button(event) and widget is not self._title:
            self._menu.pop_up_at_pointer(event)
        else:
            self._menu.pop_up_at(self._title, event)


def main() -> None:
    sys.exit(XMines.main())
