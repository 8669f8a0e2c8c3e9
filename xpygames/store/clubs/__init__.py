"""The replays that minesweeper clubs trade: a module for each format, over one `ClubGame`."""

from __future__ import annotations

import os
from importlib import import_module
from typing import TYPE_CHECKING

from xpygames.sentences import sentence
from xpygames.store.files import StoreError, read_bytes

if TYPE_CHECKING:
    from xpygames.store.clubs.game import ClubGame

FORMATS = ("avf", "rmv", "mvf", "evf", "rawvf")
"""Each is an extension, and a module here with a function `parse`."""
SIZE_LIMIT = 32 * 2**20


def format_of(path: str) -> str:
    """One of FORMATS, or nothing. Three of them have no signature, so the name must tell."""
    extension = os.path.splitext(path)[1][1:].lower()
    return extension if extension in FORMATS else ""


def read_game(path: str) -> ClubGame:
    name = format_of(path)
    data = read_bytes(path, SIZE_LIMIT)
    try:
        if not data:
            raise ValueError(sentence("clubEmpty"))
        game: ClubGame = import_module(f"{__name__}.{name}").parse(data)
    except ValueError as problem:
        raise _unreadable(path, str(problem)) from None
    return game


def _unreadable(path: str, fault: str) -> StoreError:
    name = format_of(path).upper()
    return StoreError(sentence("clubUnreadable", path=path, format=name, fault=fault))
