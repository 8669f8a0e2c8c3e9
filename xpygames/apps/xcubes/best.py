"""The record in the score: its words, and whose name a new one gets."""

from __future__ import annotations

from xpygames.messages import warn
from xpygames.rules.cubes import Box
from xpygames.sentences import sentence
from xpygames.store.cuberecords import cube_record
from xpygames.store.files import StoreError


def record_text(box: Box) -> str:
    """The fewest moves, and who made them."""
    try:
        record = cube_record(box)
    except StoreError as problem:
        warn(str(problem))
        return sentence("neverSolved")
    return (
        sentence("cubesRecord", moves=record.moves, holder=record.holder)
        if record
        else sentence("neverSolved")
    )


def holder_name(user_name: str) -> str:
    """The name that a new record goes under."""
    if name := user_name.strip():
        return name
    import getpass  # only a record needs it

    try:
        return getpass.getuser()
    except (KeyError, OSError):
        return "nobody"
