"""Crossing a minefield, as xmines plays it."""

from __future__ import annotations

import time
from collections.abc import Callable

from xpygames.play import doors
from xpygames.play.coach.scene import Scene
from xpygames.play.fairness import Help
from xpygames.play.inputqueue import Cells, Step
from xpygames.play.session import Session
from xpygames.rules.board import Board
from xpygames.rules.chance import Chance
from xpygames.rules.crossing import (
    Crossing,
    CrossingRules,
    Mark,
    Refusal,
    deal,
    fault_of,
    most_mines,
)
from xpygames.rules.grid import Grid
from xpygames.rules.sweep import Level
from xpygames.solvers.search import Search

_UNVISITED = 9


class CrossingSession(Session[Crossing]):
    """The rounds of one run of xmines."""

    game_name = "xmines"

    def __init__(
        self,
        level: Level,
        no_guess: bool,
        seed: int | None,
        check_size: Callable[[Grid], str],
        now: Callable[[], float] = time.monotonic,
    ) -> None:
        super().__init__(seed, check_size, now)
        self.no_guess = no_guess
        self.refusal: Refusal | None = None
        """Why the last thing that the player asked for did nothing."""
        self.new_game(level)

    @staticmethod
    def scene(game: Crossing) -> Scene:
        shown = bytearray([_UNVISITED]) * game.grid.size
        for cell in game.visited:
            shown[cell] = game.mines_near(cell)
        flags = {cell for cell, mark in game.marks.items() if mark is Mark.MINED}
        return Scene(*game.level, bytes(shown), game.man, flags, game.goal)

    def game_on(self, board: Board, start: int | None) -> Crossing:
        """The man starts in his corner, whatever the board says."""
        if fault := fault_of(board):
            raise ValueError(fault)
        return Crossing(*board)

    @property
    def next_rules(self) -> CrossingRules:
        return CrossingRules(self.no_guess)

    @property
    def level(self) -> Level:
        """The level of the round, or of the one that is being dealt."""
        return self._dealt_level if self.is_dealing else self.game.level

    # Dealing

    def new_game(self, level: Level | None = None) -> None:
        """Mines that do not fit are left out."""
        grid, count = level or self.level
        self._dealt_level = level = Level(grid, min(count, most_mines(grid)))
        if self.no_guess:
            self._begin(Crossing(grid, frozenset()), self._help_of_deals)  # all rounds open alike
            self._deal_slowly(self._deal_fairly(level, next(self._fair_chances)))
        else:
            self._begin(Crossing(grid, deal(*level, self._chance)), self._help_of_deals)

    def switch_no_guess(self) -> None:
        self.no_guess = not self.no_guess
        self.new_game()

    def _deal_fairly(self, level: Level, chance: Chance) -> Search[Crossing]:
        try:
            mines = yield from doors.noguess.deal_crossing(*level, chance)
            return Crossing(level.grid, mines, CrossingRules(no_guess=True))
        except doors.noguess.NoFairDealError:
            self.current.is_unfair = True
            return Crossing(level.grid, deal(*level, chance))

    def _follow_game(self, is_same_position: bool = False) -> None:
        self.refusal = None
        if not self.game.is_possible:
            self.fairness.forfeit(Help.IMPOSSIBLE)
            self.fairness.is_news = False  # the status has its own word for this
        super()._follow_game(is_same_position)

    # Playing

    def _in_turn(self, step: Step) -> Cells:
        self.refusal = None
        return super()._in_turn(step)

    def _play_now(self, kind: str, cell: int) -> Cells:
        if not self.is_watching and (refusal := self.game.refusal(kind, cell)):
            self.refusal = refusal
            return ()
        return super()._play_now(kind, cell)

    def play_toward(self, kind: str, direction: tuple[int, int], origin: int | None) -> Cells:
        """Play at a neighbour of `origin`, or of where the man is by then."""

        def play_there() -> Cells:
            game = self.game
            cell = game.grid.step(game.man if origin is None else origin, direction)
            if cell is None:
                self.refusal = Refusal.OVER if game.outcome else Refusal.EDGE
                return ()
            return self._play_now(kind, cell)

        return self._in_turn(play_there)

    def walk(self) -> Cells:
        return self._in_turn(lambda: self._play_now("walk", self.game.man))

    def hint(self) -> Cells:
        """Mark a safe cell next to the man. A replay takes no mark, and gets a reason instead."""
        return self.explain() if self.is_watching else self._in_turn(self._look_for_hint)

    def _look_for_hint(self) -> Cells:
        game = self.game

        def search() -> Search[Step]:
            cell = game.choose_hint((yield from doors.answers.safe_cells(self.scene(game))))
            return lambda: self._count_hint(cell, None if cell else Refusal.NO_HINT)

        if not game.outcome:
            self._hold_input(search())
        return ()

    def _count_hint(self, marked: int | None, refusal: Refusal | None = None) -> Cells:
        game = self.game
        changed = self._play_now("hint", game.man if marked is None else marked)
        self.fairness.forfeit(Help.HINT, is_untouched=not game.is_started)
        self.refusal = refusal
        return changed

    def explain(self) -> Cells:
        """Point at a proven cell, and say why it is."""
        return self._in_turn(self._explain_now)

    def _explain_now(self) -> Cells:
        game = self.game
        if not game.outcome:
            about = self._hinted_cell()
            self._count_hint(None)
            self._hold_replay()
            self.coach.hint(game.man, about)
        return ()

    def _hinted_cell(self) -> int | None:
        """The cell that a hint has marked since the man last moved."""
        for _, kind, cell in reversed(self.current.moves):
            if kind not in self.game.marking_kinds:
                break
            if kind == "hint" and cell in self.game.marks:
                return cell
        return None
