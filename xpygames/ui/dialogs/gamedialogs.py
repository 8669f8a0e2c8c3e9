"""The dialogs for sizes, boards and replays. Their resources are in common/games."""

from __future__ import annotations

import os
from collections.abc import Callable
from functools import partial
from typing import Any

from xpygames.files import expand_home
from xpygames.play import positions
from xpygames.play.session import Session
from xpygames.rules.grid import Grid
from xpygames.rules.sweep import Level
from xpygames.sentences import sentence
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
            columns = _number(sentence("columnsField"), values[0], *self._sides)
            grid = Grid(_number(sentence("rowsField"), values[1], *self._sides), columns)
            mines = _number(sentence("minesField"), values[2], 0, self._most_mines(grid))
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
    ) -> None:
        """`attempt` runs a call to the session, and returns what went wrong."""
        self._owner, self._session, self._attempt = owner, session, attempt
        self._open_board = self._file_prompt("openBoard", session.load_board)
        self._save_board = self._file_prompt("saveBoard", self._save_board_as)
        self._save_position = self._file_prompt("savePosition", self._save_position_as)
        self._save: Callable[[], None] = lambda: None
        self._replace = Prompt(owner, "replaceBoard", (), lambda _: attempt(self._save))
        self._open_replay = self._file_prompt("openReplay", session.watch)
        self._board_path = "board.txt"

    def open_board(self) -> None:
        self._open_board.show([self._board_path])

    def save_board(self) -> None:
        self._save_board.show([self._board_path])

    def save_position(self) -> None:
        self._save_position.show([positions.unused_name()])

    def open_replay(self) -> None:
        self._open_replay.show([""])

    def _file_prompt(self, name: str, use: Callable[[str], None]) -> Prompt:
        def accept(values: list[str]) -> str | None:
            path = expand_home(values[0].strip())
            return self._attempt(lambda: use(path)) if path else sentence("noFileName")

        return Prompt(self._owner, name, ("file",), accept)

    def _save_board_as(self, path: str) -> None:
        self._board_path = path
        self._save_unless_there(path, self._session.save_board)

    def _save_position_as(self, path: str) -> None:
        self._save_unless_there(path, partial(positions.save_position, self._session))

    def _save_unless_there(self, path: str, save: Callable[[str], None]) -> None:
        self._save = partial(save, path)
        if os.path.isfile(path):
            self._replace.show([], path)
        else:
            self._save()


def _number(name: str, text: str, low: int, high: int) -> int:
    try:
        if low <= (number := parse_integer(text)) <= high:
            return number
    except ValueError:
        pass
    raise ValueError(sentence("badNumber", field=name, least=low, most=high))
