import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.mutation import mutations
from xpygames.rules.cubes import DOWN, RIGHT, UP, Box, Puzzle, PuzzleReplay, Timing
from xpygames.store.files import StoreError
from xpygames.store.formats.cubefiles import MOVE_LIMIT
from xpygames.store.formats.cubereplays import PUZZLE_FORMAT
from xpygames.store.unfinished import GameFile, saved_games

SAMPLE = Path(__file__).parents[1] / "samples/v1/cubes/unfinished/0000000001-5d0c7a31.json"


@pytest.fixture
def kept(store):
    """The file of an unfinished game, with the sample as its replay."""
    (store / "unfinished").mkdir(parents=True)
    data = f'{{"saved_at": 1, "ending": null, "replay": {SAMPLE.read_text()}}}'
    path = Path(GameFile("xcubes").path)
    path.write_text(f'{{"format": "xpygames saved game", "version": 1, "data": {data}}}')
    return path


def newest():
    [(file, saved)] = saved_games("xcubes")
    return file.replay_in(saved)


def contents(unfinished):
    puzzle, *standing = unfinished
    return puzzle.box, puzzle.start, puzzle.tiles, puzzle.moves, puzzle.undone, *standing


def test_the_kept_sample_is_read_and_written(kept):
    found = newest()
    puzzle = ((2, 2, 1), (3, 1, 2, 0), [0, 3, 2, 1], bytes([DOWN, RIGHT]), bytes([UP]))
    assert contents(found) == (*puzzle, "hint", True, False, None)
    written = json.loads(PUZZLE_FORMAT.encode(found))
    assert written["version"] == 2
    assert written["data"] == {**json.loads(SAMPLE.read_text())["data"], "timing": None}


@st.composite
def unfinished_puzzles(draw):
    box = Box(*(draw(st.integers(1, 4)) for _ in range(3)))
    puzzle = Puzzle(box, draw(st.permutations(box.solved)))
    for direction in draw(st.lists(st.integers(0, 5))):
        puzzle.move(direction)
    for _ in range(draw(st.integers(0, 5))):
        puzzle.undo()
    times = tuple(sorted(draw(st.integers(0, 10**6)) for _ in puzzle.moves))
    clock = (st.integers(10**6, 10**9), st.booleans(), st.booleans())
    timing = draw(st.none() | st.builds(Timing, st.just(times), *clock))
    return PuzzleReplay(puzzle, draw(st.text()), draw(st.booleans()), draw(st.booleans()), timing)


@given(unfinished_puzzles())
def test_what_is_written_is_read(unfinished):
    text = PUZZLE_FORMAT.encode(unfinished).decode()
    assert contents(PUZZLE_FORMAT.decode(text, "a")) == contents(unfinished)


@given(mutations(SAMPLE.read_bytes()))
def test_damage_gives_a_playable_puzzle_or_one_line(scratch, data):
    scratch.write_bytes(data)
    try:
        puzzle = PUZZLE_FORMAT.read(str(scratch)).puzzle
    except StoreError as problem:
        assert str(problem).isprintable()
    else:
        assert all(puzzle.redo() for _ in range(len(puzzle.undone)))
        assert sorted(puzzle.tiles) == list(range(puzzle.box.size))


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"x": 2', '"x": 9', '"x" must be from 1 to 8'),
        ("[3, 1,", "[3, 3,", "each number from 0 to 3 once"),
        ("[3, 1,", "[3, true,", "each number from 0 to 3 once"),
        ("[3, 1,", "[3, [],", "each number from 0 to 3 once"),
        ('"210"', '"2\\u00010"', "only the digits 0 to 5"),
        ('"210"', '"211"', "move 3 (right) goes through the wall"),
        pytest.param("210", "20" * (MOVE_LIMIT // 2) + "2", "at most 5,000,000", id="too long"),
        ('"undone": 1', '"undone": 4', '"undone" must be from 0 to 3'),
        ('"hint"', "null", '"help" must be of type str'),
        ('"recovered": true, ', "", "'recovered' is missing"),
    ],
)
def test_a_damaged_file_is_set_aside(kept, capsys, old, new, cause):
    kept.write_text(damaged := kept.read_text().replace(old, new))
    assert newest() is None
    assert cause in capsys.readouterr().err
    assert Path(f"{kept}.damaged-1").read_text() == damaged


def test_a_newer_file_is_left_alone(kept, capsys):
    kept.write_text(
        newer := kept.read_text().replace('cubes", "version": 1', 'cubes", "version": 3')
    )
    assert newest() is None
    assert "newer" in capsys.readouterr().err
    assert kept.read_text() == newer


def test_the_most_moves_fit_and_no_more():
    puzzle = Puzzle(Box(8, 8, 8))
    puzzle.moves += bytes([DOWN, UP]) * (MOVE_LIMIT // 2)
    PUZZLE_FORMAT.encode(PuzzleReplay(puzzle, "", False, False))
    puzzle.undone.append(DOWN)
    with pytest.raises(StoreError, match="at most 5,000,000 moves"):
        PUZZLE_FORMAT.encode(PuzzleReplay(puzzle, "", False, False))
