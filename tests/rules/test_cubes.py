from collections import Counter
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from xpygames.rules.chance import Chance
from xpygames.rules.cubes import (
    DOWN,
    IN,
    LEFT,
    OUT,
    RIGHT,
    SPACE,
    UP,
    Box,
    Puzzle,
    is_solvable,
    randomize,
)

boxes = st.builds(Box, *[st.integers(1, 4)] * 3)
seeds = st.integers(0, 2**32)


@pytest.mark.parametrize(
    ("direction", "place"), [(UP, 16), (RIGHT, 12), (DOWN, 10), (LEFT, 14), (IN, 4), (OUT, 22)]
)
def test_a_direction_is_the_way_that_the_brick_goes(direction, place):
    start = [*range(1, 14), SPACE, *range(14, 27)]
    puzzle = Puzzle(Box(3, 3, 3), start)
    assert puzzle.move(direction)
    assert (puzzle.tiles[13], puzzle.tiles[place], puzzle.space) == (start[place], SPACE, place)
    assert not puzzle.move(direction)
    assert list(puzzle.moves) == [direction]


@pytest.mark.parametrize(
    ("box", "unsolved"),
    [
        (Box(2, 1, 1), 1),
        (Box(1, 5, 1), 4),
        (Box(1, 1, 8), 7),
        (Box(2, 1, 2), 11),
        (Box(3, 2, 1), 359),
    ],
    ids=str,
)
def test_randomize_draws_every_unsolved_position_equally_often(box, unsolved):
    chance, each = Chance(1), 50
    counts = Counter(tuple(randomize(box, chance)) for _ in range(each * unsolved))
    assert len(counts) == unsolved
    assert tuple(box.solved) not in counts
    assert all(is_solvable(box, tiles) for tiles in counts)
    chi_squared = sum((count - each) ** 2 / each for count in counts.values())
    assert chi_squared < unsolved + 4 * (2 * unsolved) ** 0.5


def test_a_box_of_one_place_stays_solved():
    assert randomize(Box(1, 1, 1), Chance(1)) == [SPACE]


@given(boxes, seeds, st.lists(st.integers(0, 5), max_size=40))
def test_undo_and_redo_retrace_the_moves(box, seed, directions):
    puzzle = Puzzle(box, randomize(box, Chance(seed)))
    history = [list(puzzle.tiles)]
    history += [list(puzzle.tiles) for direction in directions if puzzle.move(direction)]
    moves = bytes(puzzle.moves)
    assert is_solvable(box, puzzle.tiles)
    for count in reversed(range(len(moves))):
        assert puzzle.undo()
        assert (puzzle.tiles, puzzle.moves) == (history[count], moves[:count])
    assert not puzzle.undo()
    for count in range(1, len(history)):
        assert puzzle.redo()
        assert (puzzle.tiles, puzzle.moves) == (history[count], moves[:count])
    assert not puzzle.redo()


def test_a_move_ends_redo_but_a_blocked_one_does_not():
    puzzle = Puzzle(Box(2, 2, 1))
    assert puzzle.play([RIGHT, RIGHT, DOWN]) == 1
    assert puzzle.undo() and not puzzle.move(UP) and puzzle.redo()
    assert puzzle.undo() and puzzle.move(DOWN) and not puzzle.redo()


def test_a_slide_pushes_all_the_bricks_in_line_with_the_space():
    box = Box(4, 2, 3)
    for space, place in product(range(box.size), repeat=2):
        start = box.solved[:-1]
        start.insert(space, SPACE)
        puzzle, moves = Puzzle(box, start), box.slide(space, place)
        axes = sum(a != b for a, b in zip(*map(box.coordinates, (space, place)), strict=True))
        if axes == 1:
            assert puzzle.play(moves) == len(moves) == box.distance(space, place)
            assert puzzle.space == place
        else:
            assert moves == []
