"""Deal at random, move mines from where reasoning gets stuck, and keep a field of the grade."""

from __future__ import annotations

from collections.abc import Iterable

from xpygames.rules.board import Board
from xpygames.rules.chance import Chance
from xpygames.rules.crossing import START, most_mines, spared_cells
from xpygames.rules.grades import GRADES
from xpygames.rules.grid import Grid
from xpygames.rules.sweep import Level
from xpygames.solvers.grades.bits import BitField, places_in
from xpygames.solvers.grades.trial import SINGLES, Trial
from xpygames.solvers.noguess import NoFairDealError
from xpygames.solvers.search import Search

_MOST_CELLS = 10_000
_MOST_CELLS_FOR_TWO_HALTS = 81
_MOST_WORK = 3_000_000
_CELLS_THAT_DOUBLE_WORK = 2000
_MOST_IDLE_MOVES = 30
"""Moves in a row that get no further, before the field is dealt anew."""


def deal_graded_sweep(level: Level, first_cell: int, grade: str, chance: Chance) -> Search[Board]:
    """Deal a board of this grade for that click, which is a 0 if the mines leave room."""
    dealer = _Dealer(level, grade, chance, level.opening_at(first_cell))
    return Board(level.grid, (yield from dealer.deal(first_cell, [])))


def deal_graded_crossing(
    grid: Grid, count: int, grade: str, chance: Chance
) -> Search[frozenset[int]]:
    """Place as many of `count` mines as fit, so that the way to the goal has this grade."""
    level = Level(grid, min(count, most_mines(grid)))
    dealer = _Dealer(level, grade, chance, spared_cells(grid))
    return (yield from dealer.deal(START, [grid.size - 1]))


class _Dealer:
    """Deals one field."""

    def __init__(self, level: Level, grade: str, chance: Chance, spared: Iterable[int]) -> None:
        if level.grid.size > _MOST_CELLS:
            raise NoFairDealError(level, grade)
        self._level, self._grade, self._chance = level, grade, chance
        self._kind = GRADES.index(grade)
        self._field = BitField(level.grid)
        self._free = level.grid.cells_except(spared)
        self._work = 0

    def deal(self, first_cell: int, goals: list[int]) -> Search[frozenset[int]]:
        field, count = self._field, self._level.mine_count
        ends = field.bits_of([first_cell]), field.bits_of(goals)
        while True:
            self._spend(10 + count // 2)
            best = Trial(field, field.bits_of(self._chance.sample(self._free, count)), *ends)
            is_trivial = yield from self._play(best)
            idle_moves = 0
            while not best.is_won and idle_moves < _MOST_IDLE_MOVES:
                trial = Trial(field, self._with_a_mine_moved(best), *ends)
                is_trivial = yield from self._play(trial)
                gain = trial.opened.bit_count() - best.opened.bit_count()
                idle_moves = 0 if gain > 0 else idle_moves + 1
                if gain >= 0 or trial.is_won:
                    best = trial
            if best.is_won and not is_trivial and self._has_grade(best):
                return field.cells_of(best.mines)

    def _play(self, trial: Trial) -> Search[bool]:
        """Play as far as the grade's proofs lead. Return whether the zeros alone won."""
        trial.open_zeros()
        is_trivial = trial.is_won
        trial.use_single_numbers()
        yield
        while not trial.is_won and trial.end_halt(self._kind):
            trial.use_single_numbers()
            yield
        self._spend(10 + trial.work)
        return is_trivial

    def _has_grade(self, trial: Trial) -> bool:
        fewest_halts = 2 if self._level.grid.size <= _MOST_CELLS_FOR_TWO_HALTS else 3
        has_halts = self._kind == SINGLES or trial.halts >= fewest_halts
        return trial.hardest == self._kind and has_halts

    def _with_a_mine_moved(self, stuck: Trial) -> int:
        """Move a mine from the edge of what is open to any free cell, if that cell has none."""
        field, chance = self._field, self._chance
        edge = stuck.mines & field.around(stuck.opened) & field.around(stuck.unknown)
        places = list(places_in(edge))
        self._spend(len(places) // 4)
        target = field.bits_of([self._free[chance.below(len(self._free))]])
        if not places or target & stuck.mines:
            return stuck.mines
        return stuck.mines ^ 1 << places[chance.below(len(places))] | target

    def _spend(self, work: int) -> None:
        self._work += work + work * self._level.grid.size // _CELLS_THAT_DOUBLE_WORK
        if self._work > _MOST_WORK:
            raise NoFairDealError(self._level, self._grade)
