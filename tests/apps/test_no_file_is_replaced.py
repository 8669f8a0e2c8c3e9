"""No program replaces a file of the user's unasked."""

import shutil

import pytest

from tests.support import ROOT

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
