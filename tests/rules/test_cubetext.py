"""Scrambles and solutions as text."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from xpygames.rules.chance import Chance
from xpygames.rules.cubes import DOWN, IN, LEFT, OUT, RIGHT, UP, Box, is_solvable, randomize
from xpygames.rules.text.cubetext import format_scramble, format_solution, parse_scramble

SIDES = st.integers(1, 8)


@given(st.builds(Box, SIDES, SIDES, SIDES), st.integers(0, 999))
def test_any_position_reads_back(box, seed):
    tiles = randomize(box, Chance(seed))
    assert parse_scramble(format_scramble(box, tiles)) == (box, tiles)


@given(st.lists(st.integers(0, 5)))
def test_a_solution_spells_its_moves(moves):
    text = format_solution(moves)
    assert not re.search(r"([A-Z])\d*\1", text)
    spelt = re.sub(r"(\D)(\d+)", lambda run: run[1] * int(run[2]), text)
    assert list(map("URDLIO".index, spelt)) == moves


def test_the_written_forms():
    assert format_solution([UP, RIGHT, DOWN, LEFT, LEFT, IN, OUT]) == "URDL2IO"
    assert format_scramble(Box(2, 2, 2), Box(2, 2, 2).solved) == "1 2/3 4|5 6/7 0"


@given(st.text("0123 /|\n_,x#:.", max_size=20) | st.text(max_size=20))
def test_any_text_is_a_solvable_position_or_refused(text):
    try:
        box, tiles = parse_scramble(text)
    except ValueError as problem:
        assert str(problem) and "%{" not in str(problem)
    else:
        assert sorted(tiles) == list(range(box.size)) and is_solvable(box, tiles)


@pytest.mark.parametrize(
    "text",
    [
        "  1  2 3 / 4 0 5 /\r\n",
        "\ufeff1,2,3/4,0,5",
        "Scramble: 1 2 3/4 _ 5.",
        "My best 3x2\n\n01\t02\t03\n04\t00\t05\n\n",
        '"1\u00a02 3/\n4 0 5"  # easy',
        "```\n[1, 2, 3],\n[4, 0, 5]\n```",
    ],
)
def test_as_people_type_it(text):
    assert parse_scramble(text) == (Box(3, 2, 1), [1, 2, 3, 4, 0, 5])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no scramble"),
        ("2 1/3 0", "unsolvable: two bricks"),
        ("2 1 0", "cannot pass each other"),
        ("1 2/3 O", "O.? is no brick"),
        ("1 2/3", "row 2 has 1 number, but the first has 2"),
        ("1 2/3 4|5 0", "layer 2 has 1 row,"),
        ("1 2/2 0", "2 is there twice, and 3 is missing"),
        ("1 2/3 4", "no brick 4, and 0 is missing"),
        ("1 2 3 4 5 6 7 8 0", "put / between rows"),
        ("1 2/3 4\n5 6/7 0", "rows or layers"),
        ("1 2\n\n3 0", "rows or layers"),
        pytest.param("1 " * 20_000, "the limit is 20,000", id="long"),
    ],
)
def test_a_bad_one_gets_its_cause(text, cause):
    with pytest.raises(ValueError, match=cause):
        parse_scramble(text)


def test_nested_lists_give_rows_and_layers():
    assert parse_scramble("[[4,1,3],[7,2,6],[0,5,8]]") == parse_scramble("4 1 3/7 2 6/0 5 8")
    assert parse_scramble("[[[1, 2], [3, 4]], [[5, 6], [0, 7]]]") == parse_scramble(
        "1 2/3 4|5 6/0 7"
    )
