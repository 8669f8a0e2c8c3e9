"""The words of a reason: what follows "Safe:" or "Mine:" for each kind of proof."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress

from xpygames.sentences import sentence
from xpygames.solvers.budget import Budget, TooHardError
from xpygames.solvers.explaining.patterns import name_of
from xpygames.solvers.explaining.proofs import Claim, Prover
from xpygames.solvers.search import Search


def word_proof(prover: Prover, claim: Claim, numbers: Sequence[int]) -> Search[str]:
    """Word a proof without the total. Of two numbers, the one that lacks more mines comes first."""
    is_mine, pattern = claim[1], name_of(prover, numbers)
    is_reduced = any(map(prover.known_at, numbers))
    if len(numbers) == 1:
        return _by_one(prover, numbers[0])
    if len(numbers) == 2 and not is_reduced:
        why = _by_plain_pair(is_mine, *map(prover.need_of, numbers))
    elif len(numbers) == 2 and prover.need_of(numbers[1]):
        why = _by_reduced_pair(prover, is_mine, *numbers)
    elif pattern:
        why = _by_row(is_mine, len(numbers))
    else:
        return (yield from _by_many(prover, claim, numbers))
    if pattern and is_reduced:
        return sentence("reducedPatternReason", why=why, pattern=pattern)
    return sentence("patternReason", why=why, pattern=pattern) if pattern else why


def _by_one(prover: Prover, cell: int) -> str:
    number, need = prover.position.cells[cell], prover.need_of(cell)
    if need == number:
        return sentence("fullReason", number=number) if need else sentence("zeroReason")
    if need:
        return sentence("lacksReason", number=number, need=need)
    return sentence("metReason", number=number)


def _by_plain_pair(is_mine: bool, large: int, small: int) -> str:
    if is_mine and small:
        return sentence("pairMineReason", large=large, small=small)
    if is_mine:
        return sentence("pairZeroMineReason", large=large)
    if large != small and not small:
        return sentence("pairZeroSafeReason", large=large)
    if large != small:
        return sentence("pairSafeReason", large=large, small=small)
    if small:
        return sentence("twinsSafeReason", number=small)
    return sentence("twinZerosSafeReason")


def _by_reduced_pair(prover: Prover, is_mine: bool, first: int, second: int) -> str:
    """A mine is one of the first's own cells, and a safe cell one of the second's."""
    shown, shared = prover.position.cells, prover.need_of(second)
    number, other = (shown[first], shown[second]) if is_mine else (shown[second], shown[first])
    need = prover.need_of(first) if is_mine else shared
    if is_mine and number == other:
        return sentence("lackingTwinsMineReason", number=number, need=need, shared=shared)
    if is_mine:
        return sentence("lackingMineReason", number=number, need=need, shared=shared, other=other)
    if number == other:
        return sentence("lackingTwinsSafeReason", number=number, need=need)
    return sentence("lackingSafeReason", number=number, need=need, other=other)


def _by_row(is_mine: bool, length: int) -> str:
    if length == 3:
        return sentence("endsMineReason") if is_mine else sentence("endsSafeReason")
    return sentence("middleMineReason") if is_mine else sentence("middleSafeReason")


def _by_many(prover: Prover, claim: Claim, numbers: Sequence[int]) -> Search[str]:
    """Most long proofs end with one number whose other cells the rest have settled."""
    cell, is_mine = claim
    for last in sorted(set(prover.numbers_at(cell)).intersection(numbers)):
        cells, need = prover.cells_of(last), prover.need_of(last)
        with suppress(TooHardError):
            claims = yield from prover.proven_by(set(numbers) - {last}, Budget())
            settled = sum((each, not is_mine) in claims for each in cells)
            if need == (len(cells) - settled if is_mine else settled):
                return _by_others(is_mine, prover.position.cells[last], need, len(numbers) - 1)
    if is_mine:
        return sentence("manyMineReason", count=len(numbers))
    return sentence("manySafeReason", count=len(numbers))


def _by_others(is_mine: bool, number: int, need: int, count: int) -> str:
    if need == number and is_mine:
        return sentence("othersMineReason", number=number, count=count)
    if need == number:
        return sentence("othersSafeReason", number=number, count=count)
    if is_mine:
        return sentence("lackingOthersMineReason", number=number, need=need, count=count)
    return sentence("lackingOthersSafeReason", number=number, need=need, count=count)


def word_total(prover: Prover, claim: Claim, numbers: Sequence[int]) -> Search[str]:
    """Word a proof that counts the mines that are left."""
    (cell, is_mine), left, count = claim, prover.mines_left, len(numbers)
    if not numbers and is_mine:
        return sentence("allMinesReason", left=left)
    if not numbers:
        return sentence("noneLeftReason") if prover.known else sentence("noMinesReason")
    with suppress(TooHardError):
        layouts = yield from prover.layouts_of(numbers, Budget())
        if not any(cell in prover.cells_of(number) for number in numbers):
            most = sum(part.most for part in layouts.parts)
            if is_mine and most + layouts.outside == left:
                return sentence("overflowReason", count=count, most=most, left=left)
            if not is_mine and sum(part.fewest for part in layouts.parts) == left:
                return sentence("usedUpReason", count=count, left=left)
        opposite = yield from prover.layouts_of(numbers, Budget(), (cell, not is_mine))
        if sum(part.fewest for part in opposite.parts) > opposite.mines:
            if is_mine:
                return sentence("tooManyMineReason", count=count, left=left)
            return sentence("tooManySafeReason", count=count, left=left)
    if is_mine:
        return sentence("totalMineReason", count=count, left=left)
    return sentence("totalSafeReason", count=count, left=left)
