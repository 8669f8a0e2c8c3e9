"""A solver of the user's own, for `xpygames winrate -solver MODULE:FUNCTION`."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable
from importlib import import_module
from itertools import islice
from operator import index

from xpygames.messages import FatalError, excerpt
from xpygames.solvers.budget import TooHardError
from xpygames.solvers.position import HIDDEN, Position


def user_solver(name: str) -> Callable[[Position], list[tuple[int, int]]]:
    """The function, with its answers checked. Any fault of it is a FatalError."""

    def fault(cause: str) -> FatalError:
        return FatalError(f"-solver {excerpt(name)}: {cause}")

    module, _, attribute = name.partition(":")
    if os.sep in module or (module.endswith(".py") and os.path.isfile(module)):
        meant = f"{os.path.basename(module).removesuffix('.py')}:{attribute or 'FUNCTION'}"
        raise fault(f"name the module, not its file: give {excerpt(meant)} in the file's folder")
    if not module or not attribute:
        raise fault("give it as MODULE:FUNCTION")
    if os.getcwd() not in sys.path:
        sys.path.append(os.getcwd())
    try:
        found = import_module(module)
    except (Exception, SystemExit) as problem:
        raise fault(f"{type(problem).__name__}: {problem}") from None
    function = getattr(found, attribute, None)
    if not callable(function):
        # Name the file, since a module of Python's own may hide the user's.
        raise fault(f"{getattr(found, '__file__', None) or module} has no function {attribute!r}")

    def solve(position: Position) -> list[tuple[int, int]]:
        rows, columns = position.grid
        try:
            answer = function(position)
        except TooHardError:
            raise
        except (Exception, SystemExit) as problem:
            raise fault(f"it raised {type(problem).__name__}: {problem}") from None
        try:
            cells = [(index(row), index(column)) for row, column in islice(answer, rows * columns)]
        except Exception:
            raise fault(f"{excerpt(repr(answer))} is no list of (row, column)") from None
        for row, column in cells:
            if not (0 <= row < rows and 0 <= column < columns):
                raise fault(f"row {row}, column {column} is not on the field")
        if all(position.cells[row * columns + column] != HIDDEN for row, column in cells):
            raise fault("it named no covered cell")
        return cells

    return solve
