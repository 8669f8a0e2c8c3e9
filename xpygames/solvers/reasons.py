"""Why a cell is safe or mined: the fewest numbers that prove it, and a sentence."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from heapq import nsmallest
from typing import NamedTuple

from xpygames.sentences import sentence
from xpygames.solvers.budget import Budget, TooHardError
from xpygames.solvers.frontier import Frontier, places_of_ones
from xpygames.solvers.odds import analyse
from xpygames.solvers.position import IS_HIDDEN, Position
from xpygames.solvers.proofs import Claim, Prover
from xpygames.solvers.search import Search

_MOST_SETS = 3000
"""How many sets of three or more numbers are tried as proofs, smallest first."""
_MOST_CLAIMS = 200
_PROOFS_COMPARED = 6
_CELLS_PER_PAUSE = 2000


class Reason(NamedTuple):
    """A proof that one cell is safe or mined, as a hint shows it."""

    cell: int
    is_mine: bool
    numbers: tuple[int, ...]
    """The open cells that prove it. None can be left out, as far as the budget could tell."""
    why: str
    """What follows "Safe:" or "Mine:"."""
    uses_total: bool = False


def find_reason(
    position: Position,
    near: int,
    is_news: Callable[[int, bool], bool],
    flags: Collection[int] = (),
) -> Search[Reason | None]:
    """The easiest proof of a claim that `is_news`, and of those one close to `near`.

    `flags` prove nothing: they only put a wrong flag ahead of other claims that are as easy.
    Raises TooHardError if there is no easy proof, and the rest is past the budget.
    """
    return _Finder(position, near, is_news, flags).find()


class _Finder:
    """Tries the kinds of proof in turn, from those by one number to those by many."""

    def __init__(
        self,
        position: Position,
        near: int,
        is_news: Callable[[int, bool], bool],
        flags: Collection[int],
    ) -> None:
        self._position, self._grid = position, position.grid
        self._prover = Prover(position)
        self._near = position.grid.place_of(near)
        self._is_news, self._flags = is_news, flags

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
        """The open cells that touch a covered one, nearest first."""
        (rows, columns), cells = self._grid, self._position.cells
        lines = (cells[row * columns : (row + 1) * columns] for row in range(rows))
        covered = [0, *(int.from_bytes(line.translate(IS_HIDDEN), "little") for line in lines), 0]
        whole = int.from_bytes(b"\1" * columns, "little")
        rings: dict[int, list[int]] = defaultdict(list)
        for row in range(rows):
            band = covered[row] | covered[row + 1] | covered[row + 2]
            edge = (band | band << 8 | band >> 8) & (whole ^ covered[row + 1])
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
                if self._is_news(cell, bool(is_mine)):
                    ranked.append((self._distance(cell), cell, bool(is_mine)))
                if not count % _CELLS_PER_PAUSE:
                    ranked = nsmallest(_MOST_CLAIMS, ranked)
                    yield
        return [(cell, is_mine) for _, cell, is_mine in nsmallest(_MOST_CLAIMS, ranked)]

    # Proofs, easiest first

    def _by_one(self, number: int) -> Iterator[Reason]:
        cells, need = self._prover.cells_of(number), self._position.cells[number]
        if need == 0:
            why = sentence("zeroReason")
        elif need == len(cells):
            why = sentence("fullReason", number=need)
        else:
            return
        for cell in cells:
            yield Reason(cell, need > 0, (number,), why)

    def _by_two(self, number: int) -> Iterator[Reason]:
        for other in self._prover.partners([number]):
            yield from self._by_pair(number, other)
            yield from self._by_pair(other, number)

    def _by_pair(self, first: int, second: int) -> Iterator[Reason]:
        """The first can be met only by all its own cells, and all the mines of the second."""
        large, small = self._position.cells[first], self._position.cells[second]
        if large < small:
            return
        cells, others = self._prover.cells_of(first), self._prover.cells_of(second)
        if large - small != len(cells - others):
            return
        for cell in others - cells:
            yield Reason(cell, False, (first, second), _why_pair_is_safe(large, small))
        for cell in cells - others:
            if small:
                why = sentence("pairMineReason", large=large, small=small)
            else:
                why = sentence("pairZeroMineReason", large=large)
            yield Reason(cell, True, (first, second), why)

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
                                return (yield from self._worded(found))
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
            return (yield from self._worded(min(proofs, key=lambda each: len(each.numbers))))
        if not claims:
            return None
        if budget.left < 0:
            raise TooHardError
        # No set of numbers is enough, so the proof needs the total.
        kept = yield from self._prover.pare_down(claims[0], everything, True, Budget())
        cell, is_mine = claims[0]
        total, count = self._position.mines, len(kept)
        if kept and is_mine:
            why = sentence("totalMineReason", count=count, total=total)
        elif kept:
            why = sentence("totalSafeReason", count=count, total=total)
        elif is_mine:
            why = sentence("allMinesReason", total=total)
        else:
            why = sentence("noMinesReason")
        return Reason(cell, is_mine, kept, why, uses_total=True)

    def _by_parts_alone(self, numbers: list[int]) -> Search[Reason | None]:
        """What can be proven without working out the whole position."""
        if reason := (yield from self._by_few(numbers[:_MOST_CLAIMS])):
            return reason
        field = Frontier(self._position)
        yield from field.settle(Budget())
        safe, mined = (map(field.cell_of, places_of_ones(s)) for s in (field.safe, field.mined))
        return (yield from self._by_many((yield from self._nearest_news(safe, mined)), numbers))

    def _worded(self, reason: Reason) -> Search[Reason]:
        """Most long proofs end with one number whose other cells the rest have settled."""
        for last in sorted(set(self._prover.numbers_at(reason.cell)).intersection(reason.numbers)):
            cells, need = self._prover.cells_of(last), self._position.cells[last]
            with suppress(TooHardError):
                claims = yield from self._prover.proven_by(set(reason.numbers) - {last}, Budget())
                known = sum((cell, not reason.is_mine) in claims for cell in cells)
                if reason.is_mine and len(cells) - known == need:
                    why = sentence("othersMineReason", number=need)
                    return reason._replace(why=why)
                if not reason.is_mine and known == need:
                    return reason._replace(why=sentence("othersSafeReason", number=need))
        count = len(reason.numbers)
        if reason.is_mine:
            why = sentence("manyMineReason", count=count)
        else:
            why = sentence("manySafeReason", count=count)
        return reason._replace(why=why)


def _why_pair_is_safe(large: int, small: int) -> str:
    if large != small and not small:
        return sentence("pairZeroSafeReason", large=large)
    if large != small:
        return sentence("pairSafeReason", large=large, small=small)
    if small:
        return sentence("twinsSafeReason", number=small)
    return sentence("twinZerosSafeReason")
