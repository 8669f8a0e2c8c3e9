"""The level and the rule that a player last chose in a sweeper, for its next start."""

# Annotations stay unquoted here: to read quoted fields, NamedTuple starts Python's compiler (1 ms).
import os
from typing import TYPE_CHECKING, Any, NamedTuple

from xpygames.files import data_folder
from xpygames.rules.grid import LARGEST_SIDE, SMALLEST_SIDE, Grid
from xpygames.rules.sweep import Level

if TYPE_CHECKING:
    from xpygames.store.formats.documents import Document

_SIZE_LIMIT = 2**16


class Choice(NamedTuple):
    """None stands for what the player has not chosen."""

    level: Level | None = None
    no_guess: bool | None = None

    def over(self, older: "Choice") -> "Choice":
        level, no_guess = older
        return Choice(self.level or level, no_guess if self.no_guess is None else self.no_guess)


class ChoiceFile:
    """The file of one command. It is read before the first paint, so it loads little."""

    def __init__(self, command: str) -> None:
        self.path = os.path.join(data_folder(), "choices", f"{command}.json")

    def read(self) -> Choice:
        """It takes no lock and moves no file, so damage raises StoreError."""
        return _document().read(self.path) if os.path.isfile(self.path) else Choice()

    def add(self, choice: Choice) -> None:
        from xpygames.store import files, locks
        from xpygames.store.formats import documents

        with locks.locked():
            with documents.setting_aside_damage(self.path):
                choice = choice.over(self.read())
            files.remove_leftovers(os.path.dirname(self.path))
            files.write_atomically(self.path, _document().encode(choice))


def _document() -> "Document[Choice]":
    from xpygames.store.formats.documents import Document

    return Document("choice", 1, _parse, _dump, _SIZE_LIMIT)


def _parse(data: Any) -> Choice:
    from xpygames.store.formats.documents import field, whole_number

    level, no_guess = None, None
    if (size := data["level"]) is not None:
        sides = (whole_number(size, side, SMALLEST_SIDE, LARGEST_SIDE) for side in Grid._fields)
        grid = Grid(*sides)
        level = Level(grid, whole_number(size, "mines", 0, grid.size - 1))
    if data["no_guess"] is not None:
        no_guess = field(data, "no_guess", bool)
    return Choice(level, no_guess)


def _dump(choice: Choice) -> dict[str, object]:
    level = choice.level
    size = {**level.grid._asdict(), "mines": level.mine_count} if level else None
    return {"level": size, "no_guess": choice.no_guess}
