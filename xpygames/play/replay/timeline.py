"""The place and the speed of any game's replay, and the ways to move through it."""

from __future__ import annotations

from abc import ABC, abstractmethod
from bisect import bisect_right
from collections.abc import Iterable, Sequence

from xpygames.play.clock import Clock
from xpygames.sentences import sentence

SPEEDS = (0.1, 0.25, 0.5, 1, 1.5, 2, 4, 8, 16)

_SKIP_MILLISECONDS = 5000


class Timeline(ABC):
    """Runs a clock, and has a subclass make the moves. A method returns the cells to paint."""

    def __init__(
        self, clock: Clock, times: Sequence[int], milliseconds: int, ended: str, player: str
    ) -> None:
        """`times` are those of the moves, and `milliseconds` is that of the end."""
        self._clock, self._times, self._ended, self._player = clock, times, ended, player
        self.length = len(times)
        self.duration = max(milliseconds, max(times, default=0))
        clock.run_from(0)

    @property
    @abstractmethod
    def place(self) -> int:
        """How many moves have been made."""

    @abstractmethod
    def _play_to(self, place: int) -> Iterable[int]:
        """Bring the game to where it was after so many moves."""

    @property
    def _is_over(self) -> bool:
        """Tell whether the game has ended by its own rules, and has set the clock itself."""
        return False

    def _count_moves(self) -> tuple[int, int]:
        """Count the moves so far, and all of them, as the player does."""
        return self.place, self.length

    @property
    def has_moves_left(self) -> bool:
        return self.place < self.length and not self._is_over

    @property
    def milliseconds(self) -> int:
        return min(self._clock.milliseconds, self.duration)

    @property
    def share(self) -> float:
        """How far it has come, from 0 to 1."""
        if self._is_over:
            return 1
        if self.duration:
            return self.milliseconds / self.duration
        return self.place / max(1, self.length)

    @property
    def shown_milliseconds(self) -> int:
        """The time for the figures, in tenths while it runs, so that they can be read."""
        return self.milliseconds - self.milliseconds % 100 * self.is_running

    def describe_place(self) -> str:
        move, moves = self._count_moves()
        return sentence(
            "replayPlace",
            seconds=f"{self.shown_milliseconds / 1000:.2f}",
            duration=f"{self.duration / 1000:.2f}",
            move=move,
            moves=moves,
        )

    def describe_origin(self) -> str:
        """Say when the game was played, to the minute, and by whom, as far as that is known."""
        date = self._ended.rsplit(":", 1)[0]
        return sentence("replayPlayed", date=date, player=self._player).strip()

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
        return self._times[self.place] if self.has_moves_left else self.duration

    # Seeking

    def seek_time(self, milliseconds: int) -> Iterable[int]:
        """Go to this time. A replay that was running goes on running."""
        return self._go(self._place_at(milliseconds), max(0, milliseconds), self.is_running)

    def skip(self, leaps: int) -> Iterable[int]:
        return self.seek_time(self.milliseconds + leaps * _SKIP_MILLISECONDS)

    def seek_share(self, share: float) -> Iterable[int]:
        if share <= 0 or not self.duration:
            return self.seek_move(round(share * self.length))
        return self.seek_time(round(share * self.duration))

    def seek_move(self, place: int) -> Iterable[int]:
        """Pause just after this many moves."""
        place = max(0, min(place, self.length))
        return self._go(place, self._times[place - 1] if place else 0)

    def seek_before(self, index: int) -> Iterable[int]:
        """Pause at the instant of a move, with that move not yet made."""
        return self._go(index, self._times[index])

    def step_forward(self) -> Iterable[int]:
        return self.seek_move(self.place + 1)

    def step_back(self) -> Iterable[int]:
        return self.seek_move(self.place - 1)

    def _place_at(self, milliseconds: int) -> int:
        return bisect_right(self._times, milliseconds)

    def _go(self, place: int, milliseconds: int, keeps_running: bool = False) -> Iterable[int]:
        changed = self._play_to(place)
        if not self._is_over:
            set_clock = self._clock.run_from if keeps_running else self._clock.stop_at
            set_clock(min(milliseconds, self.duration))
        return changed
