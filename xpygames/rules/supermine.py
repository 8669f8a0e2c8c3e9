"""The rules of xsupermine: scenarios, attempts, and the super mine."""

from collections.abc import Iterable
from typing import NamedTuple, Self

from xpygames.rules.board import MINE, Board
from xpygames.rules.chance import Chance
from xpygames.rules.grid import Grid
from xpygames.rules.sweep import COVERED, MOVE_KINDS, WRONG_FLAG, Level, Rules, Sweep

# What the mines in the super mine's row and column show, once it has revealed them.
DEFUSED, SUPER_MINE = WRONG_FLAG + 1, WRONG_FLAG + 2

EARLY_ATTEMPTS = 4
"""After more attempts than this, the super mine is a mine like the others."""

ROUND_MOVE_KINDS = (*MOVE_KINDS, "give up")
"""Replay files store a kind as its index here."""


class Limits(NamedTuple):
    """What a scenario of one level may ask for."""

    grid: Grid
    mines: range
    seconds: range
    super_mines: range


LIMITS = {
    1: Limits(Grid(9, 9), range(9, 12), range(120, 181), range(1)),
    2: Limits(Grid(16, 16), range(35, 46), range(240, 361), range(2)),
}


class Scenario(NamedTuple):
    """The four numbers of a scenario file."""

    level: int
    mines: int
    seconds: int
    super_mines: int

    @property
    def grid(self) -> Grid:
        return LIMITS[self.level].grid

    def __str__(self) -> str:
        return (
            f"level {self.level}, {Level(self.grid, self.mines)}, {self.seconds} seconds, "
            f"{'a' if self.super_mines else 'no'} super mine"
        )


class RoundSetup(NamedTuple):
    """What a round is dealt beside its board."""

    super_mine: int | None
    seconds: int

    def start(self, board: Board) -> "Round":
        return Round(board, *self)


class Round(Sweep):
    """One game of xsupermine. Whoever keeps its time plays "give up" when `seconds` are over."""

    def __init__(self, board: Board, super_mine: int | None, seconds: int = 0) -> None:
        super().__init__(Level(board.grid, len(board.mines)), Rules("any"), board)
        self.super_mine = super_mine
        self.seconds = seconds
        self.attempts = 0
        self._defused_count = 0

    @property
    def is_started(self) -> bool:
        """Always true, since a round's time runs from the deal."""
        return True

    @property
    def setup(self) -> RoundSetup:
        return RoundSetup(self.super_mine, self.seconds)

    @property
    def scenario(self) -> Scenario:
        level = next(level for level, limits in LIMITS.items() if limits.grid == self.grid)
        return Scenario(level, self.mine_count, self.seconds, int(self.super_mine is not None))

    def restarted(self) -> Self:
        return type(self)(Board(self.grid, self._mines), *self.setup)

    def differences(self, other: Self) -> Iterable[int]:
        """A lost round shows the mines below its flags."""
        return {*super().differences(other), *self.flags, *other.flags}

    def play(self, kind: str, cell: int) -> Iterable[int]:
        return self.give_up() if kind == "give up" else super().play(kind, cell)

    @property
    def mines(self) -> frozenset[int]:
        return self._mines

    @property
    def is_super_mine_live(self) -> bool:
        """Whether flagging it would still reveal its row and column."""
        if self.super_mine is None or self.outcome:
            return False
        return self.attempts <= EARLY_ATTEMPTS and self.shown[self.super_mine] == COVERED

    def mark(self, cell: int) -> Iterable[int]:
        if self.shown[cell] == COVERED and self.flag_count >= self.mine_count:
            return ()
        if cell == self.super_mine and self.is_super_mine_live:
            return self._reveal_around(cell)
        return super().mark(cell)

    def _reveal_around(self, super_mine: int) -> Iterable[int]:
        row, column = self.grid.place_of(super_mine)
        columns = self.grid.columns
        cells = {
            *range(row * columns, (row + 1) * columns),
            *range(column, self.grid.size, columns),
        }
        for cell in cells:
            number = self._numbers[cell]
            self._defused_count += number == MINE
            self._uncover(cell, cell + 1, bytes([DEFUSED if number == MINE else number]))
            self._flood.block(cell)
        self.shown[super_mine] = SUPER_MINE
        return [*cells, *self._check_win()]

    def _open_all(self, cells: list[int]) -> Iterable[int]:
        self.attempts += 1
        return super()._open_all(cells)

    def _is_cleared(self) -> bool:
        return self._unopened_count == self.mine_count - self._defused_count


def deal_round(scenario: Scenario, chance: Chance) -> Round:
    grid = scenario.grid
    mines = chance.sample(range(grid.size), scenario.mines)
    super_mine = mines[0] if scenario.super_mines else None
    return Round(Board(grid, frozenset(mines)), super_mine, scenario.seconds)
