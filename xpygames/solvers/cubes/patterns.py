"""Pattern tables: the moves that a few bricks need to get home if the box holds no others.

An index holds the place of each brick in a field of bits. A set of indexes is one long number, so
the breadth-first search makes a move in all of them with one shift. That is quick enough for the
tables to need no file.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from xpygames.rules.cubes import Box
from xpygames.solvers.cubes.board import strides
from xpygames.solvers.search import Search

INDEX_BITS = 20


def field_bits(box: Box) -> int:
    """How many bits a place takes in an index."""
    return (box.size - 1).bit_length()


def pattern_tables(box: Box, groups: Iterable[Sequence[int]]) -> Search[list[bytes]]:
    """Tabulate for each group of bricks the moves that it needs from each index."""
    tables = []
    moves: dict[int, list[tuple[int, int]]] = {}
    for homes in groups:
        if len(homes) not in moves:
            moves[len(homes)] = yield from _moves(box, len(homes))
        tables.append((yield from _table(field_bits(box), homes, moves[len(homes)])))
    return tables


def _moves(box: Box, count: int) -> Search[list[tuple[int, int]]]:
    """Say for each brick and axis what a step adds to an index, and where it is allowed."""
    bits = field_bits(box)
    size = 1 << bits * count
    at = []
    for brick in range(count):
        run = 1 << bits * brick
        at_first, period = (1 << run) - 1, run << bits
        while period < size:
            at_first |= at_first << period
            period *= 2
        at.append([at_first << place * run for place in range(box.size)])
        yield
    apart = (1 << size) - 1
    for place in range(box.size):
        taken = 0
        for places in at:
            apart ^= apart & taken & places[place]
            taken |= places[place]
        yield
    moves = []
    for brick in range(count):
        for axis, stride in enumerate(strides(box)):
            inside = 0
            for place in range(box.size):
                if box.coordinates(place)[axis] + 1 < box[axis]:
                    inside |= at[brick][place]
            if inside:
                shift = stride << bits * brick
                moves.append((shift, inside & apart & apart >> shift))
            yield
    return moves


def _table(bits: int, homes: Sequence[int], moves: list[tuple[int, int]]) -> Search[bytes]:
    size = 1 << bits * len(homes)
    edge = 1 << sum(home << bits * brick for brick, home in enumerate(homes))
    reached, depth = edge, 0
    planes = [0] * 8  # for each bit of the distance, the indexes that have it set
    while edge:
        for bit in range(depth.bit_length()):
            if depth >> bit & 1:
                planes[bit] |= edge
        wider = reached
        for shift, allowed in moves:
            wider |= (edge & allowed) << shift | edge >> shift & allowed
        edge, reached, depth = wider ^ reached, wider, depth + 1
        yield
    length = (size + 7) // 8
    ones = int.from_bytes(b"\1" * length, "little")
    table = bytearray(8 * length)
    for offset in range(8):
        column = sum((plane >> offset & ones) << bit for bit, plane in enumerate(planes) if plane)
        table[offset::8] = column.to_bytes(length, "little")
        yield
    return bytes(table)
