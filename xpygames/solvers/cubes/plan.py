"""Checking a position, and choosing the searches that solve it."""

from __future__ import annotations

from collections.abc import Sequence

from xpygames.rules.cubes import LARGEST_SIDE, Box, is_solvable
from xpygames.solvers.cubes.beam import LARGEST_BEAMED, approach
from xpygames.solvers.cubes.board import Board, directions
from xpygames.solvers.cubes.herd import herd
from xpygames.solvers.cubes.peel import peel
from xpygames.solvers.cubes.shortest import LARGEST_EXACT, solve_exactly
from xpygames.solvers.search import Search

# Budgets count positions, not seconds, so that a route is the same on every machine.
HERD_WORK = 180_000
BEAM_WORK = 150_000


def plan_route(box: Box, tiles: Sequence[int], effort: float = 1) -> Search[list[int]]:
    """Search for the directions that solve a position. Less effort gives longer routes sooner.

    The call itself checks and copies the position.
    """
    check_position(box, tiles)
    return _directions(Board(box, ((tile - 1) % box.size for tile in tiles)), effort)


def check_position(box: Box, tiles: Sequence[int]) -> None:
    """Raise ValueError with the cause, unless this is a solvable position."""
    for name, side in zip("xyz", box, strict=True):
        if not isinstance(side, int) or not 1 <= side <= LARGEST_SIDE:
            raise ValueError(f"size {name} is {side!r}, not a number from 1 to {LARGEST_SIDE}")
    if len(tiles) != box.size:
        raise ValueError(f"a {box} box has {box.size} places, not {len(tiles)}")
    missing = set(range(box.size))
    for tile in tiles:
        if not isinstance(tile, int) or not 0 <= tile < box.size:
            raise ValueError(f"a {box} box has no brick {tile!r}")
        missing.discard(tile)
    if missing:
        twice = next(tile for tile in tiles if tiles.count(tile) > 1)
        raise ValueError(f"{_name(twice)} is there twice, and {_name(min(missing))} is missing")
    if not is_solvable(box, tiles):
        why = "bricks in a line cannot pass" if box.is_line else "two bricks would stay swapped"
        raise ValueError(f"the position is unsolvable: {why}")


def _name(tile: int) -> str:
    return f"brick {tile}" if tile else "the space"


def _directions(board: Board, effort: float) -> Search[list[int]]:
    box, trail = board.box, [board.space]
    part, places = board.corner(box)
    beam_work = int(BEAM_WORK * effort)
    if box.size > LARGEST_BEAMED and not part.is_solved:
        yield from herd(part, int(HERD_WORK * effort))
        beam_work //= 2 + box.size // 128  # the larger the box, the less its last corner counts
    while True:
        if part.box.size <= LARGEST_EXACT:
            yield from solve_exactly(part)
        elif part.box.size <= LARGEST_BEAMED and not part.is_solved:
            yield from approach(part, beam_work)
            beam_work //= 3
        sides = None if part.is_solved else (yield from peel(part, haste=1 if effort >= 1 else 4))
        for place in part.trail:
            if trail[-2:-1] == [places[place]]:  # one search began by undoing another's move
                trail.pop()
            else:
                trail.append(places[place])
        if sides is None:
            break
        part, inner = part.corner(sides)
        places = [places[place] for place in inner]
    yield
    return directions(box, trail)
