"""Looking back on a solve: the time for each row or layer, and the moves that were wasted."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from xpygames.play.cubes.words import seconds_text
from xpygames.rules.cubes import Puzzle, PuzzleReplay
from xpygames.sentences import sentence
from xpygames.solvers.cubes import can_prove


class Split(NamedTuple):
    """What one row or layer took, from when the one before it first stood finished."""

    part: str
    """Either "row" or "layer", as the sentences name it."""
    number: int
    last_move: int
    moves: int
    milliseconds: int | None

    def __str__(self) -> str:
        part = sentence(f"{self.part}Split", number=self.number, moves=self.moves)
        if self.milliseconds is None:
            return part
        return sentence("timedSplit", split=part, seconds=seconds_text(self.milliseconds))


def splits(replay: PuzzleReplay) -> list[Split]:
    """List the finished rows, from the top, or in a box of several layers the layers."""
    box = replay.puzzle.box
    part, size = ("layer", box.x * box.y) if box.z > 1 else ("row", box.x)
    times = [0, *replay.timing.times] if replay.timing and replay.milliseconds else None
    found: list[Split] = []
    start = 0
    for end, at_home in enumerate(_places_in_order(replay.puzzle)):
        while at_home >= size * (len(found) + 1):
            time = times[end] - times[start] if times else None
            found.append(Split(part, len(found) + 1, end, end - start, time))
            start = end
    return found


def _places_in_order(played: Puzzle) -> Iterator[int]:
    """Count the places from the first that hold their own brick, at the start and at each move."""
    puzzle, solved, count = Puzzle(played.box, played.start), played.box.solved, 0
    for direction in (None, *played.moves):
        if direction is not None:
            before = puzzle.space
            puzzle.move(direction)
            count = min(count, before, puzzle.space)
        while count < len(solved) and puzzle.tiles[count] == solved[count]:
            count += 1
        yield count


def can_find_waste(puzzle: Puzzle) -> bool:
    """Only a solved puzzle is judged, since the verdict would be a hint for any other."""
    return puzzle.is_solved and can_prove(puzzle.box)


def rises(lengths: list[int]) -> list[int]:
    """Find the indexes of the wasted moves, given the shortest length at each position."""
    return [at for at, (before, after) in enumerate(pairwise(lengths)) if after > before]
