"""From the tiles of a field to what its cells show, checked against the rules.

It knows nothing beforehand. Equal tiles get one reading, and it remembers those that it was told
to trust.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from functools import cache
from math import dist

from xpygames.rules.board import MINE
from xpygames.rules.grid import Grid
from xpygames.rules.sweep import COVERED, FATAL, FLAG, QUESTION
from xpygames.sight.blanks import Blanks, Surrounds
from xpygames.sight.looks import Look, Surround
from xpygames.sight.shapes import Shape, distances
from xpygames.solvers.anytotal import for_any_total
from xpygames.solvers.budget import TooHardError
from xpygames.solvers.odds import analyse
from xpygames.solvers.position import HIDDEN
from xpygames.solvers.search import Search

_FARTHEST = 0.62
"""Ink that is farther than this from a sign is not that sign."""
_CLEAR = 0.42
"""Ink that is nearer than this is that sign, even where another picture would be likely."""
_RIVAL, _CLOSE_RIVAL = 1.25, 1.1
"""As multiples of the distance to the likeliest sign. The rules may pick a rival; a close one must
be ruled out."""
_MOST_SUSPECTS = 30
_SAME_SIGN = 0.3
"""How far apart two shapes may be that one program draws for one digit."""


class UnsureError(Exception):
    """The reader cannot tell what a cell shows."""

    def __init__(self, cell: int) -> None:
        super().__init__(cell)
        self.cell = cell


class FieldReader:
    """Reads the pictures of one game. A tile is the pixels of a cell, and `look_of` studies one."""

    def __init__(self, grid: Grid, look_of: Callable[[bytes], Look]) -> None:
        self._grid, self._look_of = grid, cache(look_of)
        self._distances = cache(distances)
        self._trusted: dict[bytes, int] = {}
        self._surrounds = Surrounds()
        self._digits: dict[int, Shape] = {}

    def knows(self, tiles: Sequence[bytes]) -> bool:
        """Whether all these tiles were in readings that it trusts."""
        return self._trusted.keys() >= set(tiles)

    def shows_known_digit(self, tile: bytes) -> bool:
        """Whether a tile has a digit that was seen before, though it may be lit up or fading in."""
        if tile in self._trusted:
            return 0 < self._trusted[tile] <= 8
        shape = self._look_of(tile).shape
        return bool(shape and self._digit_like(shape))

    def shows_sign(self, tile: bytes) -> bool:
        return self._look_of(tile).shape is not None

    def is_open_blank(self, tile: bytes) -> bool:
        return self._trusted.get(tile) == 0

    def trust(self, tiles: Sequence[bytes], shown: bytes) -> None:
        """Learn from a reading of a picture that has come to rest."""
        for tile, value in dict(zip(tiles, shown, strict=True)).items():
            if tile not in self._trusted:
                self._trusted[tile], look = value, self._look_of(tile)
                if value == COVERED:
                    self._surrounds.covered.add(look.surround)
                elif value <= 8:
                    self._surrounds.open.add(look.surround)
                    if look.shape:
                        self._digits.setdefault(value, look.shape)

    def read(
        self,
        tiles: Sequence[bytes],
        opened: Collection[int] = (),
        marked: Collection[int] = (),
        pointed: int | None = None,
    ) -> Search[bytes]:
        """The values of Sweep.shown, or UnsureError.

        `opened` and `marked` are the cells that got a left and a right click since the last
        reading, and `pointed` is the one under the pointer.
        """
        groups: dict[bytes, list[int]] = {}
        for cell, tile in enumerate(tiles):
            groups.setdefault(tile, []).append(cell)
        values = {c: self._trusted[tile] for c, tile in enumerate(tiles) if tile in self._trusted}
        signs: dict[bytes, list[int]] = {}
        blanks: dict[int, Surround] = {}
        for tile in (tile for tile in groups if tile not in self._trusted):
            look, cells = self._look_of(tile), groups[tile]
            if not set(cells).isdisjoint(marked) and not self._is_bare(look):
                values |= dict.fromkeys(cells, self._mark_in(look))
            elif look.shape and not (2 * len(cells) > len(tiles) and self._is_ornament(look)):
                signs[tile] = self._meanings(look)
            else:
                blanks |= dict.fromkeys(cells, look.surround)
            yield
        # At first the least that each sign may say is enough to find the covered cells.
        least = {c: min(each) for tile, each in signs.items() if each for c in groups[tile]}
        of_numbers = [self._look_of(t).surround for t in tiles if _is_number(signs.get(t, []))]
        sorting = Blanks(self._grid, values | least, blanks, opened)
        values |= sorting.sort(self._surrounds, of_numbers, pointed)
        doubts = []
        for tile, meanings in self._narrowed(signs, tiles, values, opened).items():
            look = self._look_of(tile)
            if self._is_beyond_doubt(look, meanings):
                values |= dict.fromkeys(groups[tile], meanings[0])
            else:
                doubts.append((groups[tile], look, meanings))
        if FATAL in values.values() or (MINE in values.values() and not self._trusted):
            return bytes(values.get(cell, COVERED) for cell in range(len(tiles)))
        if unsorted := blanks.keys() - values.keys():
            raise UnsureError(min(unsorted))
        yield from self._check(values, groups.values())
        for cells, look, meanings in sorted(doubts, key=lambda doubt: -len(doubt[0])):
            values |= dict.fromkeys(cells, (yield from self._decide(values, cells, look, meanings)))
        self._check_shapes({groups[tile][0]: self._look_of(tile) for tile in signs}, values)
        return bytes(values[cell] for cell in range(len(tiles)))

    # One tile

    def _digit_like(self, shape: Shape) -> int | None:
        near = ((dist(shape, known), digit) for digit, known in self._digits.items())
        distance, digit = min(near, default=(_SAME_SIGN, None))
        return digit if distance < _SAME_SIGN / 2 else None

    def _meanings(self, look: Look) -> list[int]:
        """What a sign may be, the likeliest first. Digits have one colour, and one shape each."""
        assert look.shape
        if (digit := self._digit_like(look.shape)) is not None:
            return [digit]
        found = {
            value: distance
            for value, distance in self._distances(look.shape).items()
            if distance
            <= (_FARTHEST if value else _CLEAR)  # few games write a 0, and many draw rings
        }
        if look.has_two_inks and FLAG in found:
            found = {value: distance for value, distance in found.items() if value > 8}
        nearest = min(found.values(), default=0)
        return [
            value
            for value, distance in found.items()
            if distance <= (1 if value == MINE else _RIVAL) * nearest
            and dist(look.shape, self._digits.get(value, look.shape)) <= _SAME_SIGN
        ]

    def _is_beyond_doubt(self, look: Look, meanings: list[int]) -> bool:
        """A mark may be misread without harm. A number must be clear, or like one that was."""
        assert look.shape
        if len(meanings) != 1 or meanings[0] > 8:
            return bool(meanings) and min(meanings) > 8
        return meanings[0] in self._digits or self._distances(look.shape)[meanings[0]] < _CLEAR

    def _is_bare(self, look: Look) -> bool:
        return not look.shape and self._surrounds.state_of(look.surround) is not None

    def _is_ornament(self, look: Look) -> bool:
        """Whether ink that most cells have is just the way in which this game covers them."""
        return not self._surrounds.covered and not _is_number(self._meanings(look))

    def _mark_in(self, look: Look) -> int:
        return (
            QUESTION if look.shape and next(iter(self._distances(look.shape))) == QUESTION else FLAG
        )

    def _after_opening(self, look: Look, meanings: list[int], are_mines_shown: bool) -> list[int]:
        """A cell that was opened shows a number or else an explosion, which may be any picture."""
        assert look.shape
        numbers = [value for value in meanings if value <= 8]
        far = self._distances(look.shape)
        if are_mines_shown and not (numbers and far[numbers[0]] < _CLEAR):
            return [FATAL]
        if numbers:
            is_mine = meanings[0] == MINE and far[numbers[0]] > _CLOSE_RIVAL * far[MINE]
            return [FATAL] if is_mine else numbers
        return [] if next(iter(far)) <= 8 and not look.has_two_inks else [FATAL]

    # The whole field

    def _narrowed(
        self,
        signs: dict[bytes, list[int]],
        tiles: Sequence[bytes],
        values: dict[int, int],
        opened: Collection[int],
    ) -> dict[bytes, list[int]]:
        """What each sign may be, now that the blank cells are among the `values`."""
        kinds = {tiles[cell]: value for cell, value in values.items()}
        looks = [(value, self._look_of(tile)) for tile, value in kinds.items()]
        covered = (look.surround for value, look in looks if value == COVERED)
        seen = Surrounds((*self._surrounds.covered, *covered), self._surrounds.open)
        is_zero_blank = any(value == 0 and not look.shape for value, look in looks)
        are_mines_shown = sum(signs.get(tile, [])[:1] == [MINE] for tile in tiles) > 1
        just_opened, narrowed = {tiles[cell] for cell in opened}, {}
        for tile, meanings in signs.items():
            look = self._look_of(tile)
            meanings = [each for each in meanings if each or not is_zero_blank]
            if tile in just_opened:
                meanings = self._after_opening(look, meanings, are_mines_shown)
            elif seen.state_of(look.surround) == COVERED:
                meanings = [each for each in meanings if each > 8]
            elif look.shape and not are_mines_shown:  # any blot is a little like a mine or a flag
                far = self._distances(look.shape)
                meanings = [each for each in meanings if each <= 8 or far[each] < _CLEAR]
            narrowed[tile] = meanings
        return narrowed

    def _check(self, values: dict[int, int], groups: Collection[list[int]]) -> Search[None]:
        """Find numbers that clash, and blame the rarest tile that can be at fault."""
        if (yield from has_layout(self._grid, values)):
            return
        numbers = sorted((cells for cells in groups if values.get(cells[0], FLAG) <= 8), key=len)
        equal = [[c for c in sorted(values) if values[c] == digit] for digit in range(8, -1, -1)]
        for cells in (*numbers[:_MOST_SUSPECTS], *filter(None, equal)):
            if (yield from has_layout(self._grid, values | dict.fromkeys(cells, COVERED))):
                raise UnsureError(cells[0])
        raise UnsureError(numbers[0][0])

    def _decide(
        self, values: dict[int, int], cells: list[int], look: Look, meanings: list[int]
    ) -> Search[int]:
        """The one meaning of a doubtful sign that the rules allow."""
        assert look.shape
        allowed = []
        for value in meanings:
            if (yield from has_layout(self._grid, values | dict.fromkeys(cells, value))):
                allowed.append(value)
        if not allowed:  # a picture that we do not know is a mark if it is on a proven mine
            for cell in cells:
                if not (yield from has_layout(self._grid, values, [cell])):
                    return FLAG
        # A sign that appears by itself, or beside an open blank, is a number if it can be one.
        around = (values.get(other) for cell in cells for other in self._grid.neighbours(cell))
        if self._trusted or 0 in around:
            allowed = [value for value in allowed if value <= 8] or allowed
        far = [self._distances(look.shape)[value] for value in allowed]
        if not allowed or (len(far) > 1 and far[1] < _CLOSE_RIVAL * far[0]):
            raise UnsureError(cells[0])
        return allowed[0]

    def _check_shapes(self, looks: dict[int, Look], values: dict[int, int]) -> None:
        """Refuse two unlike shapes that were read as one digit, since one of them is misread."""
        digits = dict(self._digits)
        for cell, look in sorted(looks.items()):
            shape, value = look.shape, values[cell]
            if shape and value <= 8 and dist(shape, digits.setdefault(value, shape)) > _SAME_SIGN:
                raise UnsureError(cell)


def has_layout(grid: Grid, values: dict[int, int], safe: Collection[int] = ()) -> Search[bool]:
    """Say whether some layout of mines fits. A cell without a value counts as covered."""
    cells = bytes(min(values.get(cell, HIDDEN), HIDDEN) for cell in range(grid.size))
    try:
        yield from analyse(for_any_total(grid, cells, safe))
    except ValueError as problem:
        return isinstance(problem, TooHardError)
    return True


def _is_number(meanings: list[int]) -> bool:
    return bool(meanings) and meanings[0] <= 8
