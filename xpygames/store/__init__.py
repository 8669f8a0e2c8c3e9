"""What is kept on disk: records, saved games, scenarios, boards and replays.

A game that writes `store.records`, rather than importing it, loads it only when it gets there.
"""

from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING

__all__ = ["boards", "crossings", "cubefiles", "records", "replays", "rounds"]


class StoreError(Exception):
    """One line that names the file and the cause."""


if TYPE_CHECKING:
    from xpygames.store import boards, crossings, cubefiles, records, replays, rounds
else:

    def __getattr__(name: str) -> ModuleType:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return import_module(f"{__name__}.{name}")
