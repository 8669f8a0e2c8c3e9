"""The session of xsweeper, which can put its game aside for an analysis board."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from xpygames.play import doors
from xpygames.play.fairness import Help
from xpygames.play.inputqueue import Cells
from xpygames.play.sweeping import SweepSession
from xpygames.rules.sweep import Level
from xpygames.sentences import sentence
from xpygames.store import StoreError

if TYPE_CHECKING:
    from xpygames.play.analysis.board import AnalysisBoard
    from xpygames.play.analysis.sketch import Sketch


class AnalysingSession(SweepSession):
    """While the board shows, a move asks about a cell or edits it, and nothing is stored."""

    _board: AnalysisBoard | None = None
    _level_before: Level
    _go_back: Callable[[], None]

    @property
    def board(self) -> AnalysisBoard | None:
        """The analysis board, if it is what the player sees."""
        return self._board if self._board and self._board.played is self.current else None

    @property
    def level(self) -> Level:
        return self._level_before if self.board else super().level

    def analyse(self, sketch: Sketch, board_class: type[AnalysisBoard]) -> None:
        """Put a position on the board. An unfinished game that it comes from becomes practice.

        The caller brings the board's class, so that a start need not import the solvers.
        """
        if reason := self._check_size(sketch.grid):
            raise StoreError(reason)
        self.settle(waits=False)
        helped = [
            played
            for played in filter(None, [*self._playthroughs(), self._before_replay])
            if played.is_unfinished and not played.fairness.help and sketch.is_part_of(played.game)
        ]
        for played in helped:
            played.fairness.forfeit(Help.ANALYSIS)
            if played.autosave.aside_id and played.game.board:  # it waits in its file
                doors.stored.expose([played.game.board], Help.ANALYSIS)
        if board := self.board:
            board.replace(sketch)
        else:
            self._hold_replay()
            self._level_before, self._go_back = self.level, self._way_back()
            self._begin(sketch, Help.BOARD)
            self.coach.clear()
            board = self._board = board_class(self.current, self.coach)
            board.follow()
        board.news = sentence("gameIsPractice") if helped else ""

    def _way_back(self) -> Callable[[], None]:
        played, was_dealing = self.current, self.is_dealing
        replay = self._before_replay, self._playback, self._board

        def go_back() -> None:
            if played is self._left:
                self.resume()
            elif played.autosave.aside_id:
                self.resume(played.autosave.aside_id)
            elif was_dealing:
                self.new_game()
            else:
                self._take_up(played)
                if played.is_replay:
                    self._before_replay, self._playback, self._board = replay
                    self._jumps = None
                    self._hold_replay()

        return go_back

    def leave_board(self) -> None:
        """Go back to the game or the replay that the player had before."""
        if self.board:
            try:
                self._go_back()
            except StoreError:  # another program has taken the game
                self.new_game()

    def new_game(self, level: Level | None = None) -> None:
        super().new_game(level or self.level)

    def start_drills(self, kind: str = "") -> None:
        self.leave_board()
        super().start_drills(kind)

    def _follow_game(self, is_same_position: bool = False) -> None:
        if self.board:
            self.board.follow()
        else:
            super()._follow_game(is_same_position)

    def play(self, kind: str, cell: int) -> Cells:
        if not self.board:
            return super().play(kind, cell)
        (self.board.switch_flag if kind == "mark" else self.board.ask)(cell)
        return ()

    def hint(self, near: int) -> Cells:
        return self.play("open", near) if self.board else super().hint(near)

    def undo(self) -> Cells:
        if not self.board:
            return super().undo()
        self.board.undo()
        return ()

    def redo(self) -> Cells:
        if not self.board:
            return super().redo()
        self.board.redo()
        return ()

    def switch_odds(self) -> Cells:
        return () if self.board else super().switch_odds()

    def record_mouse(self, kind: str, column: float, row: float) -> None:
        if not self.board:
            super().record_mouse(kind, column, row)

    def wordings(self) -> list[list[str]]:
        if not (board := self.board):
            return super().wordings()
        if advice := self.coach.advice:
            return [[advice.text], [advice.brief]]
        return [[board.summary, board.news], [board.news or board.summary]]
