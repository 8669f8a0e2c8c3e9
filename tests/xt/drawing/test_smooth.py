"""Bitmaps at other sizes, judged by their coverage alone."""

from itertools import groupby, pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.mutation import examples
from xpygames.xt.bitmap import Bitmap, find_bitmap
from xpygames.xt.drawing.smooth import SOLID, filled

SCALES = [1.1, 1.25, 1.5, 1.75, 2, 2.3, 5]


def drawn(side, is_ink):
    rows = (sum(is_ink(x, y) << x for x in range(side)) for y in range(side))
    return Bitmap("drawn", side, side, tuple(rows))


def lines(picture):
    starts = range(0, len(picture.coverage), picture.width)
    return [picture.coverage[at : at + picture.width] for at in starts]


@pytest.mark.parametrize("scale", SCALES)
def test_bars_stay_crisp_and_equally_thick(scale):
    bars = drawn(32, lambda x, y: 2 < x < 30 and x % 5 in (3, 4) and 4 <= y < 28).scaled(scale)
    assert set(bars.coverage) == {0, SOLID}
    middle = lines(bars)[bars.height // 2]
    assert [len(list(run)) for ink, run in groupby(middle) if ink] == [int(2 * scale + 0.5)] * 6


@pytest.mark.parametrize("run", [1, 2, 3])
def test_a_staircase_becomes_a_straight_slope(run):
    wedge = drawn(32, lambda x, y: y < x // run).scaled(6)
    heights = [sum(column) / SOLID for column in zip(*lines(wedge), strict=True)][48:144]
    assert all(abs(after - before - 1 / run) < 0.2 for before, after in pairwise(heights))


def test_a_disc_is_round():
    disc = drawn(32, lambda x, y: abs(complex(x - 15.5, y - 15.5)) < 11).scaled(8)
    radii = [
        abs(complex(x - 127.5, y - 127.5))
        for y, line in enumerate(lines(disc))
        for x, ink in enumerate(line)
        if 4 < ink < SOLID - 4
    ]
    assert len(radii) > 100 and max(radii) - min(radii) < 4  # a plain enlargement has 9


def test_a_polygon_covers_its_area():
    triangle = Bitmap("", 20, 20, *filled([[3.3 + 1.2j, 18.7 + 6.1j, 0.4 + 19.5j]], 20, 20))
    assert sum(triangle.coverage) / SOLID == pytest.approx(148.0, abs=0.5)


@examples(60)
@given(st.lists(st.integers(0, 4095), min_size=1, max_size=12), st.integers(1, 60))
def test_any_bitmap_takes_any_size_and_its_shades_paint_its_coverage(rows, side):
    picture = Bitmap("noise", 12, len(rows), tuple(rows)).resized(side, side + 1)
    painted = bytearray(side * (side + 1))
    for coverage, runs in picture.shades().items():
        for x, y, width, _ in runs:
            painted[y * side + x : y * side + x + width] = [coverage] * width
    assert painted == picture.coverage and max(painted) <= SOLID


@examples(60)
@given(st.lists(st.integers(0, 4095), min_size=1, max_size=12))
def test_no_dot_is_lost(rows):
    dots = Bitmap("dots", 12, 2 * len(rows), tuple(r for row in rows for r in (row & 0x555, 0)))
    large = lines(dots.scaled(5))
    assert all(large[5 * y + 2][5 * x + 2] == SOLID for x, y, *_ in dots.rectangles())


def test_a_huge_picture_is_sampled():
    half = Bitmap("half", 1024, 1024, ((1 << 512) - 1,) * 1024)
    assert half.resized(10, 2).shades() == {SOLID: [(0, 0, 5, 1), (0, 1, 5, 1)]}


def test_the_man_leaves_room_for_his_digit_in_the_fine_set():
    man = find_bitmap("96/man.xbm", "")
    for number in range(9):
        digit = find_bitmap(f"96/small{number}.xbm", "")
        assert not any(a & b for a, b in zip(man.rows, digit.rows, strict=True))


@pytest.mark.parametrize(
    "rows", [(1,), (3,), (1, 1), (1, 2), (3, 3), (1, 3), (1, 2, 4), (2, 7, 2), (5, 0, 5)]
)
def test_specks_keep_their_ink_and_pinholes_stay_open(rows):
    speck = (0, 0, *(row << 2 for row in rows), *[0] * (6 - len(rows)))
    area = sum(row.bit_count() for row in rows)
    ink = Bitmap("", 8, 8, speck).resized(64, 64)
    hole = Bitmap("", 8, 8, tuple(row ^ 0xFF for row in speck)).resized(64, 64)
    assert sum(ink.coverage) / SOLID / 64 == pytest.approx(area, rel=0.3)
    assert 64 - sum(hole.coverage) / SOLID / 64 == pytest.approx(area, rel=0.3)
