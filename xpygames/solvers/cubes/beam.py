"""A nearly shortest solution of a middling box, by a beam search that pattern tables guide."""

from __future__ import annotations

from collections import defaultdict
from typing import NamedTuple

from xpygames.rules.cubes import Box
from xpygames.solvers.cubes.board import PLACE_BITS, PLACE_MASK, SPACE_CODE, Board, Link, unwind
from xpygames.solvers.cubes.patterns import INDEX_BITS, field_bits, pattern_tables
from xpygames.solvers.search import Search

LARGEST_BEAMED = 32


class _Guide(NamedTuple):
    """How a brick counts in the estimate: it is in one group of each of two groupings.

    The indexes of all the groups lie side by side in one number.
    """

    unit: int  # what that number gains when the brick's place goes up by one
    table: bytes
    shift: int
    mask: int
    other_table: bytes
    other_shift: int
    other_mask: int


_Node = tuple[int, int, int, int, Link]  # indexes, packed bricks, space, space before, trail
# The positions for each place of the space. One large set would stall the search whenever it grew,
# was freed or was walked by the garbage collector, which skips a dict of plain numbers.
_Seen = list[dict[int, None]]
_last_guides: dict[Box, list[_Guide]] = {}


def _guides(box: Box) -> Search[list[_Guide]]:
    if box in _last_guides:
        return _last_guides[box]
    bits = field_bits(box)
    most = INDEX_BITS // bits
    bricks = range(box.size - 1)
    orders = list(bricks), sorted(bricks, key=box.coordinates)
    groups = [order[first : first + most] for order in orders for first in bricks[::most]]
    tables = yield from pattern_tables(box, groups)
    units = [0] * len(bricks)
    lookups: list[list[tuple[bytes, int, int]]] = [[] for _ in bricks]
    shift = 0
    for group, table in zip(groups, tables, strict=True):
        for field, brick in enumerate(group):
            units[brick] += 1 << shift + bits * field
            lookups[brick].append((table, shift, (1 << bits * len(group)) - 1))
        shift += bits * len(group)
    guides = [_Guide(unit, *one, *other) for unit, (one, other) in zip(units, lookups, strict=True)]
    _last_guides.clear()
    _last_guides[box] = guides
    return guides


def approach(board: Board, work: int) -> Search[None]:
    """Go to the solved position, or else to the most promising one that the search saw.

    `work` is about the number of positions to look at.
    """
    box = board.box
    expected_moves = box.size * sum(box) // 2
    width = work // expected_moves
    if not width:
        return
    guides = yield from _guides(box)
    indexes = sum(guide.unit * board.bricks.index(brick) for brick, guide in enumerate(guides))
    lookups = {lookup for guide in guides for lookup in (guide[1:4], guide[4:])}
    estimate = sum(table[indexes >> shift & mask] for table, shift, mask in lookups)
    beam: dict[int, list[_Node]] = {estimate: [(indexes, board.packed(), board.space, -1, None)]}
    seen: _Seen = [{} for _ in range(box.size)]
    best, best_link = estimate, None
    for depth in range(1, 2 * expected_moves):
        # A search that overruns goes on with a narrower beam, to keep near its budget.
        keep = width if depth <= expected_moves else width // 3 + 1
        beam = yield from _advance(board, guides, beam, seen, keep)
        if not beam:
            break
        lowest = min(beam)
        if lowest == 0:
            best_link = beam[0][0][4]
            break
        if (score := lowest + depth // 2) < best:
            best, best_link = score, beam[lowest][0][4]
    board.follow(unwind(best_link))
    for positions in seen:
        yield
        positions.clear()


def _advance(
    board: Board, guides: list[_Guide], beam: dict[int, list[_Node]], seen: _Seen, width: int
) -> Search[dict[int, list[_Node]]]:
    """The positions one move on from the best `width` new ones, by their estimates."""
    following: dict[int, list[_Node]] = defaultdict(list)
    neighbours = board.neighbours
    for estimate in sorted(beam):
        for indexes, packed, space, before, link in beam[estimate]:
            if packed in seen[space]:
                continue
            seen[space][packed] = None
            for place in neighbours[space]:
                if place == before:
                    continue
                brick = packed >> PLACE_BITS * place & PLACE_MASK
                unit, table, shift, mask, other, other_shift, other_mask = guides[brick]
                moved = indexes + unit * (space - place)
                swap = brick ^ SPACE_CODE
                after = packed ^ swap << PLACE_BITS * place ^ swap << PLACE_BITS * space
                following[
                    estimate
                    + table[moved >> shift & mask]
                    - table[indexes >> shift & mask]
                    + other[moved >> other_shift & other_mask]
                    - other[indexes >> other_shift & other_mask]
                ].append((moved, after, place, space, (place, link)))
            width -= 1
            if width % 200 == 0:
                yield
                if not width:
                    return following
    return following
