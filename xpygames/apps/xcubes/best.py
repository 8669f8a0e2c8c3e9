"""The record in the score: its words, and whose name a new one gets."""

from __future__ import annotations

from xpygames.messages import warn
from xpygames.rules.cubes import Box
from xpygames.store.cuberecords import cube_record
from xpygames.store.files import StoreError

_NO_RECORD = "NEVER noaccess"


def record_text(box: Box) -> str:
    """The fewest moves, and who made them."""
    try:
        record = cube_record(box)
    except StoreError as problem:
        warn(str(problem))
        return _NO_RECORD
    return "{} {}".format(*record) if record else _NO_RECORD


def holder_name(user_name: str) -> str:
    """The name that a new record goes under."""
    if name := user_name.strip():
        return name
    import getpass  # only a record needs it

    try:
        return getpass.getuser()
    except (KeyError, OSError):
        return "nobody"
