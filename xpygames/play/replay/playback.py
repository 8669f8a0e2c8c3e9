"""A mine game's replay being watched."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cached_property
from itertools import chain
from typing import Any

from xpygames.play.playthrough import Playthrough
from xpygames.play.replay.timeline import Timeline
from xpygames.rules.crossing import Crossing
from xpygames.rules.replay import Replay


class Playback(Timeline):
    """Plays a prefix of a replay's moves in `played`, whose clock it runs.

    As in the session, a method returns the cells to paint, and going back replaces the game.
    """

    def __init__(
        self, replay: Replay[Any], played: Playthrough[Any], follow: Callable[[bool], None]
    ) -> None:
        """`follow` is called after each change, with whether only marks have changed."""
        self.replay, self._played, self._follow = replay, played, follow
        times = [move.milliseconds for move in replay.moves]
        super().__init__(played.clock, times, replay.milliseconds, replay.ended, replay.player)

    @property
    def place(self) -> int:
        return len(self._played.moves)

    @property
    def _is_over(self) -> bool:
        return bool(self._played.game.outcome)

    def _count_moves(self) -> tuple[int, int]:
        """Count the moves as the game does: in xmines they are the man's steps."""
        game = self._played.game
        return (game.moves, self._steps) if isinstance(game, Crossing) else super()._count_moves()

    @cached_property
    def _steps(self) -> int:
        return int(self.replay.end().moves)

    def step_forward(self) -> Iterable[int]:
        """Pause after the next move that does something."""
        self.pause()
        played = self._played
        before = len(played.effective)
        changed: Iterable[int] = ()
        while self.has_moves_left and len(played.effective) == before:
            changed = self.seek_move(self.place + 1)
        return changed

    def step_back(self) -> Iterable[int]:
        """Take back the last move that did something, and pause."""
        effective = self._played.effective
        return self.seek_move(effective[-2] + 1 if len(effective) > 1 else 0)

    def _play_to(self, place: int) -> Iterable[int]:
        played, changed = self._played, []
        is_back = place < self.place
        if is_back:
            played.rewind()
        is_same_position = not is_back
        while self.place < place and self.has_moves_left:
            move = self.replay.moves[self.place]
            if (cells := played.apply(move)) != ():
                changed.append(cells)
                is_same_position &= move.kind in played.game.marking_kinds
        if changed or is_back:
            self._follow(is_same_position)
        return () if is_back else chain.from_iterable(changed)
