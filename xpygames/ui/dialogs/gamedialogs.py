"""The dialogs for sizes, boards and replays. Their resources are in common/games."""

from __future__ import annotations

import os
import re
from collections.abc import Callable
from functools import partial
from typing import Any

from xpygames.play import positions
from xpygames.play.session import Session
from xpygames.play.stored import HISTORY_PREFIX
from xpygames.rules.grid import Grid
from xpygames.rules.sweep import Level
from xpygames.sentences import sentence
from xpygames.ui.dialogs.filechooser import FileChooser, ReplaceQuestion, SaveChooser
from xpygames.ui.dialogs.prompts import Prompt
from xpygames.ui.fieldprogram import LARGEST_X_SIDE
from xpygames.xt.converters import parse_integer
from xpygames.xt.shell import Shell


class SizePrompt(Prompt):
    """Asks for the columns, rows and mines of a new game."""

    def __init__(
        self,
        owner: Shell,
        smallest_side: int,
        most_mines: Callable[[Grid], int],
        misfit: Callable[[Grid], str],
        start: Callable[[Level], None],
    ) -> None:
        super().__init__(owner, "customSize", ("columns", "rows", "mines"), self._check)
        self._sides = (smallest_side, LARGEST_X_SIDE)
        self._most_mines, self._misfit, self._start = most_mines, misfit, start

    def ask(self, present: Level) -> None:
        (rows, columns), mines = present
        self.show([str(columns), str(rows), str(mines)])

    def _check(self, values: list[str]) -> str | None:
        try:
            columns = number_in(sentence("columnsField"), values[0], *self._sides)
            grid = Grid(number_in(sentence("rowsField"), values[1], *self._sides), columns)
            mines = number_in(sentence("minesField"), values[2], 0, self._most_mines(grid))
        except ValueError as problem:
            return str(problem)
        if reason := self._misfit(grid):
            return reason
        self._start(Level(grid, mines))
        return None


class FileDialogs:
    """Those that open and save a board, save a position, and open a replay."""

    def __init__(
        self,
        owner: Shell,
        session: Session[Any],
        attempt: Callable[[Callable[[], object]], str | None],
        show: Callable[..., None],
    ) -> None:
        """`attempt` runs a call and returns what went wrong. `show` takes a `remark` to show."""

        def attempting(use: Callable[[str], None]) -> Callable[[str], str | None]:
            return lambda path: attempt(lambda: use(path))

        def saver(name: str, save: Callable[[str], None]) -> SaveChooser:
            return SaveChooser(owner, name, attempting(save), question, lambda s: show(remark=s))

        self._session, self._board_name = session, ""
        question = ReplaceQuestion(owner, "replaceBoard")
        self._open_board = FileChooser(owner, "openBoard", attempting(session.load_board))
        self._save_board = saver("saveBoard", self._save_board_as)
        self._save_position = saver("savePosition", partial(positions.save_position, session))
        self._open_replay = FileChooser(owner, "openReplay", attempting(session.watch), _is_stored)

    def open_board(self) -> None:
        self._open_board.ask(self._board_name)

    def save_board(self) -> None:
        self._save_board.ask(self._board_name or "board.txt")

    def save_position(self) -> None:
        self._save_position.ask(positions.unused_name(FileChooser.last_folder))

    def open_replay(self) -> None:
        self._open_replay.ask()

    def _save_board_as(self, path: str) -> None:
        self._session.save_board(path)
        self._board_name = os.path.basename(path)


def _is_stored(name: str) -> bool:
    """Tell whether a name means a replay in the history, and not a file."""
    return bool(re.fullmatch(f"last|best|{HISTORY_PREFIX}[0-9]+", name))


def number_in(name: str, text: str, low: int, high: int) -> int:
    try:
        if low <= (number := parse_integer(text)) <= high:
            return number
    except ValueError:
        pass
    raise ValueError(sentence("badNumber", field=name, least=low, most=high))
