"""Why a cell is safe or mined: the fewest numbers that prove it, and a sentence."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from heapq import nsmallest
from typing import NamedTuple

from xpygames.sentences import sentence
from xpygames.solvers.budget import Budget, TooHardError
from xpygames.solvers.explaining.patterns import rows_at
from xpygames.solvers.explaining.phrases import word_proof, word_total
from xpygames.solvers.explaining.proofs import Claim, Prover
from xpygames.solvers.frontier import Frontier, places_of_ones
from xpygames.solvers.odds import analyse
from xpygames.solvers.position import IS_HIDDEN, Position
from xpygames.solvers.search import Search

_MOST_SETS = 3000
"""How many sets of three or more numbers are tried as proofs, smallest first."""
_MOST_CLAIMS = 200
_PROOFS_COMPARED = 6
_CELLS_PER_PAUSE = 2000
_KNOWN_MINE = 2
"""The second bit of a cell's byte, whose first is set in the other covered cells."""


class Reason(NamedTuple):
    """A proof that one cell is safe or mined, as a hint shows it."""

    cell: int
    is_mine: bool
    numbers: tuple[int, ...]
    """The open cells that prove it, with the known mines. None can be left out, as far as the
    budget could tell, but a 1-2-1 or 1-2-2-1 is given whole."""
    why: str
    """What follows "Safe:" or "Mine:"."""
    uses_total: bool = False


def proven_flags(position: Position, flags: Collection[int]) -> Search[frozenset[int]]:
    """The flags on proven mines. In a position that is too hard, those that are easy to prove."""
    proven: frozenset[int] = frozenset()
    if flags:
        with suppress(TooHardError):
            field = Frontier(position)
            yield from field.settle(Budget())
            proven = yield from _flags_on(field, flags)
            if len(proven) < len(flags):
                odds = yield from (yield from analyse(position)).without_mines()
                proven = yield from _flags_on(odds.field, flags)
    return proven


def _flags_on(field: Frontier, flags: Collection[int]) -> Search[frozenset[int]]:
    mined = []
    for count, flag in enumerate(flags, 1):
        if field.mined[field.spot_of(flag)]:
            mined.append(flag)
        if not count % _CELLS_PER_PAUSE:
            yield
    return frozenset(mined)


def find_reason(
    position: Position,
    near: int,
    is_news: Callable[[int, bool], bool],
    flags: Collection[int] = (),
    known: frozenset[int] = frozenset(),
) -> Search[Reason | None]:
    """The easiest proof of a claim that `is_news`, and of those one close to `near`.

    `flags` prove nothing: they only put a wrong flag ahead of other claims that are as easy.
    The `known` mines, which come from `proven_flags`, need no proof and get none.
    Raises TooHardError if there is no easy proof, and the rest is past the budget.
    """
    prover = Prover(position, known)
    reason = yield from _Finder(prover, near, is_news, flags).find()
    if reason is None or reason.why:
        return reason
    word = word_total if reason.uses_total else word_proof
    why = yield from word(prover, (reason.cell, reason.is_mine), reason.numbers)
    return reason._replace(why=why)


class _Finder:
    """Tries the kinds of proof in turn, from those by one number to those by many."""

    def __init__(
        self,
        prover: Prover,
        near: int,
        is_news: Callable[[int, bool], bool],
        flags: Collection[int],
    ) -> None:
        self._prover, self._position, self._grid = prover, prover.position, prover.position.grid
        self._near = self._grid.place_of(near)
        self._is_news, self._flags = is_news, frozenset(flags) - prover.known

    def find(self) -> Search[Reason | None]:
        for cell in sorted(self._position.safe, key=self._distance):
            if self._prover.numbers_at(cell) and self._is_news(cell, False):
                return Reason(cell, False, (), sentence("keptFreeReason"))
        numbers = yield from self._edge_numbers()
        for prove in (self._by_one, self._by_two):
            for flag in sorted(self._flags, key=self._distance)[:_MOST_CLAIMS]:
                around = self._prover.numbers_at(flag)
                proofs = (each for number in around for each in prove(number))
                if reason := self._best(r for r in proofs if r.cell == flag and not r.is_mine):
                    return reason
                yield
            for number in numbers:
                if reason := self._best(prove(number)):
                    return reason
                yield
        try:
            odds = yield from analyse(self._position)
        except TooHardError:
            if reason := (yield from self._by_parts_alone(numbers)):
                return reason
            raise
        claims = yield from self._nearest_news(odds.safe, odds.mined)
        starts = [number for cell, _ in claims for number in self._prover.numbers_at(cell)]
        return (yield from self._by_few(starts)) or (yield from self._by_many(claims, numbers))

    # What is near

    def _distance(self, cell: int) -> int:
        row, column = self._grid.place_of(cell)
        return (row - self._near[0]) ** 2 + (column - self._near[1]) ** 2

    def _edge_numbers(self) -> Search[list[int]]:
        """The open cells that touch a covered one which is no known mine, nearest first."""
        (rows, columns), cells = self._grid, bytearray(self._position.cells.translate(IS_HIDDEN))
        for mine in self._prover.known:
            cells[mine] = _KNOWN_MINE
        yield
        lines = (cells[row * columns : (row + 1) * columns] for row in range(rows))
        covered = [0, *(int.from_bytes(line, "little") for line in lines), 0]
        whole = int.from_bytes(b"\1" * columns, "little")
        rings: dict[int, list[int]] = defaultdict(list)
        for row in range(rows):
            band = covered[row] | covered[row + 1] | covered[row + 2]
            opened = whole & ~(covered[row + 1] | covered[row + 1] >> 1)
            edge = (band | band << 8 | band >> 8) & opened
            for column in places_of_ones(edge.to_bytes(columns, "little")):
                ring = max(abs(row - self._near[0]), abs(column - self._near[1]))
                rings[ring].append(row * columns + column)
            yield
        numbers = []
        for ring in sorted(rings):
            numbers += sorted(rings[ring], key=self._distance)
            yield
        return numbers

    def _best(self, reasons: Iterable[Reason]) -> Reason | None:
        def rank(reason: Reason) -> tuple[bool, bool, int, int]:
            cell = reason.cell
            return reason.is_mine, cell not in self._flags, self._distance(cell), cell

        news = (each for each in reasons if self._is_news(each.cell, each.is_mine))
        return min(news, key=rank, default=None)

    def _nearest_news(self, safe: Iterable[int], mined: Iterable[int]) -> Search[list[Claim]]:
        ranked: list[tuple[int, int, bool]] = []
        for is_mine, cells in enumerate((safe, mined)):
            for count, cell in enumerate(cells, 1):
                if cell not in self._prover.known and self._is_news(cell, bool(is_mine)):
                    ranked.append((self._distance(cell), cell, bool(is_mine)))
                if not count % _CELLS_PER_PAUSE:
                    ranked = nsmallest(_MOST_CLAIMS, ranked)
                    yield
        return [(cell, is_mine) for _, cell, is_mine in nsmallest(_MOST_CLAIMS, ranked)]

    # Proofs, easiest first

    def _by_one(self, number: int) -> Iterator[Reason]:
        cells, need = self._prover.cells_of(number), self._prover.need_of(number)
        if need in (0, len(cells)):
            for cell in cells:
                yield Reason(cell, need > 0, (number,), "")

    def _by_two(self, number: int) -> Iterator[Reason]:
        """Pairs, and ahead of them the longer patterns that a player would see in their place."""
        for line, claims in rows_at(self._prover, number):
            yield from (Reason(*claim, line, "") for claim in claims)
        for other in self._prover.partners([number]):
            yield from self._by_pair(number, other)
            yield from self._by_pair(other, number)

    def _by_pair(self, first: int, second: int) -> Iterator[Reason]:
        """The first can be met only by all its own cells, and all the mines of the second."""
        surplus = self._prover.need_of(first) - self._prover.need_of(second)
        if surplus < 0:
            return
        cells, others = self._prover.cells_of(first), self._prover.cells_of(second)
        if surplus == len(cells - others):
            for cell in cells ^ others:
                yield Reason(cell, cell in cells, (first, second), "")

    def _by_few(self, starts: Sequence[int]) -> Search[Reason | None]:
        """Try the linked sets that grow from these numbers, all of one size before the next."""
        sets = dict.fromkeys(frozenset([number]) for number in starts[:_MOST_SETS])
        tries, budget = _MOST_SETS, Budget()
        with suppress(TooHardError):
            while sets and tries > 0:
                smaller, sets = sets, {}
                for base in smaller:
                    for numbers in (base | {other} for other in self._prover.partners(base)):
                        if len(numbers) > 2 and numbers not in sets:
                            tries -= 1
                            claims = yield from self._prover.proven_by(numbers, budget)
                            lit = tuple(sorted(numbers))
                            if found := self._best(Reason(*claim, lit, "") for claim in claims):
                                return found
                        sets[numbers] = None
                    yield
                    if tries <= 0:
                        break
        return None

    def _by_many(self, claims: list[Claim], everything: list[int]) -> Search[Reason | None]:
        """Pare down the proofs of the nearest claims, and take the shortest."""
        proofs: list[Reason] = []
        budget = Budget()
        with suppress(TooHardError):
            for claim in claims:
                if numbers := (yield from self._prover.gather(claim, budget)):
                    kept = yield from self._prover.pare_down(claim, numbers, False, budget)
                    proofs.append(Reason(*claim, kept, ""))
                    if len(proofs) == _PROOFS_COMPARED:
                        break
        if proofs:
            return min(proofs, key=lambda each: len(each.numbers))
        if not claims:
            return None
        if budget.left < 0:
            raise TooHardError
        return (yield from self._by_total(claims, everything))

    def _by_total(self, claims: list[Claim], everything: list[int]) -> Search[Reason]:
        """Prove by the total what no set of numbers proves. A cell far from them is easiest."""
        apart = (claim for claim in claims if not self._prover.numbers_at(claim[0]))
        claim = next(apart, claims[0])
        kept = yield from self._prover.pare_down(claim, everything, True, Budget())
        return Reason(*claim, kept, "", uses_total=True)

    def _by_parts_alone(self, numbers: list[int]) -> Search[Reason | None]:
        """What can be proven without working out the whole position."""
        if reason := (yield from self._by_few(numbers[:_MOST_CLAIMS])):
            return reason
        field = Frontier(self._position)
        yield from field.settle(Budget())
        safe, mined = (map(field.cell_of, places_of_ones(s)) for s in (field.safe, field.mined))
        return (yield from self._by_many((yield from self._nearest_news(safe, mined)), numbers))
