"""A puzzle of xcubes with its moves, as JSON. docs/formats.md describes it."""

import re
from itertools import accumulate, pairwise
from typing import Any

from xpygames.rules.cubes import DIRECTION_NAMES, LARGEST_SIDE, Box, Puzzle, PuzzleReplay, Timing
from xpygames.sentences import sentence
from xpygames.store.files import StoreError
from xpygames.store.formats.cubefiles import FROM_DIGITS, MOVE_LIMIT, TO_DIGITS
from xpygames.store.formats.documents import Document, field, whole_number

_MOST_MILLISECONDS = 10**12 - 1


def _dump(replay: PuzzleReplay) -> dict[str, Any]:
    puzzle = replay.puzzle
    if len(puzzle.moves) + len(puzzle.undone) > MOVE_LIMIT:
        raise StoreError(sentence("puzzleTooLong", most=f"{MOVE_LIMIT:,}"))
    return {
        **puzzle.box._asdict(),
        "start": puzzle.start,
        "moves": (puzzle.moves + puzzle.undone[::-1]).translate(TO_DIGITS).decode(),
        "undone": len(puzzle.undone),
        "help": replay.help,
        "recovered": replay.is_recovered,
        "was_solved": replay.was_solved,
        "timing": replay.timing and _dump_timing(replay.timing),
    }


def _dump_timing(timing: Timing) -> dict[str, Any]:
    return {
        "gaps": " ".join(str(later - earlier) for earlier, later in pairwise([0, *timing.times])),
        "milliseconds": timing.milliseconds,
        "paused": timing.was_paused,
        "averaged": timing.is_averaged,
    }


def _parse(data: Any) -> PuzzleReplay:
    standing = (
        field(data, "help", str),
        field(data, "recovered", bool),
        field(data, "was_solved", bool),
    )
    puzzle, directions = _parse_start(data), _parse_directions(data)
    undone = whole_number(data, "undone", 0, len(directions))
    if (made := puzzle.play(directions)) < len(directions):
        name = sentence(f"{DIRECTION_NAMES[directions[made]]}Direction")
        raise ValueError(sentence("throughWall", number=made + 1, direction=name))
    for _ in range(undone):
        puzzle.undo()
    timing = data.get("timing")  # version 1 has none
    return PuzzleReplay(
        puzzle, *standing, None if timing is None else _parse_timing(timing, puzzle)
    )


def _parse_timing(data: Any, puzzle: Puzzle) -> Timing:
    gaps = field(data, "gaps", str)
    milliseconds = whole_number(data, "milliseconds", 0, _MOST_MILLISECONDS)
    if re.search("[^0-9 ]|[0-9]{13}", gaps):
        raise ValueError(sentence("badGaps"))
    times = tuple(accumulate(map(int, gaps.split())))
    if len(times) != len(puzzle.moves) or max(times, default=0) > milliseconds:
        raise ValueError(sentence("badGaps"))
    return Timing(times, milliseconds, field(data, "paused", bool), field(data, "averaged", bool))


def _parse_start(data: Any) -> Puzzle:
    box = Box(*(whole_number(data, axis, 1, LARGEST_SIDE) for axis in Box._fields))
    start = field(data, "start", list)
    if any(type(tile) is not int for tile in start) or sorted(start) != list(range(box.size)):
        raise ValueError(sentence("badStart", most=box.size - 1))
    return Puzzle(box, start)


def _parse_directions(data: Any) -> bytes:
    digits = field(data, "moves", str)
    if len(digits) > MOVE_LIMIT:
        raise ValueError(sentence("puzzleTooLong", most=f"{MOVE_LIMIT:,}"))
    if digits.strip("012345"):
        raise ValueError(sentence("badMoves"))
    return digits.encode().translate(FROM_DIGITS)


PUZZLE_FORMAT = Document("unfinished cubes", 2, _parse, _dump)
