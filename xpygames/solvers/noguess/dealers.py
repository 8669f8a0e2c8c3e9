"""Deal at random, play by reasoning, and move a mine wherever that gets stuck."""

from __future__ import annotations

from collections.abc import Iterable
from math import isqrt

from xpygames.rules.board import Board
from xpygames.rules.chance import Chance
from xpygames.rules.crossing import START, most_mines, spared_cells
from xpygames.rules.grid import Grid
from xpygames.rules.sweep import Level
from xpygames.solvers.noguess.draft import OPEN, Draft
from xpygames.solvers.noguess.reasoner import Reasoner
from xpygames.solvers.search import Search

# A unit of work takes under a microsecond.
_SLICE = 3000
_MOVE_WORK = 30
_CREDIT = 2_500_000
"""The most work that may be done without getting further."""
_CREDIT_PER_CELL = 100

_MOST_IDLE_MOVES = 40
"""Moves that prove nothing before proofs are taken back."""
_LARGEST_POCKET = 12
_SETBACKS_BEFORE_CLEARING = 12
_MOST_EXTRA_DRAWS = 24


class NoFairDealError(Exception):
    """The dealer ran out of work before it had a field that reasoning wins."""

    def __init__(self, level: Level, grade: str = "") -> None:
        kind = f"{grade} field" if grade else "field"
        super().__init__(f"no {kind} of {level} was found that needs no guess")


def deal_sweep(level: Level, first_cell: int, chance: Chance) -> Search[Board]:
    """A board that reasoning wins from that click, which is a 0 if the mines leave room."""
    opened = level.opening_at(first_cell)
    return Board(level.grid, (yield from _Dealer(level, chance).deal(opened, opened)))


def deal_crossing(grid: Grid, count: int, chance: Chance) -> Search[frozenset[int]]:
    """Place as many of `count` mines as fit, so that reasoning finds a way to the goal."""
    opened = [START, *grid.neighbours(START)]
    level = Level(grid, min(count, most_mines(grid)))
    return (yield from _CrossingDealer(level, chance).deal(opened, spared_cells(grid)))


class _Dealer:
    """Deals one minesweeper field, in which every safe cell can be proven."""

    uses_total = True

    def __init__(self, level: Level, chance: Chance) -> None:
        self.level = level
        self.chance = chance
        self.draft = Draft(level.grid)
        self.reasoner = Reasoner(self.draft, self.uses_total)
        self._setbacks = 0
        self._credit = _CREDIT
        self._fewest_unknown = level.grid.size

    def is_won(self) -> bool:
        return self.draft.mines_left in (0, len(self.draft.unknown))

    def deal(self, opened: list[int], spared: Iterable[int]) -> Search[frozenset[int]]:
        draft = self.draft
        yield from draft.scatter(self.level.mine_count, spared, self.chance)
        for cell in opened:
            draft.reveal(draft.spot_of(cell))
        idle_moves = 0
        while not self.is_won():
            unknown = len(draft.unknown)
            if work := self.reasoner.advance(_SLICE):
                idle_moves = idle_moves if len(draft.unknown) == unknown else 0
                self._spend(work)
            elif self.reasoner.stuck and idle_moves < _MOST_IDLE_MOVES + len(self.reasoner.stuck):
                idle_moves += self._move_a_mine()
            else:
                idle_moves = 0
                yield from self._retreat()
            yield
        return (yield from draft.gather())

    def _spend(self, work: int) -> None:
        """Count work against the credit, which each newly proven cell tops up."""
        progress = max(self._fewest_unknown - len(self.draft.unknown), 0)
        self._fewest_unknown -= progress
        self._credit = min(self._credit + progress * _CREDIT_PER_CELL - work, _CREDIT)
        if self._credit < 0:
            raise NoFairDealError(self.level)

    def _move_a_mine(self) -> bool:
        """Draw a cell at a stuck number anew. False if that number has been settled meanwhile."""
        draft, chance = self.draft, self.chance
        number = self._draw_number()
        if draft.states[number] != OPEN or not draft.masks[number]:
            self.reasoner.stuck.discard(number)
            self._spend(2)
            return False
        around = draft.unknown_around(number)
        self._exchange(around[chance.below(len(around))], self._draw_partner())
        return True

    def _draw_number(self) -> int:
        return self.reasoner.stuck.draw(self.chance)

    def _draw_partner(self) -> int:
        """The unknown cell whose content comes to the stuck number."""
        draft, chance = self.draft, self.chance
        partner = draft.unknown.draw(chance)
        if self._setbacks > _SETBACKS_BEFORE_CLEARING:
            wants_mine = False
        elif self._are_mines_piling_up():
            wants_mine = True
        else:
            return partner
        for _ in range(self._extra_draws + 1):
            if draft.is_mine[partner] == wants_mine:
                break
            partner = draft.unknown.draw(chance)
        return partner

    @property
    def _extra_draws(self) -> int:
        """How often to draw again for a cell that suits better.

        It grows once an even spread has kept failing: a dense field must have its mines packed.
        """
        return min(max(self._setbacks - _SETBACKS_BEFORE_CLEARING, 0) // 4, _MOST_EXTRA_DRAWS)

    def _are_mines_piling_up(self) -> bool:
        """Sparse places are easier to prove, so mines drift to where the play ends."""
        grid, count = self.level
        usual = len(self.draft.unknown) * count // grid.size
        return self.draft.mines_left > usual + isqrt(usual) // 2

    def _exchange(self, spot: int, partner: int) -> None:
        draft = self.draft
        self._spend(_MOVE_WORK + self._extra_draws)
        # Only the total can tell what is walled in, and only if it is all alike: so it fills up.
        frees_partner = draft.is_mine[partner] and not draft.is_mine[spot]
        if not (frees_partner and draft.is_walled_in(partner, _LARGEST_POCKET)):
            draft.exchange(spot, partner)

    def _retreat(self) -> Search[None]:
        """Take back the last proofs, mostly few and now and then many, and shuffle their cells."""
        self._setbacks += 1
        self._spend(_MOVE_WORK)
        depth = 8 * (self._setbacks & -self._setbacks)  # 8, 16, 8, 32, 8, 16, 8, 64, ...
        covered: list[int] = []
        while len(covered) < depth and (spots := self.draft.take_back()):
            covered += spots
            yield
        for spot in covered:
            self._exchange(spot, self.draft.unknown.draw(self.chance))
            yield


class _CrossingDealer(_Dealer):
    """Deals one field of xmines, in which only a way to the goal has to be proven."""

    uses_total = False  # it proves cells that the man cannot reach

    def is_won(self) -> bool:
        draft = self.draft
        goal = draft.spot_of(draft.grid.size - 1)
        return any(draft.states[goal + step] == OPEN for step in draft.steps)

    def _draw_number(self) -> int:
        """Choose, of several stuck numbers, the one nearest to the goal."""
        numbers = [self.reasoner.stuck.draw(self.chance) for _ in range(self._extra_draws + 1)]
        return max(numbers, key=lambda spot: sum(divmod(spot, self.draft.width)))
