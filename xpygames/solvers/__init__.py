"""What can be deduced: the odds of mines, the best next move, and routes through xcubes."""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = ["Position", "TooHardError", "mine_odds", "next_moves", "solve_cubes"]

# X programs import this package at start-up, so a solver loads only when it is asked for.
_MODULE_OF = {
    "Position": "position",
    "TooHardError": "budget",
    "mine_odds": "odds",
    "next_moves": "guessing.guess",
    "solve_cubes": "cubes",
}

if TYPE_CHECKING:
    from xpygames.solvers.budget import TooHardError
    from xpygames.solvers.cubes import solve_cubes
    from xpygames.solvers.guessing.guess import next_moves
    from xpygames.solvers.odds import mine_odds
    from xpygames.solvers.position import Position
else:
    # A type checker that saw this would accept any name, misspelt ones too.
    def __getattr__(name: str) -> object:
        if name not in _MODULE_OF:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_MODULE_OF[name]}"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *_MODULE_OF})
