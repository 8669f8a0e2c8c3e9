import os
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from xpygames.rules.board import Board
from xpygames.rules.grid import Grid
from xpygames.rules.supermine import Round, Scenario
from xpygames.store.files import StoreError
from xpygames.store.formats.scenarios import ScenarioFolder, parse_values, plain_id, read_scenario

SAMPLES = Path(__file__).parents[1] / "samples" / "v1"
SAMPLE = Scenario(2, 40, 300, 1)


@pytest.fixture
def read(tmp_path):
    def read(data):
        (tmp_path / "s.txt").write_bytes(data)
        try:
            return read_scenario(str(tmp_path / "s.txt"))
        except StoreError as problem:
            assert str(problem).startswith(f"{tmp_path}/s.txt: ")
            return str(problem).partition(": ")[2]

    return read


@pytest.fixture
def folder(tmp_path):
    return ScenarioFolder(str(tmp_path / "folder"))


def test_the_kept_samples_are_read_and_written(folder):
    assert read_scenario(str(SAMPLES / "scenario.txt")) == SAMPLE
    assert str(SAMPLE) == "level 2, 16x16, 40 mines, 300 seconds, a super mine"
    folder.save("scenario", SAMPLE)
    folder.save_mines(Round(Board(Grid(16, 16), frozenset({255, 3, 18})), 18))
    for name in ("scenario.txt", "mines.txt"):
        assert Path(folder.path, name).read_bytes() == (SAMPLES / name).read_bytes()


@pytest.mark.parametrize(
    "data",
    [
        b"2\r\n40\r\n300\r\n1",
        b"2\r40\r300\r1\r",
        b"\xef\xbb\xbf\n 2 \n\n40\t\n  \n300\xc2\xa0\n1\n\n",
        b"+2\n040\n300\n01",
        "2\r\n40\r\n300\r\n1".encode("utf-16"),
    ],
)
def test_files_as_people_save_them(read, data):
    assert read(data) == SAMPLE


@pytest.mark.parametrize(
    ("data", "found"),
    [
        (b"", "0 lines"),
        (b"1 10 150 0", "1 line"),
        (b"x\n10\n0", "3 lines"),
        (b"1\n" * 5, "5 lines"),
    ],
)
def test_an_invalid_description(read, data, found):
    allowed = "there must be 4: level, mines, seconds, super mine"
    assert read(data) == f"invalid description: found {found}, but {allowed}"


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ("3 10 150 0", '"3" for level, but it must be 1 or 2'),
        ("1.5 10 150 0", '"1.5" for level, but it must be 1 or 2'),
        ("1 1_0 150 0", '"1_0" for mines, but at level 1 it must be a whole number from 9 to 11'),
        ("2 40 9 0", '"9" for seconds, but at level 2 it must be a whole number from 240 to 360'),
        ("1 10 150 1", '"1" for super mine, but at level 1 it must be 0'),
        ("2 40 300 \x1b[m", r'"\x1b[m" for super mine, but at level 2 it must be 0 or 1'),
    ],
)
def test_an_invalid_value(read, values, message):
    assert read(values.replace(" ", "\n").encode()) == f"invalid value: found {message}"


def test_exactly_the_table_is_allowed():
    table = {1: (9, 11, 120, 180, 0), 2: (35, 45, 240, 360, 1)}
    for level, (fewest, most, shortest, longest, supers) in table.items():
        for place, low, high in ((1, fewest, most), (2, shortest, longest), (3, 0, supers)):
            for value in range(-2, 400):
                values = [level, fewest, shortest, 0]
                values[place] = value
                if low <= value <= high:
                    assert parse_values(list(map(str, values))) == tuple(values)
                else:
                    with pytest.raises(StoreError, match="invalid value"):
                        parse_values(list(map(str, values)))


@given(st.text() | st.just("9" * 5000))
def test_any_text_is_a_value_or_gets_one_short_line(text):
    try:
        assert parse_values(["1", text, "150", "0"]).mines == int(text)
    except StoreError as problem:
        assert str(problem).isprintable() and len(str(problem)) < 2200


def test_a_huge_file_is_refused(tmp_path):
    path = tmp_path / "huge.txt"
    path.write_text("1\n10\n150\n0\n")
    os.truncate(path, 2**30)
    with pytest.raises(StoreError, match=r"huge\.txt: .*(large|more than)"):
        read_scenario(str(path))


@pytest.mark.parametrize(
    "name", ["", " ", "..", "../x", "/x", "a/b", "a\\b", "a\0", "mines", "Mines.TXT", "x" * 65]
)
def test_a_bad_id_reads_and_writes_nothing(folder, tmp_path, name):
    for use in (folder.load, lambda name: folder.save(name, SAMPLE)):
        with pytest.raises(StoreError, match="invalid ID"):
            use(name)
    assert list(tmp_path.iterdir()) == []


@given(st.lists(st.sampled_from([*"./\\a ~", ".txt"]), max_size=6).map("".join))
def test_an_id_stays_in_its_folder(text):
    try:
        name = plain_id(text)
    except StoreError:
        return
    assert os.path.dirname(os.path.normpath(os.path.join("/folder", name))) == "/folder"
    assert plain_id(name) == name


def test_ids_are_the_built_in_ones_and_the_files(folder):
    assert (folder.ids(), folder.load("easy")) == (["easy", "super"], (1, 10, 180, 0))
    for name in ("S-10", "S-2.txt", "easy"):
        folder.save(name, SAMPLE)
    for name in ("mines.txt", "notes.md", ".hidden.txt", "LOUD.TXT", "W.txt.txt", "S-2.txt.txt"):
        Path(folder.path, name).write_text("1\n9\n120\n0")
    assert folder.ids() == ["easy", "super", "LOUD", "S-2", "S-10", "W"]
    assert (folder.load("S-2"), folder.load("W")) == (SAMPLE, (1, 9, 120, 0))
    assert (folder.load("easy"), folder.load(" LOUD ")) == (SAMPLE, (1, 9, 120, 0))
    with pytest.raises(StoreError, match=r"absent\.txt"):
        folder.load("absent")


def test_the_default_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    assert ScenarioFolder().path == f"{tmp_path}/xpygames/scenarios"
    (tmp_path / "medialab").mkdir()
    assert ScenarioFolder().path == "medialab"


def test_nothing_is_written_through_a_link(tmp_path):
    (tmp_path / "letter").write_text("Dear")
    (tmp_path / "mines.txt").symlink_to("letter")
    with pytest.raises(StoreError, match="symbolic link"):
        ScenarioFolder(str(tmp_path)).save_mines(Round(Board(Grid(2, 2), frozenset({0})), None))
    assert (tmp_path / "letter").read_text() == "Dear"
