import os
import sys

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from tests.support.store import BOARD, BOARD_MBF, BOARD_TEXT, boards
from xpygames.rules.board import Board
from xpygames.rules.grid import Grid
from xpygames.store.files import StoreError
from xpygames.store.formats.boards import read_deal, write_board


def read(path, data):
    path.write_bytes(data)
    return read_deal(str(path)).board


@given(boards(), st.sampled_from([".txt", ".mbf"]))
def test_a_board_comes_back_whatever_it_is_renamed_to(scratch, board, suffix):
    write_board(f"{scratch}{suffix}", board)
    os.rename(f"{scratch}{suffix}", scratch)
    assert read_deal(str(scratch)).board == board


def test_the_name_chooses_what_is_written(tmp_path):
    for name, data in {"a.MBF": BOARD_MBF, "a": BOARD_TEXT.encode()}.items():
        write_board(str(tmp_path / name), BOARD)
        assert (tmp_path / name).read_bytes() == data


def test_utf_8_needs_no_chardet(scratch, monkeypatch):
    monkeypatch.setitem(sys.modules, "chardet", None)
    assert read(scratch, f"Müller's board\n{BOARD_TEXT}".encode()) == BOARD


def test_the_largest_board_is_text_only(tmp_path):
    board, path = Board(Grid(1000, 1000), frozenset(range(3, 10**6, 7))), tmp_path / "big"
    write_board(str(path), board)
    assert read(path, " ".join(path.read_text()).encode("utf-16")) == board
    with pytest.raises(StoreError, match="at most 255"):
        write_board(f"{path}.mbf", board)


@given(
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "latin-1"]),
    st.sampled_from(["\n", "\r\n", "\r", " \n\n", "\r\r\n"]),
    st.sampled_from(["", " ", "\t", ",", ";", "\xa0"]),
    st.sampled_from(["", "\n", "\x1a"]),
)
def test_a_grid_as_people_save_it(scratch, encoding, newline, gap, end):
    assume(gap.isascii() or not encoding.endswith(("le", "be")))  # without a BOM, that is binary
    text = newline + newline.join(gap.join(row) for row in BOARD_TEXT.split()) + end
    assert read(scratch, text.encode(encoding)) == BOARD


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_an_ellipsis_is_three_cells(scratch, encoding):
    assert read(scratch, BOARD_TEXT.replace("...", "\u2026").encode(encoding)) == BOARD


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", ": a board has at least 2 rows, not 0"),
        (b"*.\n", ": a board has at least 2 rows, not 1"),
        (b"*\n.\n", ", line 1: a row has 2 to 1000 cells, not 1"),
        (b"." * 1001, ", line 1: a row has 2 to 1000 cells, not 1001"),
        (b"..\n" * 1001, ", line 1001: a board has at most 1000 rows"),
        (b"\r\n*.\r\n\r\n.q", ", line 4: cell 2 is 'q'"),
        (b"*.\n...", ", line 2: the first row has 2 cells, but this one has 3"),
        (b"**\n**", ": every cell is a mine"),
        (bytes([2, 2, 0, 4, 0, 0, 0, 1, 1, 0, 1, 1]), ": every cell is a mine"),
        (bytes([1, 9, 0, 0]), "sides go from 2 to 255, but it is 1x9"),
        (BOARD_MBF[:-1], "with 3 mines it should have 10 bytes, not 9"),
        (BOARD_MBF[:-1] + b"\3", "byte 8: the mine at (3, 3) is outside 4x3"),
        (BOARD_MBF[:-2] + b"\4\0", "byte 8: the mine at (4, 0) is outside 4x3"),
        (BOARD_MBF[:-2] + b"\0\0", "byte 8: there is a mine at (0, 0) already"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_error_names_file_place_and_cause(scratch, data, message):
    with pytest.raises(StoreError) as caught:
        read(scratch, data)
    assert str(caught.value).startswith(str(scratch))
    assert message in str(caught.value)


@given(
    st.binary()
    | st.text("*. \n\r\x1b\x85").map(str.encode)
    | st.lists(st.sampled_from([0, 1, 2, 3, 0xD8, 0xFE, 0xFF])).map(bytes)
    | st.lists(st.integers(0, 0xFFFF)).map(lambda units: b"".join(u.to_bytes(2) for u in units))
)
def test_any_bytes_give_a_playable_board_or_one_line(scratch, data):
    try:
        board = read(scratch, data)
    except StoreError as problem:
        assert str(problem).isprintable()
    else:
        assert min(board.grid) >= 2
        assert board.mines < set(range(board.grid.size))
