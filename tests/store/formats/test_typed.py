"""Boards, positions, scenarios and cube saves as people write them."""

import re

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from tests.support.store import boards
from xpygames.rules.board import Board
from xpygames.rules.chance import Chance
from xpygames.rules.grid import Grid
from xpygames.rules.supermine import Scenario
from xpygames.rules.sweep import Level, Rules, Sweep
from xpygames.rules.text.positiontext import format_position
from xpygames.solvers.position import Position
from xpygames.store.files import StoreError
from xpygames.store.formats.boards import read_deal, write_board
from xpygames.store.formats.cubefiles import read_puzzle
from xpygames.store.formats.layouts import BoardFile
from xpygames.store.formats.scenarios import read_scenario

BOARD = Board(Grid(2, 4), frozenset({0, 6}))
POSITION = "001..\n002..\n002..\n001.."


def read(path, text):
    path.write_text(text)
    return read_deal(str(path))


@pytest.mark.parametrize(
    "text",
    [
        "*,,.,.\n.,.,*,\n",
        "*;;;\n;;*;\n",
        '"*",""," ",""\n"","","*",""\n',
        "*\t\t\t\n\t\t*\t\n",
        "*,.,.,.,\n,,,,\n.,.,*,.,\n,,,,\n",
        ",*,.,.,.\n,.,.,*,.\n",
        "My board, 2 mines\n====\n# easy\n*...  # top row\n// next\n..*.\nHave fun\n",
        "4x2\n*\n  *\n",
        "4 x 2 x 2\n*...\n..*.",
        "Title\n2 4\n*...\n..*.",
        "4x2\n*\n    *\n",
        "Xooo\nooxo",
        "#---\n--#-",
        "1000\n0010",
        "1,0,0,0\n0,0,1,0",
        "*211\n12*1",
        "9 2 1 1\n1 2 9 1",
        "-1,2,1,1\n1,2,-1,1",
        "04 02 00 02 00 00 02 01",
        "A board\n0x04, 0x02, 0x00, 0x02,\n0x00, 0x00, 0x02, 0x01\n",
        "0402000200000201",
        "4x2:82",
        "Game ID: 4x2n2a:u82",
    ],
)
def test_the_forms_of_a_board(scratch, text):
    assert read(scratch, text) == BoardFile(BOARD)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("*\n **\n", "line 1: blanks are cells here, but the lines differ in length"),
        ("*   \n  * \n", "line 1: the spaces may all be cells"),
        ("*  *\n\n ** \n", "line 2: a line with no signs may be a row or a gap"),
        ("*,,.,.\n.,.,*,\n,,,\n", "line 3: a line with no signs"),
        ("*,,.\n.,,*\n", "line 1: a column is empty in every row"),
        ("*,,.,.,\n.,.,*,,\n", "line 1: a column is empty in every row"),
        ("*  * \n **  \n", "line 1: a column is empty in every row"),
        ("*.x\n...", "'x' and '*' may mean the same or not"),
        ("---\n*..\n...", "'.' and '-' may mean the same or not"),
        ("*2\n11", "line 1: cell 2 is 2, but it touches 1 mine"),
        ("5x2\n*...\n..*.", "line 1: the size is given as 5x2, but the grid has 4 columns"),
        ("4x2x3\n*...\n..*.", "given as 3, but the board has 2"),
        ("*..q\n..*.\n....", "line 1: cell 4 is 'q'"),
        ("#..q\n..#.\n....", "line 1: cell 4 is 'q'"),
        ("*.\n..\nSecond\n.*\n..", "line 3: cell 1 is 'S'"),
        ("04 02 00 02 00 00 02", "with 2 mines it should have 8 bytes, not 7"),
        ("9x9#12345", "holds a seed"),
        ("4x2:820", "has 2 hexadecimal digits, not 3"),
        ("4x2:0,0,82", "row 0, column 0 is no safe cell"),
        ("*.\n..\n# start: 1,0", "line 3: a start is written as in"),
        ('{"mines": [[0, 2]]}', "The formats are a text grid, MBF"),
        ("[[0,1],\n[1,0]]", "The formats are a text grid, MBF"),
    ],
)
def test_a_board_with_a_fault_or_two_readings(scratch, text, message):
    with pytest.raises(StoreError, match=re.escape(message)):
        read(scratch, text)


def test_a_masked_game_id(scratch):
    """The ID is one that Simon Tatham's Mines made."""
    board, start, count, _ = read(scratch, "9x9:7,8,mc0d6254bc6da9d1f40490\n4x2:82\n")
    assert (len(board.mines), board.three_bv(), start, count) == (10, 14, 8 * 9 + 7, 2)


@given(boards(), st.data())
def test_a_start_comes_back(scratch, board, data):
    start = data.draw(st.sampled_from(sorted(set(range(board.grid.size)) - board.mines)))
    write_board(str(scratch), board, start)
    assert read_deal(str(scratch)) == BoardFile(board, start)


@pytest.mark.parametrize(
    "text",
    [
        "  1..\n  2..\n  2..\n  1..\n",
        "  1.. \n\n  2.. \n  2.. \n  1.. \n",
        "    1 . .\n    2 . .\n    2 . .\n    1 . .\n",
        ",,1,.,.\n,,2,.,.\n,,2,.,.\n,,1,.,.\n,,,,\n",
        ",,1.0,.,.\n,,2.0,.,.\n,,2.0,.,.\n,,1.0,.,.\n",
        "0,0,1,,\n0,0,2,,\n0,0,2,,\n0,0,1,,\n",
        "   001..\n   002..\n   002..\n   001..\n",
        "..1xx\n..2XX\n..2xx\n..1xx",
        "--1##\n--2F#\n# a note\n--2##\n--1##",
        "\uff10\uff10\uff11\uff0e.\n002..\n002..\n001..",
        "001?.\n002*.\n002..\n001..",
        "5x4x3\n001HH\n002FH\n002HH\n001HH\nMSG: over",
        "Where next?\n5 4 3\n001..\n002..\n002..\n001..",
    ],
)
def test_the_forms_of_a_position(text):
    assert Position.parse(text, 3) == Position.parse(POSITION, 3)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (",,NaN,.,.\n,,2,.,.\n,,1,.,.", "line 1: 'N' is none of"),
        ("#N/A,1,.,.\n0,1,.,.\n0,1,.,.", "line 1: 'N' is none of"),
        (".1?\n.1?", "'.' and '?' may both be covered"),
        ("1x.\n1..", "'.' and 'x' may both be covered"),
        ("---\n01.\n01.", "'-' and '.' may both be covered"),
        ("0,1,.\n1,,.", "line 2: an empty cell may be covered or an open 0"),
        (",1,.\n.,,1", "line 1: a blank is no open 0 here"),
        ("..1 \n111 \n\n    \n 11 \n 1. ", "line 3: a line with no signs"),
        ("3x2\nxxx\n1xx", "line 1: this may be the size or a row"),
        ("3x2x2\n1HH\nHHH", "its size line gives 2 mines, not 3"),
    ],
)
def test_a_position_with_two_readings(text, message):
    with pytest.raises(ValueError, match=re.escape(message)):
        Position.parse(text, 3)


def test_an_empty_line_is_no_row_where_no_blank_is_a_cell():
    assert Position.parse(".,.\n\n1,1\n\n1,1\n\n.,.", 2).grid == Grid(4, 2)


@st.composite
def games(draw):
    grid = Grid(draw(st.integers(2, 9)), draw(st.integers(2, 9)))
    level = Level(grid, draw(st.integers(1, max(1, grid.size // 6))))
    game = Sweep(level, Rules("opening"), Chance(draw(st.integers(0, 10**6))))
    for cell in draw(st.lists(st.integers(0, grid.size - 1), min_size=1, max_size=4)):
        (game.mark if game.is_mine(cell) else game.open)(cell)
    assume(not game.outcome)
    return game


def written(game):
    return format_position(*game.level, bytes(game.shown), game.flags)


@given(games())
def test_a_saved_position_comes_back(game):
    assert Position.parse(written(game), None) == Position.seen(game)


@given(games(), st.sampled_from(["", " ", ",", ", ", ";", "\t"]), st.sampled_from(["", " ", "\n"]))
def test_the_signs_of_the_first_release_read_as_they_did(game, gap, end):
    rows = written(game).replace("H", ".").split()[1:]
    text = "".join(gap.join(row) + end + "\n" for row in rows)
    assert Position.parse(text, game.mine_count) == Position.seen(game)


@given(games(), st.sampled_from(["", " ", ",", "\t"]), st.sampled_from(".xH?"), st.booleans())
def test_blank_zeros_are_read_right_or_refused(game, gap, covered, has_size):
    size, *rows = written(game).split()
    rows = [gap.join(row.replace("H", covered)).replace("0", " " * (gap in " ")) for row in rows]
    seen = Position.seen(game)
    columns = game.grid.columns
    assume(has_size or any(seen.cells[columns - 1 :: columns]))  # else it is a stray blank
    assume(has_size or gap in (",", "\t") or any(seen.cells[::columns]))  # else it is an indent
    try:
        found = Position.parse("\n".join([size] * has_size + rows), game.mine_count)
    except ValueError:
        assert not has_size or covered == "x"
    else:
        assert found == seen


@given(boards(), st.sampled_from(["", " ", ",", "\t"]), st.booleans())
def test_blank_safe_cells_are_read_right_or_refused(scratch, board, gap, has_size):
    assume(board.mines)
    rows, columns = board.grid
    cells = ["*" if at in board.mines else " " * (gap in " ") for at in range(board.grid.size)]
    lines = [gap.join(cells[at : at + columns]) for at in range(0, len(cells), columns)]
    try:
        found = read(scratch, "\n".join([f"{columns}x{rows}"] * has_size + lines))
    except StoreError:
        assert gap in " " and not has_size
    else:
        assert found.board == board


PIECES = [*'*.x#019-?FH ,;\t"\n\n\n', "3x2", "2 2", "Title", "# start: ", "4x2:", "m", "//", "02 "]


@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_any_text_gives_a_field_or_one_line(scratch, text):
    try:
        position = Position.parse(text, 1)
        assert len(position.cells) == position.grid.size > 0 and max(position.cells) <= 9
    except ValueError as problem:
        assert re.match(r"line \d|there is no row|its size line", str(problem))
    try:
        board = read(scratch, text).board
        assert min(board.grid) >= 2 and board.mines < set(range(board.grid.size))
    except StoreError as problem:
        assert re.match(r", line \d|: ", str(problem).removeprefix(str(scratch)))


def test_remarks_in_a_scenario(scratch):
    scratch.write_text('Hard one\n# level\n2\n40  # mines\n"300",\n// super\n1\nGood luck\n')
    assert read_scenario(str(scratch)) == Scenario(2, 40, 300, 1)


def test_remarks_in_a_cube_save(scratch):
    scratch.write_text(
        "My puzzle\nsizeX: 2 # wide\nsizeY: 1\n# 1 deep\nsizeZ: 1\nmoves: 2\nstartingPosition:\n"
        "1 0 // solved\n# the moves\nmove #1: 1 # right\n#2: 3\n# end\n"
    )
    puzzle = read_puzzle(str(scratch))
    assert (list(puzzle.start), list(puzzle.moves)) == ([1, 0], [1, 3])
    scratch.write_text("\nDear diary\nmore words\n")
    with pytest.raises(StoreError, match="line 2: 'sizeX:' is expected, not 'Dear diary'"):
        read_puzzle(str(scratch))
