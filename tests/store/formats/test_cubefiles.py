import os
import re
import resource
import signal
from pathlib import Path
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.store import contents, exit_code, fork
from xpygames.rules.cubes import LEFT, RIGHT, Box, Puzzle, is_solvable
from xpygames.store.files import StoreError
from xpygames.store.formats.cubefiles import (
    MOVE_LIMIT,
    format_puzzle,
    read_puzzle,
    reading,
    write_puzzle,
)

SAMPLE = Path(__file__).parents[1] / "samples" / "v1" / "cubes.txt"
TEXT = SAMPLE.read_text()


@pytest.fixture
def path(tmp_path):
    return tmp_path / "cubes.log"


def load(path, data):
    path.write_bytes(data if isinstance(data, bytes) else data.encode())
    return read_puzzle(str(path))


def complaint(path, data):
    with pytest.raises(StoreError) as caught:
        load(path, data)
    return str(caught.value).removeprefix(f"{path}, ")


def state(puzzle):
    return puzzle.box, puzzle.start, puzzle.moves, puzzle.tiles


def back_and_forth(count):
    puzzle = Puzzle(Box(2, 1, 1))
    puzzle.moves = bytearray([RIGHT, LEFT]) * (count // 2)
    return puzzle


@st.composite
def puzzles(draw):
    side = st.integers(1, 3) | st.just(8)
    box = Box(draw(side), draw(side), draw(side))
    tiles = box.solved
    draw(st.randoms(use_true_random=True)).shuffle(tiles)
    puzzle = Puzzle(box, tiles)
    for direction in draw(st.lists(st.integers(0, 5))):
        puzzle.move(direction)
    return puzzle


def test_the_kept_sample():
    puzzle = read_puzzle(str(SAMPLE))
    assert puzzle.box == Box(3, 2, 2)
    assert puzzle.tiles == [1, 5, 3, 4, 6, 9, 7, 2, 8, 10, 11, 0]
    assert format_puzzle(puzzle) == TEXT
    assert not puzzle.redo()
    assert sum(iter(puzzle.undo, False)) == 6
    assert puzzle.is_solved


@given(puzzles())
def test_round_trip(scratch, puzzle):
    write_puzzle(str(scratch), puzzle)
    assert state(read_puzzle(str(scratch))) == state(puzzle)


@pytest.mark.parametrize("count", [0, 998, 999, 1000, 1001, 1999, 2000, 9999, 10_000, 100_001])
def test_move_lines_around_each_thousand(count):
    puzzle = Puzzle(Box(2, 2, 2))
    puzzle.moves = bytearray(Random(count).choices(range(6), k=count))
    lines = format_puzzle(puzzle).partition("direction\n")[2].splitlines(keepends=True)
    assert lines == [f"{number}:\t{way}\n" for number, way in enumerate(puzzle.moves, 1)]


def test_an_unsolvable_position_loads(path):
    puzzle = load(path, TEXT.replace("  1   2 ", "  2   1 "))
    assert not is_solvable(puzzle.box, puzzle.tiles)


SPELLINGS = {
    "dir": lambda text: text.replace("direction", "dir"),
    "no heading": lambda text: text.replace("moves\tdirection\n", ""),
    "move": lambda text: re.sub(r"(\d+):\t", r"move \1: ", text),
    "move #": lambda text: re.sub(r"(\d+):\t", r"move #\1: ", text),
    "one line": lambda text: re.sub(r" \n+(?= )", " ", text),
    "beside its name": lambda text: text.replace("Position:\n", "Position:"),
    "commas": lambda text: re.sub(r"(\d) ", r"\1,", text),
    "sizes last": lambda text: re.sub(r"(?s)(.*?)(moves: \d+\n)", r"\2\1", text, count=1),
    "capitals": lambda text: re.sub(r"(\d+):\t", r"move \1: ", text).upper(),
    "no spaces": lambda text: re.sub(r":[ \t]", ":", text),
    "stray spaces": lambda text: text.replace("\n", " \t\n  ").replace(":", " : "),
    "blank lines": lambda text: "\n" + text.replace("\n", "\n\n"),
    "no last newline": str.rstrip,
    "DOS": lambda text: text.replace("\n", "\r\n") + "\x1a",
    "CR": lambda text: text.replace("\n", "\r"),
    "no-break spaces": lambda text: text.replace("\t", "\xa0"),
    "Latin-1": lambda text: text.replace("\t", "\xa0").encode("latin-1"),
    "BOM": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 LE": lambda text: text.encode("utf-16-le"),
    "UTF-16 BE": lambda text: text.encode("utf-16-be"),
}


@pytest.mark.parametrize("name", SPELLINGS)
def test_other_spellings(path, name):
    for puzzle in (read_puzzle(str(SAMPLE)), back_and_forth(10_000)):
        assert state(load(path, SPELLINGS[name](format_puzzle(puzzle)))) == state(puzzle)


DAMAGE = [
    (TEXT, "", "line 1: the file ends before 'sizeX:'"),
    ("sizeX: 3", "hello", "line 6: 'sizeX:' is expected, not 'startingPosition:'"),
    ("sizeX: 3", "sizeX: 9", "line 1: sizeX must be from 1 to 8, not '9'"),
    ("sizeY: 2", "sizeY: 0", "line 2: sizeY must be from 1 to 8, not '0'"),
    ("sizeY: 2", "sizeY: 2.5", "line 2: sizeY must be from 1 to 8, not '2.5'"),
    ("sizeZ", "sizeY", "line 3: sizeY is given twice"),
    ("sizeZ: 2", "", "line 6: 'sizeZ:' is expected, not 'startingPosition:'"),
    ("moves: 6", "moves: -1", "line 4: moves must be from 0 to 5,000,000, not '-1'"),
    ("moves: 6", "moves: 5000001", "line 4: moves must be from 0 to 5,000,000"),
    ("moves: 6", "moves: " + "9" * 9000, "line 4: moves must be from 0 to 5,000,000"),
    ("startingPosition:", "", "line 7: 'startingPosition:' is expected"),
    ("  5 ", "  4 ", "line 8: brick 4 is there twice"),
    ("  5 ", "  0 ", "line 11: the space (0) is there twice"),
    ("  5 ", " 12 ", "line 8: a brick must be from 0 to 11, not '12'"),
    ("  5 ", "", "line 14: brick 5 is missing: the position fills 11 of its 12 places"),
    (TEXT[TEXT.index("  7 ") :], "", "line 8: brick 7 is missing"),
    ("  0 ", "  0 12", "line 11: too many bricks for a box of 3x2x2"),
    ("  0 \n", "  0\n12", "line 12: too many bricks for a box of 3x2x2"),
    ("moves: 6", "moves: 7", "line 20: too few moves: the file ends after 6 of 7"),
    ("moves: 6", "moves: 5", "line 20: too many moves: 'moves:' gives 5"),
    ("3:\t4\n", "", "line 17: move 3 is expected, not '4: 0'"),
    ("3:\t4", "3:\t6", "line 17: a direction must be from 0 to 5, not '6'"),
    ("3:\t4", "3:", "line 17: a direction must be from 0 to 5, not ''"),
    ("3:\t4", "3:\t5", "line 17: move 3 (out) goes through the wall"),
    ("3:\t4", "3" * 70_000, "line 17: the line is too long"),
    ("6:\t5\n", "6:\t5\nbye", "line 21: the end of the file is expected, not 'bye'"),
]


@pytest.mark.parametrize(("old", "new", "message"), DAMAGE, ids=[each[2] for each in DAMAGE])
def test_damage(path, old, new, message):
    assert complaint(path, TEXT.replace(old, new, 1)).startswith(message)


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("15000:\t3", "15000:\t1", "line 15010: move 15000 (right) goes through the wall"),
        ("15000:\t3", "15001:\t3", "line 15010: move 15000 is expected, not '15001: 3'"),
        ("15000:\t3\n", "15000:\t3 ", "line 15010: a direction must be from 0 to 5"),
        ("moves: 20000", "moves: 14999", "line 15010: too many moves"),
        ("moves: 20000", "moves: 20001", "line 20010: too few moves"),
    ],
)
def test_damage_deep_in_a_long_file(path, ending, old, new, message):
    text = format_puzzle(back_and_forth(20_000)).replace(old, new).replace("\n", ending)
    assert complaint(path, text).startswith(message)


JUNK = st.binary(max_size=4) | st.text("0123456789:#- \n\r", max_size=4).map(str.encode)


@given(st.lists(st.tuples(st.integers(0, len(TEXT)), st.integers(0, 3), JUNK), max_size=3))
def test_any_edit_loads_or_names_a_line(scratch, edits):
    data = bytearray(TEXT.encode())
    for start, length, junk in edits:
        data[start : start + length] = junk
    try:
        puzzle = load(scratch, bytes(data))
    except StoreError as problem:
        assert re.fullmatch(rf"{re.escape(str(scratch))}, line \d+: .+", str(problem))
        assert str(problem).isprintable()
    else:
        assert sorted(puzzle.tiles) == list(range(puzzle.box.size))
        assert state(load(scratch, format_puzzle(puzzle))) == state(puzzle)


def test_no_cut_file_loads(path):
    for length in range(len(TEXT.rstrip())):
        assert complaint(path, TEXT[:length]).startswith("line ")


def test_what_is_no_save_file(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with open(tmp_path / "huge", "wb") as file:
        file.truncate(2**30)
    causes = {"pipe": "ends before", "huge": "too large", "none": "No such", ".": "directory"}
    for name, cause in (causes | {"/dev/zero": "too long", "\0": "not a possible"}).items():
        with pytest.raises(StoreError, match=cause):
            read_puzzle(str(tmp_path / name))


@pytest.mark.slow
def test_the_limit_is_the_same_both_ways(path):
    puzzle = back_and_forth(MOVE_LIMIT)
    write_puzzle(str(path), puzzle)
    steps, pauses = reading(str(path)), 0
    with pytest.raises(StopIteration) as end:
        while True:
            next(steps)
            pauses += 1
    assert pauses > 1
    assert end.value.value.moves == puzzle.moves
    path.write_text(TEXT)
    puzzle.move(RIGHT)
    with pytest.raises(StoreError, match=r"cubes\.log: cannot write: 5,000,001 moves are too many"):
        write_puzzle(str(path), puzzle)
    assert path.read_text() == TEXT


@pytest.mark.parametrize("is_killed", [False, True])
def test_a_write_that_stops_halfway_leaves_the_old_file(path, is_killed):
    def write():
        signal.signal(signal.SIGXFSZ, signal.SIG_DFL if is_killed else signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))
        with pytest.raises(StoreError, match="cannot write: File too large"):
            write_puzzle(str(path), back_and_forth(1000))

    path.write_text(TEXT)
    assert exit_code(fork(write)) == (-signal.SIGXFSZ if is_killed else 0)
    assert path.read_text() == TEXT
    assert is_killed or list(contents(path.parent)) == [path]
