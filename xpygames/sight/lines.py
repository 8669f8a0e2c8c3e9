"""The evenly spaced lines of a picture, along one of its two directions.

A set of pixels is an int, with bit y * width + x for each, so that a shift moves all of them.
"""

from __future__ import annotations

from math import ceil
from operator import mul

from xpygames.sight.picture import bits_from, digits_of

SMALLEST_PITCH = 10
FEWEST_CELLS = 4

_FAINTEST_EDGE = 7
_SHORTEST_EDGE = 6
_LARGEST_PITCH = 250
_BUSY = 0.25
"""A column is part of a cell's rim if it has this share of the edges of the busiest."""


class Lines:
    """The upright edges in a grey picture, and the columns of cells that they suggest.

    Transpose the picture for the rows.
    """

    def __init__(self, grey: bytes, width: int) -> None:
        self._width, self._size = width, len(grey)
        self._bends = _bends(grey, width)
        self._scores = self._score_pitches()
        self._edges = b""
        self.pitch = 0
        """From one cell to the next, within a pixel. 0 if nothing repeats."""
        self.starts: list[int] = []
        """Where each cell would begin, across the whole picture."""
        self.rim = 0
        """How far into a cell its inside begins."""

    def try_pitch(self, least: int) -> None:
        """Take the likeliest pitch from `least` upward."""
        scores = {pitch: score for pitch, score in self._scores.items() if pitch >= least and score}
        self.pitch, self.starts = 0, []
        if not scores:
            return
        best = max(scores, key=scores.__getitem__)
        for part in (4, 3, 2):
            near = max(range(best // part - 1, best // part + 2), key=lambda p: scores.get(p, 0))
            if scores.get(near, 0) > 0.8 * scores[best]:
                best = near
                break
        edges = self._long_edges(max(_SHORTEST_EDGE, best // 2))
        exact = range(best - 1, best + 3)
        self.pitch = max(exact, key=lambda pitch: (edges & edges >> pitch).bit_count())
        self._edges = digits_of(self._long_edges(self.pitch // 2), self._size)
        self._find_starts()

    def has_both_sides(self, start: int, y: int) -> bool:
        """Whether row `y` crosses an edge at each side of the cell that begins at `start`."""
        end, row = start + self.pitch, self._edges[y * self._width : (y + 1) * self._width]
        has_left = start < 3 or b"1" in row[start - 2 : start + self.rim + 2]
        return has_left and (end > self._width - 3 or b"1" in row[end - self.rim - 2 : end + 3])

    def _long_edges(self, length: int) -> int:
        found = 0
        for bends in self._bends:
            shifts, covered = [], 1
            while covered < length:
                shifts.append(step := min(covered, length - covered))
                covered += step
            for step in shifts:
                bends &= bends >> step * self._width
            for step in shifts:
                bends |= bends << step * self._width
            found |= bends
        return found

    def _score_pitches(self) -> dict[int, int]:
        """Count for each distance how many pixels of edges come three in a row."""
        scores, length, edges = {}, 0, 0
        for pitch in range(
            SMALLEST_PITCH - 1, min(_LARGEST_PITCH, self._width // FEWEST_CELLS) + 1
        ):
            if (wanted := max(_SHORTEST_EDGE, pitch // 12 * 5)) != length:
                length, edges = wanted, self._long_edges(wanted)
            # Cells may differ by a pixel, where a program shares out a width among them.
            pairs = edges & (edges | edges >> 1) >> pitch
            scores[pitch] = (pairs & (pairs | pairs >> 1) >> pitch).bit_count()
        return scores

    def _counts(self, share: float) -> list[int]:
        """Count in each column the pixels of repeated edges that are this share of a cell long."""
        pitch, width = self.pitch, self._width
        edges = self._long_edges(round(share * pitch))
        near = edges | edges << 1 | edges >> 1
        repeated = digits_of(edges & (near << pitch | near >> pitch), self._size)
        margin = [0] * (2 * pitch)
        return margin + [repeated[x::width].count(b"1") for x in range(width)] + margin

    def _find_starts(self) -> None:
        pitch = self.pitch
        # The longest edges are no part of a digit, but small or round cells have none.
        counts = self._counts(0.55)
        enough = sum(_in_a_row(counts, pitch)) / 8
        longer = map(self._counts, (0.93, 0.75))
        counts = next((each for each in longer if sum(_in_a_row(each, pitch)) >= enough), counts)
        common = _in_a_row(counts, pitch)
        counts = [count + 4 * each for count, each in zip(counts, common, strict=True)]
        anchor = max(range(len(common) - pitch), key=lambda x: sum(common[x : x + pitch]))
        usual = common[anchor : anchor + pitch]
        for _ in range(2):
            usual = _folded(counts, _places(counts, anchor, usual), pitch)
        is_busy = bytes(count > _BUSY * max(usual) for count in usual)
        calm = max((is_busy * 2).split(b"\1"), key=len)
        if not pitch // 4 <= len(calm) < pitch:
            return
        # An edge shows from one pixel before it to one after it.
        self.rim = max(1, (pitch - len(calm) - 2) // 2)
        shift = ((is_busy * 2).find(calm) + (len(calm) - pitch) // 2) % pitch
        starts = _places(counts, anchor + shift, usual[shift:] + usual[:shift])
        starts, last = [start - 2 * pitch for start in starts], self._width - pitch
        self.starts = [min(max(x, 0), last) for x in starts if -self.rim <= x <= last + self.rim]


def _bends(grey: bytes, width: int) -> tuple[int, int]:
    """Where brightness bends up, and where down, from left to right. A gradient does neither."""
    size = len(grey)
    spread = bytearray(2 * size)  # sixteen bits a pixel leave room for sums
    spread[::2] = grey
    level = int.from_bytes(spread, "little")
    level += level << 16
    level += level << 16 * width  # sums of four, in which a stipple is flat
    sides, middle = (level << 16) + (level >> 16), 2 * level
    bias = int.from_bytes((0x8000 - 2 * _FAINTEST_EDGE).to_bytes(2, "little") * size, "little")
    whole = (1 << 16 * size) - 1
    up, down = (
        bits_from((bias + difference & whole).to_bytes(2 * size, "little")[1::2], 0x80)
        for difference in (sides - middle, middle - sides)
    )
    inner = bits_from((b"\0\0" + b"\1" * (width - 3) + b"\0") * (size // width), 1)
    return up & inner, down & inner


def _in_a_row(counts: list[int], pitch: int) -> list[int]:
    """What three cells in a row have in common. That leaves out frames and buttons."""
    near = list(map(max, [0, *counts], counts, [*counts[1:], 0]))
    before, after = [0] * pitch + near, near[pitch:] + [0] * pitch
    return list(map(min, before, counts, after))


def _folded(counts: list[int], starts: list[int], pitch: int) -> list[int]:
    return [sum(each) for each in zip(*(counts[x : x + pitch] for x in starts), strict=True)]


def _places(counts: list[int], anchor: int, pattern: list[int]) -> list[int]:
    """The places of a pattern that repeats at about its own length, from one that is known.

    Cells mostly have one size, or else a size with a fraction. A few toolkits make the first ones
    a pixel larger.
    """
    pitch, mean = len(pattern), sum(pattern) / len(pattern)
    pattern_less_mean = [each - mean for each in pattern]
    fits = [
        sum(map(mul, pattern_less_mean, counts[x : x + pitch]))
        for x in range(len(counts) - pitch + 1)
    ]

    def spaced(step: float, phase: float) -> list[int]:
        first = (anchor + phase) % step
        return [int(first + n * step) for n in range(ceil((len(fits) - first) / step - 1e-6))]

    def fit(places: list[int]) -> float:
        return sum(map(fits.__getitem__, places))

    free = [anchor]
    for step in (pitch, -pitch):
        x = anchor
        while 0 < (x := x + step) < len(fits) - 1:
            free.append(x := max((x, x - 1, x + 1), key=fits.__getitem__))
    steps = (pitch + fraction / 50 for fraction in sorted(range(-49, 50), key=abs))
    fractional = max((spaced(step, n / 6) for step in steps for n in range(-2, 9)), key=fit)
    choices = ((1, spaced(pitch, 0)), (0.95, fractional), (0.85, sorted(free)))
    return max(choices, key=lambda choice: choice[0] * fit(choice[1]))[1]
