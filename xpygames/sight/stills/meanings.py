"""What the cells of a field show, by their looks and by the rules. What is unclear stays so."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from math import dist, inf

from xpygames.rules.board import MINE
from xpygames.rules.grid import Grid
from xpygames.rules.sweep import COVERED, FLAG, QUESTION
from xpygames.sight.fieldreader import has_layout
from xpygames.sight.looks import Surround
from xpygames.sight.stills.signs import Sign
from xpygames.solvers.search import finish

_FARTHEST, _CLEAR = 0.62, 0.45
"""Ink that is farther than the first from a sign is not that sign. Within the second it may be
taken on its shape alone."""
_RIVAL, _CLOSE_RIVAL = 1.35, 1.12
"""As multiples of the distance to the likeliest digit. The rules may pick a rival; a close one must
be ruled out."""
_OTHER_SHAPE = 0.45
_ALIKE, _UNLIKE = 7, 16
"""Distances between surrounds."""
_RIM_WEIGHT = 0.5
_MOST_SAMPLES = 80
_MOST_SUSPECTS = 4
_GROUND = 3
"""How many parts of a surround are the colour of its ground."""


class Meanings:
    """The values of Sweep.shown for one field. A cell that gets none is in doubt."""

    def __init__(self, grid: Grid, surrounds: Sequence[Surround], signs: list[Sign]) -> None:
        self._grid, self._signs = grid, signs
        self._looks = [(*each[:3], *(_RIM_WEIGHT * rim for rim in each[3:])) for each in surrounds]
        self._around = [grid.neighbours(cell) for cell in range(grid.size)]
        self._blanks = set(range(grid.size)).difference(*(sign.cells for sign in signs))
        self.values: dict[int, int] = {}

    def read(self) -> bool:
        """Fill in the values, and say whether some layout of mines fits them."""
        patches = self._patches()
        likely = _likely_digits(self._signs)
        digits = {cell: _digits(sign)[0] for sign in likely for cell in sign.cells}
        needed = self._needed(patches, digits) if self._signs else patches
        covered = [cell for patch in needed for cell in patch]
        numbers = [sign for sign in self._signs if not self._read_mark(sign, covered, likely)]
        opened = [cell for sign in numbers if _is_digit(sign) for cell in sign.cells]
        flags = [cell for cell, value in self.values.items() if value == FLAG]
        covered = covered or flags
        for patch in patches:
            state = COVERED if patch in needed else self._state_of(patch, covered, opened)
            if state is not None:
                self._read_patch(patch, state, opened if state else covered)
        return self._read_numbers(numbers)

    def _gap(self, cell: int, others: Sequence[int], parts: int | None = None) -> float:
        """Measure how unlike the nearer of some cells one is, apart from its sign."""
        look, samples = self._looks[cell][:parts], others[:: len(others) // _MOST_SAMPLES + 1]
        gaps = sorted(dist(look, self._looks[n][:parts]) for n in samples if n != cell)
        return gaps[len(gaps) // 12] if gaps else inf  # a few may have been misread

    def _usual_gap(
        self, cells: Sequence[int], others: Sequence[int], parts: int | None = None
    ) -> float:
        gaps = sorted(self._gap(cell, others, parts) for cell in cells[:: len(cells) // 15 + 1])
        return gaps[len(gaps) // 2]

    def _settle(self, cells: Iterable[int], value: int) -> None:
        self.values |= dict.fromkeys(cells, value)

    # Blank cells

    def _patches(self) -> list[list[int]]:
        """Join the blanks that touch. An open one touches no covered one, so they are alike."""
        left, patches = set(self._blanks), []
        while left:
            patch = [left.pop()]
            for cell in patch:
                near = left.intersection(self._around[cell])
                left -= near
                patch += near
            patches.append(sorted(patch))
        return patches

    def _lookalikes(self, patch: list[int]) -> set[int]:
        samples = [self._looks[cell] for cell in patch[:: len(patch) // 8 + 1]]
        return {
            cell
            for cell in self._blanks
            if any(dist(self._looks[cell], look) < _ALIKE for look in samples)
        }

    def _needed(self, patches: list[list[int]], numbers: dict[int, int]) -> list[list[int]]:
        """Find blanks that must be covered, since the numbers have no other room for mines."""
        gaps = [self._usual_gap(patch, list(numbers)) for patch in patches]
        limit = min(_UNLIKE, max(gaps, default=0) / 2)
        unlike = [patch for patch, gap in zip(patches, gaps, strict=True) if gap >= limit]
        opened = self._blanks.difference(*unlike).union(numbers)
        needed = []
        for patch in unlike:
            full = opened.union(patch, self._lookalikes(patch))
            beside = {n for cell in patch for n in self._around[cell] if n in numbers}
            short = sum(len(set(self._around[cell]) - full) < numbers[cell] for cell in beside)
            if short > len(beside) / 5:
                needed.append(patch)
        if needed:
            return needed
        # Numbers may have grounds of their own, so that no blank is like them.
        for patch in sorted(unlike, key=len)[-_MOST_SUSPECTS:]:
            zeros = dict.fromkeys(self._lookalikes(patch).union(patch), 0)
            if not finish(has_layout(self._grid, numbers | zeros)):
                needed.append(patch)
        is_one_kind = all(self._usual_gap(patch, needed[-1]) < _UNLIKE for patch in needed[:-1])
        return needed if is_one_kind else []

    def _state_of(self, patch: list[int], covered: list[int], opened: list[int]) -> int | None:
        """Give COVERED or 0 by the cells that some blanks are like, or None."""
        is_by_flag = any(self.values.get(n) == FLAG for cell in patch for n in self._around[cell])
        for parts in (
            _GROUND,
            None,
        ):  # rims vary with the neighbours, so the ground decides if it can
            to_covered, to_open = (
                self._usual_gap(patch, each, parts) for each in (covered, opened)
            )
            margin = _UNLIKE if parts else 0
            if to_covered < min(to_open / 2, to_open - margin) and (
                to_covered < _UNLIKE or is_by_flag
            ):
                return COVERED
        if to_covered < _ALIKE or (to_open > _ALIKE and is_by_flag):
            return None
        if not covered:
            return 0 if to_open < _UNLIKE else None
        has_own_ground = self._usual_gap(patch, covered, _GROUND) > _UNLIKE
        return 0 if to_open < to_covered / 1.5 or has_own_ground else None

    def _read_patch(self, patch: list[int], state: int, other: list[int]) -> None:
        """Settle some blanks, but for those that look like the `other` kind."""
        # Some games open no area by themselves, and a picture may catch one half open.
        limit = min(_ALIKE, self._usual_gap(patch, other) / 2)
        for cell in patch:
            if self._gap(cell, other) >= limit:
                self.values[cell] = state

    # Signs

    def _read_mark(self, sign: Sign, covered: list[int], digits: list[Sign]) -> bool:
        """Settle a sign that is no number, if it can be settled, and say whether it is none."""
        opened = [cell for other in digits if other is not sign for cell in other.cells]
        to_covered, to_open = (self._usual_gap(sign.cells, each) for each in (covered, opened))
        best = next(iter(sign.far))
        is_on_cover = to_covered < min(to_open / 2, _UNLIKE if opened or best > 8 else _ALIKE / 2)
        is_on_open = to_open < min(to_covered / 2, _UNLIKE)
        if best <= 8 and not is_on_cover and (is_on_open or _is_digit(sign)):
            return False
        is_plain_digit = best <= 8 and sign.far[best] < min(_CLEAR, sign.far[FLAG] / _RIVAL)
        if is_on_cover and is_plain_digit and (sign in digits or to_open < _UNLIKE):
            return True
        if best == QUESTION and sign.far[best] < _CLEAR and not is_on_open:
            self._settle(sign.cells, QUESTION)
        elif best == MINE and sign.far[best] < _CLEAR and is_on_open and covered:
            self._settle(sign.cells, MINE)
        elif len(sign.cells) == 1 and min(sign.far.values()) > _FARTHEST:
            pass  # it may be noise
        elif is_on_cover or (
            best == FLAG
            and (sign.has_two_inks or sign.far[FLAG] < _FARTHEST)
            and not (is_on_open and covered)
        ):
            self._settle(sign.cells, FLAG)
        elif is_on_open and covered:
            return False
        return True

    def _fits(self, more: dict[int, int]) -> bool:
        values = self.values | more
        for cell, value in more.items():  # far quicker than the solver, and mostly enough
            around = [values.get(n, COVERED) for n in self._around[cell]]
            if sum(each > 8 for each in around) < value:
                return False
        return finish(has_layout(self._grid, values))

    def _read_numbers(self, signs: list[Sign]) -> bool:
        def is_clear(sign: Sign) -> bool:
            return _is_digit(sign) and len(_digits(sign)) == 1 and min(sign.far.values()) < _CLEAR

        known: dict[int, Sign] = {}
        unclear = []
        for sign in signs:
            if is_clear(sign) and _may_be(sign, known.setdefault(_digits(sign)[0], sign)):
                self._settle(sign.cells, _digits(sign)[0])
            else:
                unclear.append(sign)
        if not self._fits({}):
            return False
        for _ in range(2):  # what one sign turns out to be may decide another
            unclear = [sign for sign in unclear if not self._decide(sign, known)]
        return True

    def _decide(self, sign: Sign, known: dict[int, Sign]) -> bool:
        """Settle an unclear sign if the rules and the other digits leave it one meaning."""
        allowed = [
            digit
            for digit in _digits(sign)
            if _may_be(sign, known.get(digit, sign))
            and not any(_is_other(sign, digit, *each) for each in known.items())
            and self._fits(dict.fromkeys(sign.cells, digit))
        ]
        if len(allowed) > 1:
            twins = [
                d
                for d in allowed
                if d in known and dist(sign.shape, known[d].shape) < sign.far[d] / 2
            ]
            if len(twins) == 1:
                allowed = twins
            elif sign.far[allowed[1]] < _CLOSE_RIVAL * sign.far[allowed[0]]:
                return False
        if allowed:
            known.setdefault(allowed[0], sign)
            self._settle(sign.cells, allowed[0])
        return bool(allowed)


def _digits(sign: Sign) -> list[int]:
    """List the digits that a sign may be, the likeliest first."""
    far = {value: distance for value, distance in sign.far.items() if 0 < value <= 8}
    limit = min(_FARTHEST, _RIVAL * min(far.values()))
    return [value for value, distance in far.items() if distance <= limit]


def _is_digit(sign: Sign) -> bool:
    digits = _digits(sign)
    is_flag = sign.has_two_inks and sign.far[FLAG] < _FARTHEST
    return (
        bool(digits)
        and not is_flag
        and sign.far[digits[0]] <= _CLOSE_RIVAL * min(sign.far.values())
    )


def _likely_digits(signs: list[Sign]) -> list[Sign]:
    """Pick the signs that can hardly be marks, to learn from them how open cells look."""
    digits = [sign for sign in signs if _is_digit(sign)]
    clear = [s for s in digits if min(s.far.values()) < min(_CLEAR, s.far[FLAG] / _CLOSE_RIVAL)]
    commonest: dict[int, Sign] = {}
    return [s for s in clear or digits if s.has_hue_of(commonest.setdefault(_digits(s)[0], s))]


def _may_be(sign: Sign, other: Sign) -> bool:
    """Say whether one program may draw one digit in both ways."""
    if not sign.has_hue_of(other):
        return dist(sign.shape, other.shape) < _OTHER_SHAPE / 2
    # The box of a 1, and with it the whole shape, hangs on whether its serifs show.
    are_ones = next(iter(sign.far)) == next(iter(other.far)) == 1
    return are_ones or dist(sign.shape, other.shape) < _OTHER_SHAPE


def _is_other(sign: Sign, digit: int, other_digit: int, other: Sign) -> bool:
    """Say whether a sign is too like another digit to be this one."""
    return (
        digit != other_digit
        and sign.has_hue_of(other)
        and dist(sign.shape, other.shape) < _OTHER_SHAPE / 4
    )
