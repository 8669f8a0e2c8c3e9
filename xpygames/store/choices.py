"""The file with a program's last choice of level and rule, for its next start."""

import os
from typing import Any

from xpygames.rules.choice import Choice
from xpygames.rules.grades import GRADES
from xpygames.rules.grid import LARGEST_SIDE, SMALLEST_SIDE, Grid
from xpygames.rules.sweep import Level
from xpygames.sentences import sentence
from xpygames.store import files, locks
from xpygames.store.formats.documents import Document, field, setting_aside_damage, whole_number


def read_choice(path: str) -> Choice:
    """Read it without taking a lock or moving a file, so damage raises StoreError."""
    return _FORMAT.read(path) if os.path.isfile(path) else Choice()


def add_choice(path: str, choice: Choice) -> None:
    with locks.locked():
        with setting_aside_damage(path):
            choice = choice.over(read_choice(path))
        files.remove_leftovers(os.path.dirname(path))
        files.write_atomically(path, _FORMAT.encode(choice))


def _parse(data: Any) -> Choice:
    level, no_guess = None, None
    if (size := data["level"]) is not None:
        sides = (whole_number(size, side, SMALLEST_SIDE, LARGEST_SIDE) for side in Grid._fields)
        grid = Grid(*sides)
        level = Level(grid, whole_number(size, "mines", 0, grid.size - 1))
    if data["no_guess"] is not None:
        no_guess = field(data, "no_guess", bool)
    grade = field(data, "grade", str) if "grade" in data else None
    if grade not in (None, *GRADES):
        raise ValueError(sentence("badGrade", choices=", ".join(GRADES)))
    return Choice(level, no_guess, grade if no_guess else None)


def _dump(choice: Choice) -> dict[str, object]:
    level = choice.level
    size = {**level.grid._asdict(), "mines": level.mine_count} if level else None
    grade = {"grade": choice.grade} if choice.grade else {}
    return {"level": size, "no_guess": choice.no_guess, **grade}


_FORMAT = Document("choice", 1, _parse, _dump, limit=2**16)
