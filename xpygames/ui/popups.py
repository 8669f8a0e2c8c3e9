"""The parts of a mine game's window that its first picture does not need."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any, Protocol

from xpygames.play.positions import position_text
from xpygames.play.session import Session
from xpygames.rules.grid import Grid
from xpygames.rules.sweep import Level
from xpygames.sentences import sentence
from xpygames.ui.dialogs.gamedialogs import FileDialogs, SizePrompt
from xpygames.ui.dialogs.recordswindow import RecordsWindow
from xpygames.ui.drillpanel import DrillPanel
from xpygames.ui.field import Field
from xpygames.ui.menus import add_menu
from xpygames.ui.pointerlead import PointerLead
from xpygames.ui.replay.fieldplayer import FieldPlayer
from xpygames.xaw.simplemenu import SimpleMenu
from xpygames.xt.core import Core
from xpygames.xt.input.bindings import plainest_key, tables_in_force
from xpygames.xt.input.translations import Call


class GameWindow(Protocol):
    """What the popups need of the program that shows them."""

    field: Field
    pointer_lead: PointerLead

    def show(self, changed: Iterable[int] = ()) -> None: ...
    def attempt(self, step: Callable[[], object]) -> str | None: ...
    def misfit(self, grid: Grid) -> str: ...


class SessionPopups:
    """The controls of a replay, the window of records, the menus and the clipboard."""

    def __init__(self, window: GameWindow, session: Session[Any]) -> None:
        self._field, self._session = window.field, session
        self.shell = window.field.shell
        self.player = FieldPlayer(window.field, session, window.show)
        session.coach.offer = self._offer_after_loss
        self.records = RecordsWindow(
            self.shell,
            lambda source: window.attempt(lambda: session.watch(source)),
            lambda game_id: window.attempt(lambda: session.resume(game_id)),
            session.game_name,
            lambda series: window.attempt(lambda: session.play_series(series)),
        )

    def _offer_after_loss(self) -> str:
        tables = tables_in_force(self._field.plain)
        undo, replay = (plainest_key(tables, c) for c in (Call("Undo"), Call("Watch", ("last",))))
        if undo and replay:
            return sentence("afterLoss", undo=undo, replay=replay)
        return sentence("afterLossInMenu")

    def add_menu(self, parent: Core, names: str) -> SimpleMenu:
        return add_menu(parent, names, self._field.plain)

    def copy_position(self) -> None:
        """Offer what the player sees to other programs, as text."""
        self.copy_text(position_text(self._session))

    def copy_text(self, text: str) -> None:
        app = self.shell.app
        for name in ("CLIPBOARD", "PRIMARY"):
            app.selections.own_text(self.shell.window_id, name, app.last_input.time, text)


class LevelPopups(SessionPopups):
    """Those, the panel of the drills, and the dialogs for a custom size and for files."""

    def __init__(
        self,
        window: GameWindow,
        session: Session[Any],
        smallest_side: int,
        most_mines: Callable[[Grid], int],
        start: Callable[[Level], None],
    ) -> None:
        super().__init__(window, session)
        self.size = SizePrompt(self.shell, smallest_side, most_mines, window.misfit, start)
        self.drills = DrillPanel(window.field, window.pointer_lead, session, window.show)
        self.files = FileDialogs(self.shell, session, window.attempt, window.show)
