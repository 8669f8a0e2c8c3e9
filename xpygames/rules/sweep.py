"""The rules of minesweeper."""

from collections.abc import Iterable
from itertools import chain, compress, starmap
from operator import ne
from typing import ClassVar, NamedTuple, Self

from xpygames.rules.board import MINE, Board, Flood, deal
from xpygames.rules.chance import Chance
from xpygames.rules.grid import Grid
from xpygames.rules.outcome import Outcome
from xpygames.sentences import sentence

# What a cell shows, beside the numbers 0 to 8 and MINE.
COVERED, FLAG, QUESTION, FATAL, WRONG_FLAG = range(MINE + 1, MINE + 6)

FIRST_CLICKS = ("safe", "opening", "any")
MOVE_KINDS = ("open", "mark", "chord")
"""Replay files store a kind as its index here."""

_UNOPENED = (COVERED, FLAG, QUESTION)


class Level(NamedTuple):
    """The shape of a field and its number of mines."""

    grid: Grid
    mine_count: int

    def __str__(self) -> str:
        rows, columns = self.grid
        return sentence("level", columns=columns, rows=rows, mines=self.mine_count)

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
        ("club", 8, 8, 10),
    )
}


class Rules(NamedTuple):
    """The rules in which games of minesweeper differ."""

    first_click: str = "safe"
    flags_win: bool = False
    safe_chord: bool = False
    question_marks: bool = False
    no_guess: bool = False
    """Reasoning alone wins the board. Whoever deals it must see to that: see Sweep.lay."""
    flags_stop_flood: bool = False
    """An opening leaves flagged cells covered, as it does in the clubs' programs."""
    given_start: int | None = None
    """A safe cell that came with the board, and is marked for the player to open first."""
    grade: str = ""
    """One of GRADES if the field was dealt to it. Such a field also has `no_guess`."""
    series: str = ""
    """The field's place in a series: "daily 2026-12-29" or "ladder 7"."""

    def start(self, board: Board) -> "Sweep":
        return Sweep(Level(board.grid, len(board.mines)), self, board)


class Sweep:
    """One game. Each move returns the cells that it may have changed, and costs no more."""

    marking_kinds: ClassVar[tuple[str, ...]] = ("mark",)

    def __init__(self, level: Level, rules: Rules, source: Board | Chance) -> None:
        """With a Chance, the mines are dealt as late as `rules.first_click` needs."""
        self.grid, self.mine_count = self.level = level
        self.rules = rules
        self.shown = bytearray([COVERED]) * self.grid.size
        """All that the player sees."""
        self.board: Board | None = None
        self.outcome: Outcome | None = None
        self.fatal_cell: int | None = None
        self.lost_by_chord = False
        self.flags: set[int] = set()
        self.flags_added_by_win = 0
        self._unopened_count = self.grid.size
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
        return len(self.flags)

    @property
    def is_started(self) -> bool:
        return self._unopened_count < self.grid.size

    @property
    def given_cells(self) -> frozenset[int]:
        start = self.rules.given_start
        return frozenset(() if start is None or self.is_open(start) else [start])

    @property
    def setup(self) -> object:
        return self.rules

    def restarted(self) -> Self:
        return type(self)(self.level, self.rules, self.board or self._source)

    def differences(self, other: Self) -> Iterable[int]:
        return compress(range(self.grid.size), map(ne, self.shown, other.shown))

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
        (self.flags.add if self.shown[cell] == FLAG else self.flags.discard)(cell)
        return [cell, *self._check_win()]

    def cells_at_risk(self, kind: str, cell: int) -> list[int]:
        if kind == "chord":
            return [] if self.rules.safe_chord else self._chord_cells(cell)
        if kind != "open" or self.outcome or self.shown[cell] not in _UNOPENED:
            return []
        # The clubs' programs spare the first click too, though their replays come with a board.
        spares_first = self.rules.first_click != "any" or self.rules.flags_stop_flood
        return [] if spares_first and not (self.is_started or self.is_mine(cell)) else [cell]

    def _chord_cells(self, cell: int) -> list[int]:
        if self.outcome or not self.is_open(cell):
            return []
        around = self.grid.neighbours(cell)
        known = [each for each in around if self.shown[each] not in (COVERED, QUESTION)]
        flagged = [each for each in known if not self.is_open(each)]
        if len(flagged) != self.shown[cell] or len(known) == len(around):
            return []
        if self.rules.safe_chord and not self._mines.issuperset(flagged):
            return []
        return [each for each in around if each not in known]

    def chord(self, cell: int) -> Iterable[int]:
        if not (cells := self._chord_cells(cell)):
            return ()
        changed = self._open_all(cells)
        self.lost_by_chord = self.outcome is Outcome.LOST
        return changed

    def give_up(self) -> Iterable[int]:
        """End the game as lost, and show the mines and the wrong flags."""
        if self.outcome or self.board is None:
            return ()
        self.outcome = Outcome.LOST
        shown = self.shown
        for cell in self.flags - self._mines:
            shown[cell] = WRONG_FLAG
        for mine in self._mines:
            if shown[mine] in (COVERED, QUESTION):
                shown[mine] = MINE
        return self._mines | self.flags

    def _uncover(self, start: int, end: int, values: bytes) -> None:
        """Show `values` in a run of cells, and keep the counts in step."""
        before = self.shown[start:end]
        self._unopened_count -= sum(map(before.count, _UNOPENED))
        if FLAG in before:
            self.flags.difference_update(range(start, end))
        self.shown[start:end] = values

    def _open_all(self, cells: list[int]) -> Iterable[int]:
        shown, numbers = self.shown, self._numbers
        runs = []
        floods = not self.rules.flags_stop_flood
        cells = cells if floods else self._reach_between_flags(cells)
        for cell in cells:
            self._unopened_count -= shown[cell] in _UNOPENED
            self.flags.discard(cell)
            shown[cell] = FATAL if numbers[cell] == MINE else numbers[cell]
            for start, end in self._flood.spread(cell) if floods and not numbers[cell] else ():
                if shown[start:end] != numbers[start:end]:
                    self._uncover(start, end, numbers[start:end])
                    runs.append((start, end))
        self.fatal_cell = min(self._mines.intersection(cells), default=None)
        ending = self._check_win() if self.fatal_cell is None else self.give_up()
        return chain(cells, chain.from_iterable(starmap(range, runs)), ending)

    def _reach_between_flags(self, cells: list[int]) -> list[int]:
        """Find these cells, and all that their zeros open without passing a flag."""
        reached, seen = list(cells), set(cells)
        for cell in reached:
            for each in () if self._numbers[cell] else self.grid.neighbours(cell):
                if each not in seen and self.shown[each] in (COVERED, QUESTION):
                    seen.add(each)
                    reached.append(each)
        return reached

    def _is_cleared(self) -> bool:
        return self._unopened_count == self.mine_count

    def _check_win(self) -> Iterable[int]:
        if self.board is None:
            return ()
        shown = self.shown
        if self._is_cleared():
            self.outcome = Outcome.WON
            for mine in self._mines:
                if shown[mine] in _UNOPENED:
                    self.flags_added_by_win += shown[mine] != FLAG
                    shown[mine] = FLAG
                    self.flags.add(mine)
            return self._mines
        has_all_flags = self.rules.flags_win and 0 < self.mine_count == self.flag_count
        # A replay has its board from the start, but must not win before its game had one.
        is_dealt = has_all_flags and (self.rules.first_click == "any" or self.is_started)
        if is_dealt and self.flags == self._mines:
            self.outcome = Outcome.WON
            shown[:] = self._numbers.replace(bytes([MINE]), bytes([FLAG]))
            return range(self.grid.size)
        return ()
