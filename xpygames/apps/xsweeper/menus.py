"""The menus of xsweeper, and the dialogs behind them."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING

from xpygames.files import expand_home
from xpygames.rules.grid import SMALLEST_SIDE, Grid
from xpygames.rules.sweep import LEVELS, Level
from xpygames.store.files import StoreError
from xpygames.store.records import records_table
from xpygames.ui.dialogs import Notice, Prompt, add_menu
from xpygames.ui.fieldprogram import LARGEST_X_SIDE
from xpygames.xaw.menubutton import MenuButton
from xpygames.xt.converters import parse_integer

if TYPE_CHECKING:
    from xpygames.apps.xsweeper.program import XSweeper


class Menus:
    def __init__(self, program: XSweeper, buttons: Mapping[str, MenuButton]) -> None:
        self._program = program
        shell = program.shell
        self._custom = Prompt(shell, "customSize", ("columns", "rows", "mines"), self._start_custom)
        self._open_board = self._file_prompt("openBoard", lambda p: program.session.load_board(p))
        self._save_board = self._file_prompt("saveBoard", self._save_unless_there)
        self._replace = Prompt(shell, "replaceBoard", (), lambda _: self._attempt(self._save))
        self._open_replay = self._file_prompt("openReplay", lambda p: program.session.watch(p))
        self._records = Notice(shell, "bestTimes")
        self._board_path = "board.txt"

        def entry(start: Callable[[], object]) -> Callable[[], None]:
            return lambda: program.complain(self._attempt(start))

        levels = [(name, partial(program.new_game, level)) for name, level in LEVELS.items()]
        game_entries = {
            **dict(levels[:3]),
            "line1": None,
            **dict(levels[3:]),
            "line2": None,
            "custom": self.ask_for_size,
            "noguess": program.switch_no_guess,
            "resume": entry(lambda: program.session.resume()),
            "line3": None,
            "quit": program.app.loop.stop,
        }
        board_entries = {
            "open": lambda: self._open_board.show([self._board_path]),
            "save": lambda: self._save_board.show([self._board_path]),
            "again": entry(lambda: program.session.play_again()),
        }
        record_entries = {
            "show": entry(lambda: self._records.show(records_table(gap="\t"))),
            "best": entry(lambda: program.session.watch("best")),
            "last": entry(lambda: program.session.watch("last")),
            "other": lambda: self._open_replay.show([""]),
        }
        add_menu(buttons["game"], game_entries)
        add_menu(buttons["boards"], board_entries)
        add_menu(buttons["records"], record_entries)
        help_entries = {
            "hint": program.give_hint,
            "odds": program.switch_odds,
            "keys": lambda: program.info.show(),
        }
        add_menu(buttons["help"], help_entries)

    def _attempt(self, step: Callable[[], object]) -> str | None:
        """Returns what went wrong, if anything."""
        try:
            step()
        except StoreError as problem:
            return str(problem)
        self._program.follow_session()
        return None

    def _file_prompt(self, name: str, use: Callable[[str], None]) -> Prompt:
        def accept(values: list[str]) -> str | None:
            path = expand_home(values[0].strip())
            return self._attempt(lambda: use(path)) if path else "Type the name of a file."

        return Prompt(self._program.shell, name, ("file",), accept)

    def _save_unless_there(self, path: str) -> None:
        self._board_path = path
        if os.path.isfile(path):
            self._replace.show([], path)
        else:
            self._save()

    def _save(self) -> None:
        self._program.session.save_board(self._board_path)

    def ask_for_size(self) -> None:
        (rows, columns), mines = self._program.session.game.level
        self._custom.show([str(columns), str(rows), str(mines)])

    def _start_custom(self, values: list[str]) -> str | None:
        try:
            columns = _number("Columns", values[0], SMALLEST_SIDE, LARGEST_X_SIDE)
            rows = _number("Rows", values[1], SMALLEST_SIDE, LARGEST_X_SIDE)
            level = Level(Grid(rows, columns), _number("Mines", values[2], 0, rows * columns - 1))
        except ValueError as problem:
            return str(problem)
        if reason := self._program.misfit(level.grid):
            return reason
        self._program.new_game(level)
        return None


def _number(name: str, text: str, low: int, high: int) -> int:
    try:
        if low <= (number := parse_integer(text)) <= high:
            return number
    except ValueError:
        pass
    raise ValueError(f"{name} must be a number from {low} to {high}.")
