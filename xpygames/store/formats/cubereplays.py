"""A puzzle of xcubes with its moves, as JSON. docs/formats.md describes it."""

from typing import Any

from xpygames.rules.cubes import DIRECTION_NAMES, LARGEST_SIDE, Box, Puzzle, PuzzleReplay
from xpygames.sentences import sentence
from xpygames.store.files import StoreError
from xpygames.store.formats.cubefiles import FROM_DIGITS, MOVE_LIMIT, TO_DIGITS
from xpygames.store.formats.documents import Document, field, whole_number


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
    return PuzzleReplay(puzzle, *standing)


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


PUZZLE_FORMAT = Document("unfinished cubes", 1, _parse, _dump)
