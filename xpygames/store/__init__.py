"""What is kept on disk: records, saved games, scenarios, boards and replays."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from xpygames.files import data_folder
from xpygames.messages import warn

GAMES = ("xmines", "xsweeper", "xsupermine", "xcubes")
RESULTS = ("won", "lost", "abandoned")
ENDED = r"(?a)(\d{4}-\d\d-\d\d( \d\d:\d\d:\d\d)?)?"
"""The pattern of the time at which a game ended."""


class StoreError(Exception):
    """One line that names the file and the cause."""


@contextmanager
def warning_only() -> Iterator[None]:
    """Turn a StoreError into a warning, and go on after the block."""
    try:
        yield
    except StoreError as problem:
        warn(str(problem))


def choice_path(command: str) -> str:
    return os.path.join(data_folder(), "choices", f"{command}.json")


def has_saved_games() -> bool:
    with suppress(OSError):
        return bool(os.listdir(os.path.join(data_folder(), "unfinished")))
    return False


def has_any_games() -> bool:
    """Say whether there is a history or a saved game, without the time that opening one takes."""
    return os.path.exists(os.path.join(data_folder(), "history.sqlite")) or has_saved_games()
