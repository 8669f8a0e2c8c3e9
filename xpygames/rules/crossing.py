"""The rules of xmines: a man crosses a minefield from the top left to the bottom right."""

from collections.abc import Collection, Iterable
from enum import Enum, auto
from functools import cached_property
from operator import countOf
from typing import ClassVar, NamedTuple, Self

from xpygames.rules.board import Board
from xpygames.rules.chance import Chance
from xpygames.rules.grid import Grid
from xpygames.rules.outcome import Outcome
from xpygames.rules.sweep import Level
from xpygames.sentences import sentence

START = 0
SMALLEST_SIDE = 3

CROSSING_MOVE_KINDS = ("step", "mined", "safe", "hint", "walk")
"""Replay files store a kind as its index here."""


class Mark(Enum):
    """What the player, or a hint, says of a cell that is not visited."""

    MINED = auto()
    SAFE = auto()


class Refusal(Enum):
    """Why a move did nothing."""

    OVER = auto()
    OWN_CELL = auto()
    TOO_FAR = auto()
    MARKED = auto()
    VISITED = auto()
    EDGE = auto()
    NO_HINT = auto()
    NO_WALK = auto()


class CrossingRules(NamedTuple):
    """The rules in which crossings differ."""

    no_guess: bool = False
    """Reasoning alone finds a way across. Whoever deals the field must see to that."""
    grade: str = ""
    """One of GRADES if the field was dealt to it. Such a field also has `no_guess`."""
    series: str = ""
    """The field's place in a series: "daily 2026-12-29" or "ladder 7"."""
    is_rated: bool = False
    """The round is measured against the par of a player who cannot see the mines."""

    def start(self, board: Board) -> "Crossing":
        return Crossing(*board, self)


_CELLS_TO_DEAL, _FEWEST_DEALS = 40_000, 3
"""How long to look for a field worth crossing. The window waits meanwhile."""
_PLAIN_RULES = CrossingRules()
_MARKS = {"mined": Mark.MINED, "safe": Mark.SAFE}


def spared_cells(grid: Grid) -> set[int]:
    """The start, the cells around it and the goal never hold a mine."""
    return {START, *grid.neighbours(START), grid.size - 1}


def most_mines(grid: Grid) -> int:
    return grid.size - len(spared_cells(grid))


def deal(grid: Grid, count: int, chance: Chance) -> frozenset[int]:
    """Place as many of `count` mines as fit."""
    free = grid.cells_except(spared_cells(grid))
    return frozenset(chance.sample(free, min(count, len(free))))


def fault_of(board: Board) -> str:
    """Why no crossing can have this board, or nothing."""
    if min(board.grid) < SMALLEST_SIDE:
        return sentence("tooSmallToCross", least=SMALLEST_SIDE)
    for mine in sorted(board.mines & spared_cells(board.grid)):
        row, column = board.grid.place_of(mine)
        return sentence("mineAtEnds", row=row + 1, column=column + 1)
    return ""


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


def is_walkover(board: Board) -> bool:
    """Say whether one walk from the start crosses the field."""
    grid, mines = board
    seen, waiting = {START}, [START]
    while waiting:
        around = grid.neighbours(waiting.pop())
        if mines.isdisjoint(around):
            if grid.size - 1 in around:
                return True
            waiting += (cell for cell in around if cell not in seen)
            seen.update(around)
    return False


def deal_worth_crossing(grid: Grid, count: int, chance: Chance) -> frozenset[int]:
    """Deal until there is a way across that one walk does not find, or else the best there was."""
    passable = None
    for _ in range(max(_FEWEST_DEALS, _CELLS_TO_DEAL // grid.size)):
        mines = deal(grid, count, chance)
        if has_path(grid, mines):
            if not (mines and is_walkover(Board(grid, mines))):
                return mines
            passable = mines
    return passable or mines


class Crossing:
    """One round of xmines."""

    marking_kinds: ClassVar[tuple[str, ...]] = (*_MARKS, "hint")

    def __init__(
        self, grid: Grid, mines: frozenset[int], rules: CrossingRules = _PLAIN_RULES
    ) -> None:
        self.grid, self.mines = self.board = Board(grid, mines)
        self.level = Level(grid, len(mines))
        self.setup = rules
        self.goal = grid.size - 1
        self.man = START
        self.visited: set[int] = set()
        self.marks: dict[int, Mark] = {}
        self.moves = 0
        self.hints = 0
        self._hinted: set[int] = set()
        self.outcome: Outcome | None = None
        self.fatal_cell: int | None = None
        self._beside_zeros: set[int] = set()
        """Not visited, and proven safe by a visited 0."""
        self._visit(START)

    @cached_property
    def is_possible(self) -> bool:
        return has_path(self.grid, self.mines)

    @cached_property
    def route(self) -> frozenset[int]:
        """The cells of a shortest way across, without the start."""
        came_from, queue = {START: START}, [START]
        for cell in queue:
            for other in self.grid.neighbours(cell):
                if other not in came_from and other not in self.mines:
                    came_from[other] = cell
                    queue.append(other)
        cells = [self.goal] if self.goal in came_from else []
        while cells and came_from[cells[-1]] != START:
            cells.append(came_from[cells[-1]])
        return frozenset(cells)

    @property
    def is_started(self) -> bool:
        return self.moves > 0

    def restarted(self) -> Self:
        return type(self)(*self.board, self.setup)

    def differences(self, other: Self) -> Iterable[int]:
        visited = self.visited | other.visited
        if self.mines == other.mines:
            visited -= self.visited & other.visited
        marked = (cell for cell, _ in self.marks.items() ^ other.marks.items())
        return {self.man, other.man, *visited, *marked, *self._ending(), *other._ending()}

    def _ending(self) -> list[int]:
        """The cells that show something else once the round is over."""
        route = self.route if self.outcome is Outcome.WON else ()
        return [*self.mines, *self.marks, *route] if self.outcome else []

    def mines_near(self, cell: int) -> int:
        return self.grid.count_around(cell, self.mines)

    def count_marks(self, mark: Mark) -> int:
        return countOf(self.marks.values(), mark)

    def is_wrong(self, cell: int) -> bool:
        return cell in self.marks and (self.marks[cell] is Mark.MINED) != (cell in self.mines)

    def refusal(self, kind: str, cell: int) -> Refusal | None:
        """Why this move would do nothing."""
        if self.outcome:
            return Refusal.OVER
        if kind in _MARKS:
            return Refusal.VISITED if cell in self.visited else None
        if kind == "walk":
            return None if any(map(self._may_enter, self._beside_zeros)) else Refusal.NO_WALK
        if kind == "hint":
            return None
        if cell == self.man:
            return Refusal.OWN_CELL
        if not self._may_enter(cell):
            return Refusal.MARKED
        is_in_reach = cell in self.visited or self.grid.count_around(cell, self.visited)
        return None if is_in_reach else Refusal.TOO_FAR

    @property
    def given_cells(self) -> frozenset[int]:
        return frozenset(self._hinted - self.visited - self.mines)  # a file may claim any hint

    def cells_at_risk(self, kind: str, cell: int) -> list[int]:
        """A walk has none: it only enters cells next to a 0."""
        is_new_step = kind == "step" and cell not in self.visited
        return [cell] if is_new_step and not self.refusal(kind, cell) else []

    def play(self, kind: str, cell: int) -> Iterable[int]:
        """`kind` is one of CROSSING_MOVE_KINDS. A hint on a visited cell is only counted."""
        if self.refusal(kind, cell):
            return ()
        before = self.man
        if kind == "walk":
            return [before, *self._walk(), *self._ending()]
        if kind == "step":
            self._step(cell)
            return [before, cell, *self._ending()]
        if kind == "hint":
            self.hints += 1
            if cell in self.visited:
                return ()
            self.marks[cell] = Mark.SAFE
            self._hinted.add(cell)
        elif self.marks.pop(cell, None) is not _MARKS[kind]:
            self.marks[cell] = _MARKS[kind]
        return [cell]

    def hint(self, proven: Collection[int] = ()) -> int | None:
        """Mark the cell of choose_hint(), and return it."""
        cell = self.choose_hint(proven)
        self.play("hint", self.man if cell is None else cell)
        return cell

    def choose_hint(self, proven: Collection[int] = ()) -> int | None:
        """A safe cell next to the man, a `proven` one if it can."""
        around = [cell for cell in self.grid.neighbours(self.man) if cell not in self.visited]
        safe = [cell for cell in around if cell not in self.mines]
        if self.outcome or not safe or any(self.marks.get(cell) is Mark.SAFE for cell in around):
            return None

        def merit(cell: int) -> tuple[bool, bool, int]:
            return cell not in self.marks, cell in proven, self._progress(cell)

        return max(safe, key=merit)

    def _progress(self, cell: int) -> int:
        return sum(self.grid.place_of(cell))

    def _may_enter(self, cell: int) -> bool:
        return self.marks.get(cell) is not Mark.MINED

    def _visit(self, cell: int) -> list[int]:
        """Returns the cells that it newly proves safe."""
        self.visited.add(cell)
        self._beside_zeros.discard(cell)
        around = self.grid.neighbours(cell)
        if not self.mines.isdisjoint(around):
            return []
        proven = [c for c in around if c not in self.visited and c not in self._beside_zeros]
        self._beside_zeros.update(proven)
        return proven

    def _step(self, cell: int) -> list[int]:
        self.man = cell
        self.moves += 1
        self.marks.pop(cell, None)
        if cell in self.mines:
            self.outcome, self.fatal_cell = Outcome.LOST, cell
        elif cell == self.goal:
            self.outcome = Outcome.WON
        return self._visit(cell)

    def _walk(self) -> list[int]:
        """First the zeros, then the numbers, to end nearest the goal. Replays rely on the order."""
        proven, numbers = sorted(self._beside_zeros), []
        for cell in proven:
            if not self._may_enter(cell):
                continue
            if cell == self.goal or self.mines_near(cell):
                numbers.append(cell)
            else:
                proven += self._step(cell)
        for cell in sorted(numbers, key=lambda cell: (self._progress(cell), cell)):
            self._step(cell)
        return proven
