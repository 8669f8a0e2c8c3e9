"""The eight kinds of proof, and which of them a cell needs.

Single numbers and pairs are applied over and over, always the easiest that proves anything, and
a cell has the hardest kind that was needed until it was decided. So a number counts less the mines
that easier proofs show, and a 1-2 that lies in a 1-2-1 or 1-2-2-1 counts as that row.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from copy import copy
from typing import NamedTuple

from xpygames.rules.grades import PROOF_KINDS as PROOF_KINDS
from xpygames.sentences import sentence
from xpygames.solvers.budget import Budget, TooHardError
from xpygames.solvers.explaining.patterns import rows_at
from xpygames.solvers.explaining.proofs import Claim, Prover
from xpygames.solvers.odds import analyse
from xpygames.solvers.position import HIDDEN, Position

_STEMS = ("one", "oneOne", "oneTwo", "oneTwoOne", "oneTwoTwoOne", "pair", "many", "total")
_PAIR_KINDS = {(1, 1): "1-1", (2, 1): "1-2"}


def kind_in_words(kind: str) -> str:
    return sentence(f"{_STEMS[PROOF_KINDS.index(kind)]}ProofKind")


class Finding(NamedTuple):
    """A cell that is proven, and the kind of proof that it needs."""

    cell: int
    is_mine: bool
    kind: str


def easiest_kind(position: Position, is_wanted: Callable[[int], bool] | None = None) -> str | None:
    """Name the kind of the easiest safe move, or None if no cell is proven safe.

    `is_wanted` picks the cells that can be opened. Those of `position.safe` are no moves.
    """
    for cell, is_mine, kind in Knowledge(position).findings():
        if not is_mine and (is_wanted is None or is_wanted(cell)):
            return kind
    return None


class Knowledge:
    """A position that follows a game cell by cell, so that most moves need no solver."""

    def __init__(self, position: Position) -> None:
        self._grid, self._total = position.grid, position.mines
        self._cells = bytearray([HIDDEN]) * position.grid.size
        self.decided = dict.fromkeys(position.safe, False)
        """For each covered cell that needs no more proof, whether it is a mine."""
        self._lacks: dict[int, tuple[frozenset[int], int]] = {}
        """For each number that has undecided cells: those, and the mines among them."""
        self._changed: set[int] = set()
        self.open((cell, value) for cell, value in enumerate(position.cells) if value != HIDDEN)

    def is_open(self, cell: int) -> bool:
        return self._cells[cell] != HIDDEN

    def open(self, numbers: Iterable[tuple[int, int]]) -> None:
        """Take in newly opened cells, each with its number."""
        opened, cells, decided = dict(numbers), self._cells, self.decided
        for cell, value in opened.items():
            cells[cell] = value
            self.decide(cell, False)
            del decided[cell]
        for cell, value in opened.items():
            covered = [each for each in self._grid.neighbours(cell) if cells[each] == HIDDEN]
            if undecided := frozenset([each for each in covered if each not in decided]):
                mines = sum([decided.get(each, False) for each in covered])
                self._lacks[cell] = undecided, value - mines
                self._changed.add(cell)

    def decide(self, cell: int, is_mine: bool) -> None:
        """Take a claim as proven from now on."""
        if cell in self.decided:
            return
        self.decided[cell] = is_mine
        for number in self._grid.neighbours(cell):
            if (lack := self._lacks.pop(number, None)) and (rest := lack[0] - {cell}):
                self._lacks[number] = rest, lack[1] - is_mine
                self._changed.add(number)

    def settle(self) -> list[Claim]:
        """Decide all that single numbers prove, and return it."""
        claims: list[Claim] = []
        while self._changed:
            cells, need = self._lacks.get(self._changed.pop(), (frozenset[int](), 0))
            if need in (0, len(cells)):
                for cell in cells:
                    self.decide(cell, need > 0)
                    claims.append((cell, need > 0))
        return claims

    def findings(self) -> Iterator[Finding]:
        """List all that can be proven of the undecided cells, the easiest first. Decide nothing.

        In a position that is too hard to count, the list ends after the pairs.
        """
        with suppress(TooHardError):
            yield from filter(None, self.search())

    def search(self) -> Iterator[Finding | None]:
        """List the same, with None for a pause every few milliseconds, or raise TooHardError."""
        twin = copy(self)
        twin.decided, twin._lacks = dict(self.decided), dict(self._lacks)
        twin._changed = set(self._changed)
        return twin._work_out()

    def _work_out(self) -> Iterator[Finding | None]:
        hardest = "one"
        while True:
            yield from (Finding(*claim, hardest) for claim in self.settle())
            if not (pairs := self._by_pairs()):
                break
            easiest = min(pairs, key=PROOF_KINDS.index)
            hardest = max(hardest, easiest, key=PROOF_KINDS.index)
            yield from self._adopt(pairs[easiest], hardest)
        by_all = yield from self._prover().proven_by(self._lacks, Budget())
        yield from self._adopt(sorted(by_all), "many")
        odds = yield from analyse(self._prover().position)
        yield from self._adopt(((cell, False) for cell in odds.safe), "total")
        yield from self._adopt(((cell, True) for cell in odds.mined), "total")

    def _adopt(self, claims: Iterable[Claim], kind: str) -> Iterator[Finding]:
        for cell, is_mine in claims:
            if cell not in self.decided:
                self.decide(cell, is_mine)
                yield Finding(cell, is_mine, kind)

    def _prover(self) -> Prover:
        mines = frozenset(cell for cell, is_mine in self.decided.items() if is_mine)
        safe = frozenset(self.decided) - mines
        return Prover(Position(self._grid, self._total, bytes(self._cells), safe), mines)

    def _by_pairs(self) -> dict[str, list[Claim]]:
        numbers_at = defaultdict(list)
        for number, (cells, _) in self._lacks.items():
            for cell in cells:
                numbers_at[cell].append(number)
        found: dict[str, list[Claim]] = defaultdict(list)
        for first, (cells, need) in self._lacks.items():
            for second in {number for cell in cells for number in numbers_at[cell]}:
                others, other_need = self._lacks[second]
                # The first is met only by all its own cells, and all the mines of the second.
                if cells != others and need - other_need == len(cells - others):
                    kind = _PAIR_KINDS.get((need, other_need), "pair")
                    claims = [(cell, cell in cells) for cell in cells ^ others]
                    found[self._row_of(first, second) if kind == "1-2" else kind] += claims
        return found

    def _row_of(self, two: int, one: int) -> str:
        rows = [len(line) for line, _ in rows_at(self._prover(), two) if one in line]
        return "1-2-1" if 3 in rows else "1-2-2-1" if rows else "1-2"
