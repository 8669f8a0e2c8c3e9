"""What the player sees, as text for `xpygames odds` and for other solvers."""

from __future__ import annotations

import os
from itertools import count
from typing import Any

from xpygames.play.session import Session
from xpygames.rules.text.positiontext import format_position
from xpygames.sentences import sentence
from xpygames.solvers.search import finish
from xpygames.store.files import StoreError, write_atomically


def position_text(session: Session[Any]) -> str:
    """Write what the player sees. That is no help, so the game still counts."""
    if session.is_paused:
        raise StoreError(sentence("positionHidden"))
    if session.is_dealing:
        raise StoreError(sentence("dealing"))
    is_dead = session.game.fatal_cell is not None  # then the position before the step is wanted
    scene = session.scene(
        finish(session.current.game_before_last_move()) if is_dead else session.game
    )
    return format_position(scene.grid, scene.mines, scene.shown, scene.flags)


def save_position(session: Session[Any], path: str) -> None:
    write_atomically(path, position_text(session).encode())


def unused_name(folder: str = "") -> str:
    """Propose a name for a position in a folder, by default the current one."""
    names = (f"position-{number}.mine" for number in count(1))
    return next(name for name in names if not os.path.lexists(os.path.join(folder, name)))
