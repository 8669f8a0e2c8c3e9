"""The rules of minesweeper."""

from collections.abc import Iterable
from itertools import chain, starmap
from typing import NamedTuple

from xpygames.rules.board import MINE, Board, Flood, deal
from xpygames.rules.chance import Chance
from xpygames.rules.grid import Grid
from xpygames.rules.outcome import Outcome

# What a cell shows, beside the numbers 0 to 8 and MINE.
COVERED, FLAG, QUESTION, FATAL, WRONG_FLAG = range(MINE + 1, MINE + 6)

FIRST_CLICKS = ("safe", "opening", "any")
MOVE_KINDS = ("open", "mark", "chord")
"""Replay files store a kind as its index here."""

_UNOPENED = (COVERED, FLAG, QUESTION)


class Level(NamedTuple):
    grid: Grid
    mine_count: int

    def __str__(self) -> str:
        mines = "mine" if self.mine_count == 1 else "mines"
        return f"{self.grid.columns}x{self.grid.rows}, {self.mine_count} {mines}"

    def opening_at(self, cell: int) -> list[int]:
        """The cell and its neighbours, or the cell alone if the mines leave no room for those."""
        around = [cell, *self.grid.neighbours(cell)]
        return around if self.mine_count <= self.grid.size - len(around) else [cell]


LEVELS = {
    name: Level(Grid(rows, columns), mines)
    for name, columns, rows, mines in (
        ("beginner", 9, 9, 10),
        ("intermediate", 16, 16, 40),
        ("expert", 30, 16, 99),
        ("xl", 30, 20, 90),
        ("l", 20, 20, 60),
        ("m", 15, 15, 33),
        ("s", 10, 10, 15),
    )
}


class Rules(NamedTuple):
    first_click: str = "safe"
    flags_win: bool = False
    safe_chord: bool = False
    question_marks: bool = False
    no_guess: bool = False
    """Reasoning alone wins the board. Whoever deals it must see to that: see Sweep.lay."""


class Sweep:
    """One game. Each move returns the cells that it may have changed."""

    def __init__(self, level: Level, rules: Rules, source: Board | Chance) -> None:
        """With a Chance, the mines are dealt as late as `rules.first_click` needs."""
        self.grid, self.mine_count = self.level = level
        self.rules = rules
        self.shown = bytearray([COVERED]) * self.grid.size
        """All that the player sees."""
        self.board: Board | None = None
        self.outcome: Outcome | None = None
        self.lost_by_chord = False
        self._source = source
        if isinstance(source, Board) or rules.first_click == "any":
            self._lay_mines([])

    def lay(self, board: Board) -> None:
        """Play on this board, in place of the deal that the first open cell would bring."""
        self._source = board
        self._lay_mines([])

    def _lay_mines(self, spared: list[int]) -> None:
        source = self._source
        self.board = source if isinstance(source, Board) else deal(*self.level, source, spared)
        self._mines = self.board.mines
        self._numbers = self.board.numbers()
        self._flood = Flood(self.grid, self._numbers)

    @property
    def flag_count(self) -> int:
        return self.shown.count(FLAG) + self.shown.count(WRONG_FLAG)

    @property
    def is_started(self) -> bool:
        return self.outcome is not None or self._unopened_count() < self.grid.size

    def is_mine(self, cell: int) -> bool:
        return self.board is not None and cell in self._mines

    def is_open(self, cell: int) -> bool:
        return self.shown[cell] < MINE

    def play(self, kind: str, cell: int) -> Iterable[int]:
        """`kind` is one of MOVE_KINDS."""
        return {"open": self.open, "mark": self.mark, "chord": self.chord}[kind](cell)

    def open(self, cell: int) -> Iterable[int]:
        """Open a cell, flagged or not: whether a flag protects it is up to the caller."""
        if self.outcome or self.shown[cell] not in _UNOPENED:
            return ()
        if self.board is None:
            wants_opening = self.rules.first_click == "opening"
            self._lay_mines(self.level.opening_at(cell) if wants_opening else [cell])
        return self._open_all([cell])

    def mark(self, cell: int) -> Iterable[int]:
        after_flag = QUESTION if self.rules.question_marks else COVERED
        following = {COVERED: FLAG, FLAG: after_flag, QUESTION: COVERED}
        if self.outcome or self.shown[cell] not in following:
            return ()
        self.shown[cell] = following[self.shown[cell]]
        return [cell, *self._check_win()]

    def chord(self, cell: int) -> Iterable[int]:
        if self.outcome or not self.is_open(cell):
            return ()
        around = self.grid.neighbours(cell)
        known = [each for each in around if self.shown[each] not in (COVERED, QUESTION)]
        flagged = [each for each in known if not self.is_open(each)]
        if len(flagged) != self.shown[cell]:
            return ()
        if self.rules.safe_chord and not self._mines.issuperset(flagged):
            return ()
        changed = self._open_all([each for each in around if each not in known])
        self.lost_by_chord = self.outcome is Outcome.LOST
        return changed

    def give_up(self) -> Iterable[int]:
        """End the game as lost, and show the mines and the wrong flags."""
        if self.outcome or self.board is None:
            return ()
        self.outcome = Outcome.LOST
        shown = self.shown
        changed = list(self._mines)
        cell = -1
        while (cell := shown.find(FLAG, cell + 1)) >= 0:
            if cell not in self._mines:
                shown[cell] = WRONG_FLAG
                changed.append(cell)
        for mine in self._mines:
            if shown[mine] in (COVERED, QUESTION):
                shown[mine] = MINE
        return changed

    def _open_all(self, cells: list[int]) -> Iterable[int]:
        shown, numbers = self.shown, self._numbers
        runs = []
        for cell in cells:
            shown[cell] = FATAL if numbers[cell] == MINE else numbers[cell]
            for start, end in self._flood.spread(cell):
                if shown[start:end] != numbers[start:end]:
                    shown[start:end] = numbers[start:end]
                    runs.append((start, end))
        ending = self._check_win() if self._mines.isdisjoint(cells) else self.give_up()
        return chain(cells, chain.from_iterable(starmap(range, runs)), ending)

    def _unopened_count(self) -> int:
        return sum(map(self.shown.count, _UNOPENED))

    def _is_cleared(self) -> bool:
        return self._unopened_count() == self.mine_count

    def _check_win(self) -> Iterable[int]:
        if self.board is None:
            return ()
        shown = self.shown
        if self._is_cleared():
            self.outcome = Outcome.WON
            for mine in self._mines:
                if shown[mine] in _UNOPENED:
                    shown[mine] = FLAG
            return self._mines
        has_all_flags = self.rules.flags_win and 0 < self.mine_count == self.flag_count
        # A replay has its board from the start, but must not win before its game had one.
        is_dealt = has_all_flags and (self.rules.first_click == "any" or self.is_started)
        if is_dealt and all(shown[mine] == FLAG for mine in self._mines):
            self.outcome = Outcome.WON
            shown[:] = self._numbers.replace(bytes([MINE]), bytes([FLAG]))
            return range(self.grid.size)
        return ()
