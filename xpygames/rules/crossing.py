"""The rules of xmines: a man crosses a minefield from the top left to the bottom right."""

from __future__ import annotations

from collections.abc import Collection
from enum import Enum, auto

from xpygames.rules.chance import Chance
from xpygames.rules.grid import Grid
from xpygames.rules.outcome import Outcome

START = 0


class Mark(Enum):
    MINED = auto()
    SAFE = auto()


class Refusal(Enum):
    """Why a move or a mark did nothing."""

    OVER = auto()
    OWN_CELL = auto()
    TOO_FAR = auto()
    MARKED = auto()
    VISITED = auto()


def usual_mine_count(grid: Grid) -> int:
    return grid.size * 5 // 32


def spared_cells(grid: Grid) -> set[int]:
    """The start, the cells around it and the goal never hold a mine."""
    return {START, *grid.neighbours(START), grid.size - 1}


def most_mines(grid: Grid) -> int:
    return grid.size - len(spared_cells(grid))


def deal(grid: Grid, count: int, chance: Chance) -> frozenset[int]:
    """As many of `count` mines as fit."""
    free = grid.cells_except(spared_cells(grid))
    return frozenset(chance.sample(free, min(count, len(free))))


def has_path(grid: Grid, mines: frozenset[int]) -> bool:
    # Depth first, and toward the goal first: most fields are crossed after a few hundred cells.
    seen, waiting = {START, *mines}, [START]
    while waiting:
        for cell in grid.neighbours(waiting.pop()):
            if cell == grid.size - 1:
                return True
            if cell not in seen:
                seen.add(cell)
                waiting.append(cell)
    return False


class Crossing:
    """One round."""

    def __init__(self, grid: Grid, mines: frozenset[int]) -> None:
        self.grid = grid
        self.mines = mines
        self.goal = grid.size - 1
        self.is_possible = has_path(grid, mines)
        self.man = START
        self.visited = {START}
        self.marks: dict[int, Mark] = {}
        self.moves = 0
        self.hints = 0
        self.outcome: Outcome | None = None

    def mines_near(self, cell: int) -> int:
        return self.grid.count_around(cell, self.mines)

    def count_marks(self, mark: Mark) -> int:
        return sum(each is mark for each in self.marks.values())

    def is_wrong(self, cell: int) -> bool:
        return cell in self.marks and (self.marks[cell] is Mark.MINED) != (cell in self.mines)

    def move(self, cell: int) -> Refusal | None:
        if self.outcome:
            return Refusal.OVER
        if cell == self.man:
            return Refusal.OWN_CELL
        if self.marks.get(cell) is Mark.MINED:
            return Refusal.MARKED
        if cell not in self.visited and not self.grid.count_around(cell, self.visited):
            return Refusal.TOO_FAR
        self.man = cell
        self.moves += 1
        self.visited.add(cell)
        self.marks.pop(cell, None)
        if cell in self.mines:
            self.outcome = Outcome.LOST
        elif cell == self.goal:
            self.outcome = Outcome.WON
        return None

    def toggle_mark(self, cell: int, mark: Mark) -> Refusal | None:
        if self.outcome:
            return Refusal.OVER
        if cell in self.visited:
            return Refusal.VISITED
        if self.marks.pop(cell, None) is not mark:
            self.marks[cell] = mark
        return None

    def hint(self, proven: Collection[int] = ()) -> int | None:
        """Mark a safe cell next to the man, a `proven` one if it can, and return it."""
        if self.outcome:
            return None
        self.hints += 1
        around = [cell for cell in self.grid.neighbours(self.man) if cell not in self.visited]
        safe = [cell for cell in around if cell not in self.mines]
        if not safe or any(self.marks.get(cell) is Mark.SAFE for cell in around):
            return None

        def merit(cell: int) -> tuple[bool, bool, int]:
            return cell not in self.marks, cell in proven, sum(self.grid.place_of(cell))

        best = max(safe, key=merit)
        self.marks[best] = Mark.SAFE
        return best
