"""Minesweeper against the clock, as xsupermine plays it."""

from __future__ import annotations

import time
from collections.abc import Callable
from itertools import chain

from xpygames.play.coach.scene import Advice, Scene
from xpygames.play.inputqueue import Cells
from xpygames.play.session import Session
from xpygames.rules.board import Board
from xpygames.rules.supermine import DEFUSED, LIMITS, SUPER_MINE, Round, Scenario, deal_round
from xpygames.sentences import sentence


class RoundSession(Session[Round]):
    """The rounds of one run of xsupermine. It has no hints or odds, and a seed costs nothing."""

    game_name = "xsupermine"

    def __init__(self, seed: int | None, now: Callable[[], float] = time.monotonic) -> None:
        super().__init__(seed, lambda grid: "", now)
        self._begin(Round(Board(LIMITS[1].grid, frozenset()), None), None)
        self.current.clock.stop_at(0)

    @staticmethod
    def scene(game: Round) -> Scene:
        defused = {cell for cell in game.mines if game.shown[cell] in (DEFUSED, SUPER_MINE)}
        return Scene(*game.level, bytes(game.shown), flags=frozenset(game.flags), defused=defused)

    @property
    def next_rules(self) -> None:
        """All rounds on a field of one size and count are one category."""

    @property
    def has_round(self) -> bool:
        """Tell whether a round was dealt. Before that the game is an empty field without a time."""
        return self.game.seconds > 0

    @property
    def milliseconds_left(self) -> int:
        return max(0, self.game.seconds * 1000 - self.milliseconds)

    def new_game(self) -> None:
        self.new_round(self.game.scenario)

    def new_round(self, scenario: Scenario) -> None:
        self._begin(deal_round(scenario, self._chance), None)

    def play(self, kind: str, cell: int) -> Cells:
        if not self.has_round:
            return ()
        return chain(self.advance(), super().play(kind, cell))  # a click may overtake a late timer

    def advance(self) -> Cells:
        if self.playback:
            return super().advance()
        if not self.has_round or self.milliseconds_left or self.game.outcome:
            return ()
        self.current.clock.stop_at(self.game.seconds * 1000)
        return self._play_now("give up", 0)

    def _undo_now(self) -> Cells:
        if self.milliseconds_left:
            return super()._undo_now()
        self.coach.say(Advice.saying(sentence("nothingToUndo")))
        return ()
