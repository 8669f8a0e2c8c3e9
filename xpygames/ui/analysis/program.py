"""The commands of the analysis board, and how its cells look."""

from __future__ import annotations

from abc import abstractmethod
from typing import TYPE_CHECKING

from xpygames.messages import FatalError
from xpygames.play.analysis.session import AnalysingSession
from xpygames.rules.sweep import COVERED, QUESTION
from xpygames.ui.commands import menu_action
from xpygames.ui.field import Face
from xpygames.ui.palette import Ground
from xpygames.ui.sweepprogram import SweepProgram
from xpygames.xt.actions import ActionError, action
from xpygames.xt.converters import FILE_NAME
from xpygames.xt.core import Core
from xpygames.xt.events import Event
from xpygames.xt.options import Option
from xpygames.xt.resources import Resource

if TYPE_CHECKING:
    from xpygames.ui.analysis.panel import AnalysisPanel
    from xpygames.ui.analysis.sources import PositionSources

POSITION_OPTION = Option("-position", ".positionFile", "FILE", "analyse a text or a screenshot")

_VALUES = {"covered": COVERED, **{str(number): number for number in range(9)}}


class AnalysisProgram(SweepProgram):
    """A sweeper whose field can show a position to edit, with a panel below it."""

    position_file = Resource("positionFile", "PositionFile", FILE_NAME, "")

    session: AnalysingSession
    _panel: AnalysisPanel | None = None

    @abstractmethod
    def analysis_parts(self) -> tuple[AnalysisPanel, PositionSources]:
        """Give the parts that the first picture of a game does not need."""

    def open_first_position(self, mines: int | None) -> None:
        """Show the position of -position. `mines` is its total, if the user gave one."""
        if problem := self.analysis_parts()[1].open_at_once(self.position_file, mines):
            raise FatalError(problem)

    def show_panel(self) -> None:
        if self.session.board:
            self._panel = self.analysis_parts()[0]
        if self._panel:
            self._panel.follow()

    def face_of(self, cell: int) -> Face:
        face = super().face_of(cell)
        if not (self._panel and self.session.board):
            return face
        if self.sweep.shown[cell] == QUESTION:
            face = Face(Ground.ALERT, ("question",))
        elif cell == self._panel.marked_cell and face.ground is Ground.COVERED:
            percent = face.percent or self.session.board.percent_elsewhere
            face = face._replace(ground=Ground.POINTED, percent=percent)
        return face._replace(has_cursor=cell == self.current_cell())

    def _place_cursor(self, cell: int, is_shown: bool) -> None:
        """On the board the cursor always shows, since the panel's buttons act there."""
        before = self.current_cell()
        super()._place_cursor(cell, is_shown)
        if self.session.board:
            self.field.refresh({before, cell})

    def can_undo(self) -> bool:
        board = self.session.board
        return bool(board.earlier) if board else super().can_undo()

    def can_redo(self) -> bool:
        board = self.session.board
        return bool(board.undone) if board else super().can_redo()

    def _is_analysing(self) -> bool:
        return self.session.board is not None

    @menu_action("Analyse", enabled=SweepProgram.shows_position, ticked=_is_analysing)
    def analyse(self, widget: Core, event: Event) -> None:
        if self.session.board:
            self.attempt_and_tell(self.session.leave_board)
        else:
            self.attempt_and_tell(self.analysis_parts()[1].take_from_game)

    @action("OpenPosition")
    def open_position(self, widget: Core, event: Event) -> None:
        self.analysis_parts()[1].chooser.ask()

    @action("PastePosition")
    def paste_position(self, widget: Core, event: Event, selection: str = "CLIPBOARD") -> None:
        self.analysis_parts()[1].paste(selection)

    @action("SetCell")
    def set_cell(self, widget: Core, event: Event, value: str) -> None:
        if value.lower() not in _VALUES:
            raise ActionError("the parameter is a number from 0 to 8, or covered")
        if (board := self.session.board) and (cell := self._target(widget, event)) is not None:
            board.set_cell(cell, _VALUES[value.lower()])
            self.show()
