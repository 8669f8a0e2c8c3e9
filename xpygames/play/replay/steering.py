"""The orders that a front end can give to a replay, by name."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Protocol

from xpygames.play.replay.timeline import Timeline

Cells = Iterable[int]


class Watcher(Protocol):
    """A session that can show a replay. A method that moves it returns the cells to paint."""

    @property
    def playback(self) -> Timeline | None: ...
    def replay_figures(self) -> list[str]: ...
    def switch_pause(self) -> Cells: ...
    def jump(self, is_forward: bool) -> Cells: ...
    def play_on(self) -> None: ...
    def leave_replay(self) -> None: ...


ORDERS: dict[str, Callable[[Watcher, Timeline], Cells | None]] = {
    "pause": lambda session, _: session.switch_pause(),
    "back": lambda _, playback: playback.step_back(),
    "forward": lambda _, playback: playback.step_forward(),
    "earlier": lambda _, playback: playback.skip(-1),
    "later": lambda _, playback: playback.skip(1),
    "start": lambda _, playback: playback.seek_move(0),
    "end": lambda _, playback: playback.seek_move(playback.length),
    "previous-guess": lambda session, _: session.jump(is_forward=False),
    "next-guess": lambda session, _: session.jump(is_forward=True),
    "slower": lambda _, playback: playback.change_speed(-1),
    "faster": lambda _, playback: playback.change_speed(1),
    "play-on": lambda session, _: session.play_on(),
    "leave": lambda session, _: session.leave_replay(),
}


def steer(session: Watcher, order: str) -> Cells:
    """Give an order to the replay, if one is shown."""
    return (ORDERS[order](session, session.playback) or ()) if session.playback else ()
