"""The window of a session: it turns events into calls, and paints what they change."""

from __future__ import annotations

import os
from abc import abstractmethod
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import TYPE_CHECKING, Any

from xpygames.messages import FatalError
from xpygames.play.coach.scene import Advice
from xpygames.play.session import Session
from xpygames.sentences import sentence
from xpygames.store import StoreError
from xpygames.ui.commands import menu_action
from xpygames.ui.fieldprogram import FieldProgram
from xpygames.xt.actions import ActionError, action
from xpygames.xt.application import Application
from xpygames.xt.converters import BOOLEAN, STRING
from xpygames.xt.core import Core
from xpygames.xt.desktop.frames import FrameWatch
from xpygames.xt.events import Event
from xpygames.xt.loop import Timer
from xpygames.xt.resources import Resource
from xpygames.xt.sources import COMMAND_LINE

if TYPE_CHECKING:
    from xpygames.ui.popups import SessionPopups
    from xpygames.ui.replay.fieldplayer import FieldPlayer


class SessionProgram(FieldProgram):
    """A mine game under X. Every call to `session` is followed by show()."""

    resume = Resource("resume", "Resume", BOOLEAN, False)
    user_name = Resource("userName", "UserName", STRING, "")

    session: Session[Any]

    def __init__(self, app: Application) -> None:
        super().__init__(app)
        self.remark: str | None = None
        """A message that replaces the status line until the next move or action."""
        self._painted_game: Any = None
        self._advice: Advice | None = None
        self._timer: Timer | None = None
        self._player: FieldPlayer | None = None
        self._is_field_hidden = False
        self._frames = FrameWatch(self.shell)
        app.message_listeners["_XPYGAMES_BOT"] = self.forgo_record

    # What a subclass provides

    @cached_property
    @abstractmethod
    def popups(self) -> SessionPopups:
        """Import and build what the first picture does not need, unless it is of a replay."""

    @abstractmethod
    def show_status(self) -> None:
        """Bring the labels up to date."""

    def game_replaced(self, is_new_shape: bool) -> None:
        """React when the session has begun another game, or has taken a move back."""

    def stale_cells(self) -> Iterable[int]:
        """List the cells whose look the window itself has changed, such as by its cursor."""
        return ()

    def point_at(self, cell: int) -> None:
        """Scroll to the cell that a hint or a verdict is about."""
        self.field.reveal(cell)

    # Painting

    def make_popups(self) -> None:
        super().make_popups()
        session, self._player = self.session, self.popups.player
        session.filer.player = self.user_name
        session.filer.file_leftovers()
        self._set_timer()

    def _show_player(self) -> None:
        if self.session.playback:
            self._player = self.popups.player
        if self._player:
            self._player.follow()

    def show(self, changed: Iterable[int] = (), remark: str | None = None) -> None:
        self.remark = remark
        self._paint(changed)

    def attempt(self, step: Callable[[], object]) -> str | None:
        """Run a step that may raise StoreError. Return its message, or else repaint."""
        try:
            step()
        except StoreError as problem:
            return str(problem)
        self.show()
        return None

    def attempt_and_tell(self, step: Callable[[], object]) -> None:
        """Run a step that may raise StoreError, and show its message in the status line."""
        if problem := self.attempt(step):
            self.show(remark=problem)

    def _paint(self, changed: Iterable[int]) -> None:
        session, field, old = self.session, self.field, self._painted_game
        game = self._painted_game = session.game
        stale = set(changed)
        if game is not old:
            stale.update(session.coach.take_changes(None))
            is_new_shape = game.grid != (field.rows, field.columns)
            self.game_replaced(is_new_shape or old is None)
            if is_new_shape:
                stale.clear()
                if self._player:
                    self._player.drop_track()
                field.reshape(*game.grid)
            elif old and field.window_id:
                stale.update(game.differences(old))
        if self._is_field_hidden != session.is_paused:
            self._is_field_hidden = session.is_paused
            stale.update(range(game.grid.size))
        field.refresh({*stale, *session.coach.take_changes(), *self.stale_cells()})
        advice = session.coach.advice
        if advice is not self._advice and advice and advice.cell is not None:
            self.point_at(advice.cell)
        self._advice = advice
        if field.window_id:
            self.app.connection.flush()
        session.settle(waits=False)
        self._show_player()
        self.show_status()
        self._set_timer()

    def _set_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
        delay = self.session.seconds_to_wake()
        self._timer = None if delay is None else self.app.loop.call_later(delay, self._wake)

    def _wake(self) -> None:
        if moved := list(self.session.advance()):
            self.remark = None
        self._paint([*moved, *self.session.work()])

    def forgo_record(self) -> None:
        """Make the game practice. xmcheat asks for this before each of its moves."""
        if self.session.fairness.help is None:
            self.session.forgo_record()
            self.show()

    # Starting and ending

    def asked_numbers(self, **numbers: int | None) -> list[int | None]:
        """Return the rows, columns and mines, with None for each that -level overrules."""
        flags = {option.flag for option, _ in self.app.given_options}
        beaten = [name for name in numbers if "-level" in flags and f"-{name}" not in flags]
        for name in beaten:
            self.overrule(name, "the option -level beats it")
        return [None if name in beaten else number for name, number in numbers.items()]

    def ignore_loose_lines(self, *attributes: str) -> None:
        """Drop these resources where a line such as `*resume` may be meant for another game."""
        app = self.app
        for attribute in self.chosen.intersection(attributes):
            resource = self.resources[attribute]
            entry = self.scope.lookup(resource.name, resource.class_name)
            assert entry
            owners = {entry.specifier[0][1], os.path.basename(entry.source).partition("-color")[0]}
            if owners.isdisjoint({app.name, app.class_name}) and entry.source != COMMAND_LINE:
                setattr(self, attribute, type(getattr(self, attribute))())
                self.chosen -= {attribute}
                self.overrule(attribute, f"only a line that starts with {app.class_name} sets it")

    def open_first_game(self, board_file: str = "", replay_file: str = "") -> None:
        try:
            self.session.open_from_options(board_file, self.resume, replay_file)
        except StoreError as problem:
            if board_file or replay_file:
                raise FatalError(str(problem)) from None
            self.show(remark=str(problem))  # with nothing to resume, a new game will do
        else:
            self.show(remark=self.remark)

    def start(self) -> None:
        self.session.pause_while_hidden(self.shell.iconic)
        self.show(remark=self.remark)
        super().start()
        self.show_status()  # its label has a width now

    def finish(self) -> None:
        self.session.close()

    # Commands

    def is_playable(self) -> bool:
        return not (self.session.game.outcome or self.session.is_paused)

    def shows_position(self) -> bool:
        return not (self.session.is_paused or self.session.is_dealing)

    def can_undo(self) -> bool:
        session = self.session
        return session.current.can_undo and not (session.is_watching or session.is_paused)

    @menu_action("Undo", enabled=lambda self: self.can_undo())
    def undo(self, widget: Core, event: Event) -> None:
        self.show(self.session.undo())

    def can_redo(self) -> bool:
        return self.is_playable() and bool(self.session.current.undone)

    @menu_action("Redo", enabled=lambda self: self.can_redo())
    def redo(self, widget: Core, event: Event) -> None:
        self.show(self.session.redo())

    def _is_stopped(self) -> bool:
        playback = self.session.playback
        return self.session.is_paused or bool(playback and not playback.is_running)

    def _can_pause(self) -> bool:
        return self._is_stopped() or self.session.current.clock.is_running

    @menu_action("Pause", enabled=_can_pause, ticked=_is_stopped)
    def pause(self, widget: Core, event: Event, window_is: str = "") -> None:
        if not window_is:
            self.show(self.session.switch_pause())
        elif window_is.lower() in ("hidden", "shown"):
            is_hidden = window_is.lower() == "hidden" or not self._frames.is_viewable
            self.session.pause_while_hidden(is_hidden)
            self.show(remark=self.remark)
        else:
            raise ActionError("the parameter is hidden or shown, or none")

    @menu_action("CopyPosition", enabled=shows_position)
    def copy_position(self, widget: Core, event: Event) -> None:
        self.show(remark=self.attempt(self.popups.copy_position) or sentence("positionCopied"))

    @action("Records")
    def records(self, widget: Core, event: Event, page: str = "") -> None:
        self.popups.records.open(self.session.category, page)

    @action("Resume")
    def resume_game(self, widget: Core, event: Event) -> None:
        self.attempt_and_tell(self.session.resume)
