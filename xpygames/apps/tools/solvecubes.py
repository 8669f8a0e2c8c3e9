"""`xpygames solve-cubes`: solve a scramble, or add a solution to a save file of xcubes."""

from __future__ import annotations

import argparse
import os
import re
from collections.abc import Sequence

from xpygames.messages import FatalError, say, show
from xpygames.rules.cubes import Box, is_solvable
from xpygames.rules.text import cubetext
from xpygames.solvers.cubes import can_prove, solve_cubes
from xpygames.store.files import StoreError, read_text
from xpygames.store.formats.cubefiles import MOVE_LIMIT, format_puzzle, read_puzzle

_NUMBERS_IN_A_ROW = re.compile(r"[\d_][\s,;|]+[\d_]|^\d+(/\d+)+$")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE|SCRAMBLE")
    parser.add_argument(
        "-shortest", action="store_true", help="prove it the shortest (up to 12 places, and 4x4)"
    )


def _solve(box: Box, tiles: Sequence[int], shortest: bool) -> list[int]:
    if shortest and not can_prove(box):
        say(f"xpygames: this is the best found: a {box} box is too large for a proof")
        shortest = False
    try:
        return solve_cubes(box, tiles, shortest=shortest)
    except ModuleNotFoundError as problem:
        raise FatalError(f"-shortest needs {problem.name}, which is not installed") from None


def _scramble_in(argument: str) -> str | None:
    """Find the text of a scramble in the argument or its file. None means a save file."""
    if not os.path.lexists(argument):
        return argument if _NUMBERS_IN_A_ROW.search(argument) else None
    if not os.path.isfile(argument) or os.path.getsize(argument) > cubetext.SIZE_LIMIT:
        return None
    text = read_text(argument, cubetext.SIZE_LIMIT)
    is_save_file = re.search(r"(?i)size\s*[xyz]|starting\s*position", text)
    return text if _NUMBERS_IN_A_ROW.search(text) and not is_save_file else None


def run(arguments: argparse.Namespace) -> int:
    if text := _scramble_in(arguments.file):
        try:
            box, tiles = cubetext.parse_scramble(text)
        except ValueError as problem:
            name = "the scramble" if text == arguments.file else arguments.file
            raise StoreError(f"{name}: {problem}") from None
        show(cubetext.format_solution(_solve(box, tiles, arguments.shortest)))
        return 0
    puzzle = read_puzzle(arguments.file)
    if not is_solvable(puzzle.box, puzzle.tiles):
        raise StoreError(f"{arguments.file}: {cubetext.why_unsolvable(puzzle.box)}")
    puzzle.play(_solve(puzzle.box, puzzle.tiles, arguments.shortest))
    if len(puzzle.moves) > MOVE_LIMIT:
        raise StoreError(
            f"{arguments.file}: no room for a solution: the limit is {MOVE_LIMIT:,} moves"
        )
    show(format_puzzle(puzzle).removesuffix("\n"))
    return 0
