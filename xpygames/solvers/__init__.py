"""What can be deduced."""

from importlib import import_module
from typing import Any

# X programs import this package at start-up, so a solver loads only when it is asked for.
_MODULE_OF = {
    "Position": "position",
    "TooHardError": "budget",
    "mine_odds": "odds",
    "next_moves": "guess",
    "solve_cubes": "cubes",
}
__all__ = list(_MODULE_OF)


def __getattr__(name: str) -> Any:
    if name not in _MODULE_OF:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULE_OF[name]}"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *_MODULE_OF})
