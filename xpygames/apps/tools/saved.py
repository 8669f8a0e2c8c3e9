"""The commands that read what the games have saved."""

from __future__ import annotations

import argparse

from xpygames.messages import printable, show
from xpygames.store.files import StoreError


def print_solution(arguments: argparse.Namespace) -> int:
    from xpygames.rules.cubes import is_solvable
    from xpygames.solvers import solve_cubes
    from xpygames.store.formats.cubefiles import MOVE_LIMIT, format_puzzle, read_puzzle

    puzzle = read_puzzle(arguments.file)
    if not is_solvable(puzzle.box, puzzle.tiles):
        reason = (
            f"the bricks are out of order, and cannot pass each other in a box of {puzzle.box}"
            if puzzle.box.is_line
            else "two bricks would have to change places"
        )
        raise StoreError(f"{arguments.file}: unsolvable: {reason}")
    puzzle.play(solve_cubes(puzzle.box, puzzle.tiles))
    if len(puzzle.moves) > MOVE_LIMIT:
        raise StoreError(
            f"{arguments.file}: no room for a solution: the limit is {MOVE_LIMIT:,} moves"
        )
    show(format_puzzle(puzzle).removesuffix("\n"))
    return 0


def check_scenarios(arguments: argparse.Namespace) -> int:
    from xpygames.store.formats.scenarios import read_scenario

    status = 0
    for path in arguments.files:
        try:
            verdict = f"{path}: {read_scenario(path)}"
        except StoreError as problem:
            verdict, status = str(problem), 1
        show(printable(verdict))
    return status
