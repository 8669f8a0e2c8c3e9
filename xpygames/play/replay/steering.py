"""The orders that a front end can give to a replay, by name."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from xpygames.play.inputqueue import Cells
from xpygames.play.replay.playback import Playback
from xpygames.play.session import Session

ORDERS: dict[str, Callable[[Session[Any], Playback], Cells | None]] = {
    "pause": lambda session, _: session.switch_pause(),
    "back": lambda _, playback: playback.step_back(),
    "forward": lambda _, playback: playback.step_forward(),
    "earlier": lambda _, playback: playback.skip(-1),
    "later": lambda _, playback: playback.skip(1),
    "start": lambda _, playback: playback.seek_move(0),
    "end": lambda _, playback: playback.seek_move(len(playback.replay.moves)),
    "previous-guess": lambda session, _: session.jump(is_forward=False),
    "next-guess": lambda session, _: session.jump(is_forward=True),
    "slower": lambda _, playback: playback.change_speed(-1),
    "faster": lambda _, playback: playback.change_speed(1),
    "play-on": lambda session, _: session.play_on(),
    "leave": lambda session, _: session.leave_replay(),
}


def steer(session: Session[Any], order: str) -> Cells:
    """Give an order to the replay, if one is shown."""
    return (ORDERS[order](session, session.playback) or ()) if session.playback else ()
