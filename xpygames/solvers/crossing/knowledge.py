"""What a player of xmines knows, kept up to date from step to step."""

from __future__ import annotations

from collections.abc import Iterable

from xpygames.rules.grid import Grid
from xpygames.solvers.budget import Budget
from xpygames.solvers.layouts import count_layouts
from xpygames.solvers.position import HIDDEN, Position
from xpygames.solvers.search import Search


class _Neighbours(dict[int, list[int]]):
    """The neighbours of each cell, worked out when first asked for."""

    def __init__(self, grid: Grid) -> None:
        self._grid = grid

    def __missing__(self, cell: int) -> list[int]:
        self[cell] = around = self._grid.neighbours(cell)
        return around


class Knowledge:
    """The numbers seen so far, and what they prove. It is never shown the mines."""

    def __init__(self, grid: Grid, mines: int) -> None:
        self.grid, self.goal, self._mines = grid, grid.size - 1, mines
        self.around = _Neighbours(grid)
        self.visited: dict[int, int] = {}
        """The number of each visited cell."""
        self.reach: set[int] = set()
        """The cells beside a visited one that are neither visited nor proven mines."""
        self.safe = {self.goal}
        """Proven, and not visited."""
        self.mined: set[int] = set()
        self.unknown = bytearray([1]) * self.goal + b"\0"
        self.unknown_around: dict[int, set[int]] = {}
        """For each number that still has unknown neighbours, those."""
        self.needs: dict[int, int] = {}
        """For each number, the mines among its unknown neighbours."""
        self.unknown_count, self.mines_left = self.goal, mines
        self.news: list[int] = []
        """The cells that were proven or visited since this list was last cleared."""
        self._changed: list[int] = []

    @property
    def density(self) -> float:
        return self.mines_left / max(1, self.unknown_count)

    def visit(self, cell: int, number: int) -> list[int]:
        """Take in a number, and what one or two numbers prove. Return the cells newly in reach."""
        self._settle([cell], is_mine=False)
        self.visited[cell] = number
        self.news.append(cell)
        self.safe.discard(cell)
        self.reach.discard(cell)
        around = self.around[cell]
        beyond = [c for c in around if c not in self.reach and c not in self.visited]
        reached = [c for c in beyond if c not in self.mined]
        self.reach.update(reached)
        if unknown := {other for other in around if self.unknown[other]}:
            self.unknown_around[cell] = unknown
            self.needs[cell] = number - len(self.mined.intersection(around))
            self._changed.append(cell)
        self._reason()
        return reached

    def position(self) -> Position:
        cells = bytearray([HIDDEN]) * self.grid.size
        for cell, number in self.visited.items():
            cells[cell] = number
        return Position(self.grid, self._mines, bytes(cells), frozenset([self.goal]))

    def count(self, budget: Budget) -> Search[None]:
        """Prove all that can be, by counting the layouts of the mines."""
        budget.spend(20 + 10 * len(self.unknown_around))
        conditions = [
            (tuple(sorted(cells)), self.needs[cell]) for cell, cells in self.unknown_around.items()
        ]
        layouts = yield from count_layouts(conditions, self.unknown_count, self.mines_left, budget)
        groups = list(layouts.group_odds())
        mines, whole = layouts.outside_odds()
        if layouts.outside and mines in (0, whole):
            linked = {cell for group, _, _ in groups for cell in group}
            rest = [c for c, is_unknown in enumerate(self.unknown) if is_unknown]
            groups.append(([cell for cell in rest if cell not in linked], mines, whole))
        for group, mines, whole in groups:
            if mines in (0, whole):
                self._settle(group, is_mine=bool(mines))
        self._reason()

    def numbers_beside(self, cells: Iterable[int]) -> set[int]:
        """The numbers that touch any of these unknown cells."""
        numbers = self.unknown_around
        return {other for cell in cells for other in self.around[cell] if other in numbers}

    def rough_chance(self, cell: int) -> float:
        """Estimate the chance of a mine in an unknown cell, by its most telling number."""
        numbers, density = self.unknown_around, self.density
        shares = [self.needs[n] / len(numbers[n]) for n in self.around[cell] if n in numbers]
        return max(shares, default=density)

    def _settle(self, cells: Iterable[int], is_mine: bool) -> None:
        numbers = self.unknown_around
        for cell in cells:
            if not self.unknown[cell]:
                continue
            self.unknown[cell] = 0
            self.news.append(cell)
            self.unknown_count -= 1
            self.mines_left -= is_mine
            (self.mined if is_mine else self.safe).add(cell)
            if is_mine:
                self.reach.discard(cell)
            for number in self.around[cell]:
                if number in numbers:
                    numbers[number].remove(cell)
                    self.needs[number] -= is_mine
                    self._changed.append(number)
                    if not numbers[number]:
                        del numbers[number]

    def _reason(self) -> None:
        numbers, needs = self.unknown_around, self.needs
        while self._changed:
            number = self._changed.pop()
            if number not in numbers:
                continue
            own = numbers[number]
            if needs[number] in (0, len(own)):
                self._settle(list(own), is_mine=bool(needs[number]))
                continue
            for other in self.numbers_beside(own):
                more, fewer = own - numbers[other], numbers[other] - own
                surplus = needs[number] - needs[other]
                if surplus == -len(fewer):
                    more, fewer, surplus = fewer, more, -surplus
                if surplus == len(more) and (more or fewer):
                    self._settle(more, is_mine=True)
                    self._settle(fewer, is_mine=False)
                    self._changed.append(number)
                    break
