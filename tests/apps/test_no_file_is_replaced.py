"""No program replaces a file of the user's unasked."""

import resource
import shutil

import pytest

from tests.support import ROOT, xcubes, xsupermine
from xpygames.rules.cubes import Box, Puzzle
from xpygames.store import StoreError
from xpygames.store.formats.cubefiles import format_puzzle, read_puzzle, write_puzzle

NOTES = "Buy milk.\n"
REPLAY = ROOT / "tests/store/samples/v1/sweeper/last.json"


@pytest.mark.parametrize(
    "line", ["deal -output game.evf", "convert ours.json game.evf", "convert club.rawvf game.evf"]
)
def test_a_command_replaces_a_file_only_by_force(desktop, line):
    shutil.copy(REPLAY, desktop.home / "ours.json")
    assert desktop.run("xpygames", "convert", "ours.json", "club.rawvf").returncode == 0
    target = desktop.home / "game.evf"
    target.write_text(NOTES)
    refused = desktop.run("xpygames", *line.split())
    assert refused.stderr == "xpygames: game.evf: the file exists; -force replaces it\n"
    assert (refused.returncode, target.read_text()) == (1, NOTES)
    assert desktop.run("xpygames", *line.split(), "-force").returncode == 0
    assert target.read_bytes() != NOTES.encode()


def test_convert_replaces_its_own_input_only_by_force(desktop):
    assert desktop.run("xpygames", "convert", str(REPLAY), "game.rawvf").returncode == 0
    path = desktop.home / "game.rawvf"
    path.write_bytes(typed := path.read_bytes().replace(b"\n", b"\r\n"))
    assert desktop.run("xpygames", "convert", path.name, path.name).returncode == 1
    assert path.read_bytes() == typed
    assert desktop.run("xpygames", "convert", "-force", path.name, path.name).returncode == 0
    assert path.read_bytes() == typed.replace(b"\r\n", b"\n")


def logs(folder):
    return {path.name: path.read_text() for path in folder.glob("*.log")}


def test_xcubes_keeps_notes_and_other_puzzles_beside_its_save(desktop):
    (desktop.home / "cubes.log").write_text(NOTES)
    game = xcubes.start(desktop, (3, 3, 1), "-seed", 1)
    game.press("r", "w")
    assert game.comment == "Saved to cubes.log; the old one is now cubes-1.log."
    first = logs(desktop.home)["cubes.log"]
    game.press("r", "w")
    picture, found = game.look("cubes"), logs(desktop.home)
    assert found.pop("cubes.log") != first
    assert found == {"cubes-1.log": NOTES, "cubes-2.log": first}
    assert game.finish() == ""
    game = xcubes.start(desktop, (3, 3, 1))
    game.press("g")
    game.wait_for_comment("Loaded")
    assert game.look("cubes") == picture


def test_xcubes_replaces_the_puzzles_own_save_after_moves_undo_and_get(desktop):
    game = xcubes.start(desktop, (3, 3, 1))
    game.press("Right", "w", "Right", "w", "u", "Down", "w", "g")
    game.wait_for_comment("Loaded")
    game.press("u", "w")
    assert (game.comment, list(logs(desktop.home))) == ("Saved to cubes.log", ["cubes.log"])
    assert len(read_puzzle(str(desktop.home / "cubes.log")).moves) == 1


def test_a_save_with_the_same_start_is_kept_if_it_holds_more(tmp_path):
    path, puzzle = tmp_path / "cubes.log", Puzzle(Box(3, 3, 1))
    noted = format_puzzle(puzzle) + NOTES
    path.write_text(noted)
    assert any(map(puzzle.move, range(6)))
    write_puzzle(str(path), puzzle)
    longer = path.read_text()
    write_puzzle(str(path), Puzzle(puzzle.box))
    assert write_puzzle(str(path), puzzle) is None
    assert logs(tmp_path) == {"cubes.log": longer, "cubes-1.log": noted, "cubes-2.log": longer}


def test_a_save_that_fails_leaves_the_old_file_under_its_name(tmp_path):
    (tmp_path / "cubes.log").write_text(NOTES)
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))
    try:
        with pytest.raises(StoreError):
            write_puzzle(str(tmp_path / "cubes.log"), Puzzle(Box(2, 2, 2)))
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert logs(tmp_path) == {"cubes.log": NOTES}


def test_xsupermine_replaces_only_a_deal(desktop):
    path = desktop.home / "medialab/mines.txt"
    path.parent.mkdir()
    path.write_text(NOTES)
    game = xsupermine.start(desktop, "-scenario", "easy")
    assert (game.status, path.read_text()) == (
        "Play on, but mines.txt could not be written.",
        NOTES,
    )
    path.write_bytes(b"\xef\xbb\xbf0, 3, 1\r\n\r\n15,15,0\r\n")
    game.click("message", "F2")
    assert len(xsupermine.Deal(path.parent, 9).mines) == 10
    assert "mines.txt: not written, because it holds something other than a deal" in game.finish()
