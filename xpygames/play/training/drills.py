"""Small positions whose easiest safe move needs one kind of proof: fresh, or cut from a game."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from itertools import product
from typing import NamedTuple

from xpygames.rules.board import Board, deal
from xpygames.rules.chance import Chance
from xpygames.rules.grid import Grid
from xpygames.solvers.explaining.kinds import PROOF_KINDS, Knowledge
from xpygames.solvers.explaining.patterns import name_of
from xpygames.solvers.explaining.proofs import Prover
from xpygames.solvers.explaining.reasons import Reason, find_reason
from xpygames.solvers.odds import analyse
from xpygames.solvers.position import HIDDEN, Position
from xpygames.solvers.search import Search

GRID = Grid(7, 9)
"""Of every drill, so that the window keeps its size."""

_MINES = 13
_WALLS = {"1-2-1": ".*.*.", "1-2-2-1": "..**.."}
"""The covered cells that face these rows. Chance alone deals them too rarely."""
_NUMBERS_IN_PROOF = {"one": (1,), "pair": (2,), "many": (3, 4), "total": (0, 1, 2, 3)}
_OPEN, _SAFE, _MINE = ".o*"


class Drill(NamedTuple):
    """A position, with all that is needed to judge an answer at once."""

    kind: str
    key: str
    """A sign for each cell as it was first shown. It stays when the drill is mirrored."""
    mines: frozenset[int]
    opened: frozenset[int]
    flags: frozenset[int]
    """The mines that single numbers prove."""
    safe: frozenset[int]
    """The right answers."""
    reason: Reason
    """The proof of the easiest of them."""

    @property
    def grid(self) -> Grid:
        return GRID

    @property
    def position(self) -> Position:
        return _position_of(self.mines, self.opened)


def fresh_drill(kind: str, chance: Chance, is_plain: bool = False) -> Search[Drill]:
    """Play random fields until one comes to a clear case of this kind.

    In a plain one, the numbers of a named pattern touch no flag, and so read as its name does.
    """
    while True:
        mines, opened = _deal_wall(kind, chance) if kind in _WALLS else _deal(chance)
        for seen in _positions_of_kind(kind, mines, opened):
            drill = (yield from _drill_of(kind, mines, seen)) if seen else None
            if drill and _is_clear(drill, is_plain):
                return drill
            yield
        yield


def cut_down(
    board: Board, opened: Collection[int], cell: int, kind: str, chance: Chance
) -> Search[Drill | None]:
    """Cut out the surroundings of a safe cell, turned and mirrored, so that it needs this kind.

    The new edges tell things that the whole field did not, so what they give away is opened.
    Return None if the proof fits no cut.
    """
    for cells in _cuts(board.grid, cell, chance):
        mines = frozenset(new for new, old in enumerate(cells) if old in board.mines)
        start = {new for new, old in enumerate(cells) if old is None or old in opened}
        target = cells.index(cell)
        for seen in _positions_of_kind(kind, mines, start):
            if target in seen:
                break
            if seen and (drill := (yield from _drill_of(kind, mines, seen, target))):
                return drill
            yield
        yield
    return None


def mirrored(kind: str, key: str, chance: Chance) -> Search[Drill | None]:
    """Bring a drill back another way round. Return None for a key that is no drill of this kind."""
    if len(key) != GRID.size or not set(key) <= {_OPEN, _SAFE, _MINE}:
        return None
    down, across = ((1, -1), (-1, 1), (-1, -1))[chance.below(3)]
    rows = [key[start : start + GRID.columns] for start in range(0, GRID.size, GRID.columns)]
    signs = "".join(row[::across] for row in rows[::down])
    mines, opened = (frozenset(c for c, s in enumerate(signs) if s == x) for x in (_MINE, _OPEN))
    drill = yield from _drill_of(kind, mines, opened)
    return drill._replace(key=key) if drill else None


def _deal(chance: Chance) -> tuple[frozenset[int], set[int]]:
    start = chance.below(GRID.size)
    return deal(GRID, _MINES, chance, [start, *GRID.neighbours(start)]).mines, {start}


def _deal_wall(kind: str, chance: Chance) -> tuple[frozenset[int], set[int]]:
    """Deal a field with the row somewhere, and open the row and the line behind it."""
    wall, is_upright, side = _WALLS[kind], chance.below(2), chance.below(2) * 2 - 1
    lines, length = GRID[::-1] if is_upright else GRID
    line, first = 1 + chance.below(lines - 2), chance.below(length - len(wall) + 1)

    def cells_in(at: int) -> list[int]:
        places = ((at, first + step) for step in range(len(wall)))
        return [b * GRID.columns + a if is_upright else a * GRID.columns + b for a, b in places]

    covered, opened = cells_in(line + side), [*cells_in(line), *cells_in(line - side)]
    facing = {cell for cell, sign in zip(covered, wall, strict=True) if sign == _MINE}
    return deal(GRID, _MINES - len(facing), chance, covered + opened).mines | facing, set(opened)


def _cuts(grid: Grid, cell: int, chance: Chance) -> Iterator[list[int | None]]:
    """List the cells of each window around a cell, the most central first. None is off the grid."""
    row, column = grid.place_of(cell)
    down, across, turned = (chance.below(2) for _ in range(3))

    def spans(place: int, room: int, length: int, is_reversed: int) -> list[range]:
        starts = (place - length // 2 + shift for shift in (0, -1, 1, -2, 2))
        inside = dict.fromkeys(max(0, min(start, room - length)) for start in starts)
        return [range(start, start + length)[:: -1 if is_reversed else 1] for start in inside]

    for is_turned in (turned, not turned):
        height, width = GRID[::-1] if is_turned else GRID
        for rows, columns in product(
            spans(row, grid.rows, height, down), spans(column, grid.columns, width, across)
        ):
            if is_turned:
                yield [grid.cell_at(r, c) for c in columns for r in rows]
            else:
                yield [grid.cell_at(r, c) for r in rows for c in columns]


def _position_of(mines: frozenset[int], opened: Collection[int]) -> Position:
    numbers = Board(GRID, mines).numbers()
    cells = bytes(number if cell in opened else HIDDEN for cell, number in enumerate(numbers))
    return Position(GRID, len(mines), cells)


def _positions_of_kind(
    kind: str, mines: frozenset[int], start: set[int]
) -> Iterator[frozenset[int]]:
    """Make the easiest move again and again. Before each, give the open cells if it has the kind.

    Before any other it gives no cells, so that the caller can pause.
    """
    numbers, opened = Board(GRID, mines).numbers(), set[int]()
    knowledge, waiting = Knowledge(_position_of(mines, ())), sorted(start)
    while waiting:
        for cell in waiting:
            if cell not in opened:
                opened.add(cell)
                knowledge.open([(cell, numbers[cell])])
                waiting += () if numbers[cell] else GRID.neighbours(cell)
        move = next((each for each in knowledge.findings() if not each.is_mine), None)
        yield frozenset(opened if move and move.kind == kind else ())
        waiting = [move.cell] if move else []


def _drill_of(
    kind: str, mines: frozenset[int], opened: frozenset[int], target: int | None = None
) -> Search[Drill | None]:
    """Return None unless the easiest safe move has this kind, and the target is such a move."""
    position = _position_of(mines, opened)
    moves = [each for each in Knowledge(position).findings() if not each.is_mine]
    easiest = [move.cell for move in moves if move.kind == kind == moves[0].kind]
    if not easiest or target not in (None, *easiest):
        return None
    flags = frozenset(cell for cell, is_mine in Knowledge(position).settle() if is_mine)
    wanted = easiest if target is None else [target]
    yield
    reason = yield from find_reason(position, wanted[0], lambda c, _: c in wanted, flags, flags)
    safe = frozenset((yield from analyse(position)).safe)
    signs = (_MINE if c in mines else _OPEN if c in opened else _SAFE for c in range(GRID.size))
    return Drill(kind, "".join(signs), mines, opened, flags, safe, reason) if reason else None


def _is_clear(drill: Drill, is_plain: bool) -> bool:
    """Say whether one short proof shows the kind, and a blind click would mostly be wrong."""
    kind, reason = drill.kind, drill.reason
    choices = set(range(GRID.size)) - drill.opened - drill.flags
    if kind != "total":
        choices = {cell for cell in choices if GRID.count_around(cell, drill.opened)}
    if 2 * len(drill.safe & choices) > len(choices) or reason.uses_total != (kind == "total"):
        return False
    name = "" if reason.uses_total else name_of(Prover(drill.position, drill.flags), reason.numbers)
    if name in PROOF_KINDS:
        is_reduced = any(GRID.count_around(number, drill.flags) for number in reason.numbers)
        return name == kind and not (is_plain and is_reduced)
    return len(reason.numbers) in _NUMBERS_IN_PROOF.get(kind, ())
