"""What is kept on disk: records, saved games, scenarios, boards and replays.

A game that writes `store.boards`, rather than importing it, loads it only when it gets there.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING

from xpygames.messages import warn

__all__ = ["boards", "cubefiles"]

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


if TYPE_CHECKING:
    from xpygames.store import boards, cubefiles
else:

    def __getattr__(name: str) -> ModuleType:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return import_module(f"{__name__}.{name}")
