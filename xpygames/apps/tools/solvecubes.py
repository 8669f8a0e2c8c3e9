"""`xpygames solve-cubes`: add a solution to a save file of xcubes."""

from __future__ import annotations

import argparse

from xpygames.messages import show
from xpygames.rules.cubes import is_solvable
from xpygames.solvers import solve_cubes
from xpygames.store.files import StoreError
from xpygames.store.formats.cubefiles import MOVE_LIMIT, format_puzzle, read_puzzle


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE")


def run(arguments: argparse.Namespace) -> int:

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
