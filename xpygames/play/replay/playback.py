"""A replay being watched: its place, its speed, and ways to move through it."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable, Iterable
from functools import cached_property
from itertools import chain
from operator import attrgetter
from typing import Any

from xpygames.play.playthrough import Playthrough
from xpygames.rules.crossing import Crossing
from xpygames.rules.replay import Replay
from xpygames.sentences import sentence

SPEEDS = (0.1, 0.25, 0.5, 1, 1.5, 2, 4, 8, 16)

_SKIP_MILLISECONDS = 5000
_TIME = attrgetter("milliseconds")


class Playback:
    """Plays a prefix of a replay's moves in `played`, whose clock it runs.

    As in the session, a method returns the cells to paint, and going back replaces the game.
    """

    def __init__(
        self, replay: Replay[Any], played: Playthrough[Any], follow: Callable[[bool], None]
    ) -> None:
        """`follow` is called after each change, with whether only marks have changed."""
        self.replay = replay
        self._played, self._clock, self._follow = played, played.clock, follow
        self.duration = max(replay.milliseconds, max(map(_TIME, replay.moves), default=0))
        self._clock.run_from(0)

    @property
    def place(self) -> int:
        """How many moves have been made."""
        return len(self._played.moves)

    @property
    def has_moves_left(self) -> bool:
        return self.place < len(self.replay.moves) and not self._played.game.outcome

    @property
    def milliseconds(self) -> int:
        return min(self._clock.milliseconds, self.duration)

    @property
    def share(self) -> float:
        """How far it has come, from 0 to 1."""
        if self._played.game.outcome:
            return 1
        if self.duration:
            return self.milliseconds / self.duration
        return self.place / max(1, len(self.replay.moves))

    @property
    def shown_milliseconds(self) -> int:
        """The time for the figures, in tenths while it runs, so that they can be read."""
        return self.milliseconds - self.milliseconds % 100 * self.is_running

    def describe_place(self) -> str:
        """Count the moves as the game does: in xmines they are the man's steps."""
        game = self._played.game
        return sentence(
            "replayPlace",
            seconds=f"{self.shown_milliseconds / 1000:.2f}",
            duration=f"{self.duration / 1000:.2f}",
            move=game.moves if isinstance(game, Crossing) else self.place,
            moves=self._all_moves,
        )

    @cached_property
    def _all_moves(self) -> int:
        is_crossing = isinstance(self._played.game, Crossing)
        return self.replay.end().moves if is_crossing else len(self.replay.moves)

    def describe_origin(self) -> str:
        """Say when the game was played, to the minute, and by whom, as far as that is known."""
        date = self.replay.ended.rsplit(":", 1)[0]
        return sentence("replayPlayed", date=date, player=self.replay.player).strip()

    def describe_speed(self) -> str:
        return sentence("replaySpeed", speed=f"{self.speed:g}")

    # Running

    @property
    def is_running(self) -> bool:
        return self._clock.is_running

    @property
    def speed(self) -> float:
        return self._clock.speed

    def change_speed(self, notches: int) -> None:
        notch = max(0, min(SPEEDS.index(self.speed) + notches, len(SPEEDS) - 1))
        self._clock.set_speed(SPEEDS[notch])

    def pause(self) -> None:
        self._clock.stop_at(self.milliseconds)

    def switch_pause(self) -> Iterable[int]:
        """Pause the replay or let it run. At its end, start it again."""
        if self.is_running:
            self.pause()
        elif self.has_moves_left:
            self._clock.run_on()
        else:
            return self._go(0, 0, keeps_running=True)
        return ()

    def advance(self) -> Iterable[int]:
        """Make the moves whose time has come."""
        if not self.is_running:
            return ()
        now = self._clock.milliseconds
        changed = self._play_to(max(self.place, self._place_at(now)))
        if now >= self.duration:
            self.pause()
        return changed

    @property
    def next_due(self) -> int:
        """The time of the next move, or of the end."""
        return self.replay.moves[self.place].milliseconds if self.has_moves_left else self.duration

    # Seeking

    def seek_time(self, milliseconds: int) -> Iterable[int]:
        """Go to this time. A replay that was running goes on running."""
        return self._go(self._place_at(milliseconds), max(0, milliseconds), self.is_running)

    def skip(self, leaps: int) -> Iterable[int]:
        return self.seek_time(self.milliseconds + leaps * _SKIP_MILLISECONDS)

    def seek_share(self, share: float) -> Iterable[int]:
        if share <= 0 or not self.duration:
            return self.seek_move(round(share * len(self.replay.moves)))
        return self.seek_time(round(share * self.duration))

    def seek_move(self, place: int) -> Iterable[int]:
        """Pause just after this many moves."""
        place = max(0, min(place, len(self.replay.moves)))
        return self._go(place, self.replay.moves[place - 1].milliseconds if place else 0)

    def seek_before(self, index: int) -> Iterable[int]:
        """Pause at the instant of `replay.moves[index]`, with that move not yet made."""
        return self._go(index, self.replay.moves[index].milliseconds)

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

    def _place_at(self, milliseconds: int) -> int:
        return bisect_right(self.replay.moves, milliseconds, key=_TIME)

    def _go(self, place: int, milliseconds: int, keeps_running: bool = False) -> Iterable[int]:
        changed = self._play_to(place)
        if not self._played.game.outcome:  # an end sets the clock itself
            set_clock = self._clock.run_from if keeps_running else self._clock.stop_at
            set_clock(min(milliseconds, self.duration))
        return changed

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
