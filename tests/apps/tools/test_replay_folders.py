"""`stats` and `review` on folders, and the players that the commands name."""

import csv
import json
import os

import pytest

from tests.support.clubs import ENDED, avf, evf, rawvf
from tests.support.tool import run_tool
from xpygames.store.formats import clubs
from xpygames.store.formats.replayformat import SWEEPER_FORMAT

FOUND = ["a/deep/1.AVF", "a/ours.json", "b\x1b.evf", "c.rawvf"]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    (top := tmp_path / "videos").joinpath("a/deep").mkdir(parents=True)
    (top / "c.rawvf").write_bytes(rawvf(name=b"=cmd()"))
    (top / "b\x1b.evf").write_bytes(evf(4))
    (top / "a/deep/1.AVF").write_bytes(avf())
    ours = clubs.read_replay(str(top / "c.rawvf"))._replace(player="", ended="")
    (top / "a/ours.json").write_bytes(SWEEPER_FORMAT.encode(ours))
    for name in ("notes.txt", "other.json", "._c.rawvf"):
        (top / name).write_text("{}")
    (top / "a/loop").symlink_to(top)
    os.mkfifo(top / "pipe.avf")
    return top


@pytest.mark.parametrize("command", ["stats", "review"])
def test_a_folder_stands_for_its_replays_in_order(folder, command):
    done = run_tool(command, "-json", folder)
    assert (done.returncode, done.stderr) == (0, "")
    files = [json.loads(line)["file"] for line in done.stdout.splitlines()]
    assert files == [f"{folder}/{name}" for name in FOUND]
    text = run_tool(command, folder).stdout
    assert f"\n{folder}/b\\x1b.evf:\n  " in text and "\x1b" not in text


@pytest.mark.parametrize("command", ["stats", "review"])
def test_a_bad_file_or_an_empty_folder_does_not_stop_the_rest(folder, tmp_path, command):
    (folder / "0.avf").write_bytes(b"")
    (tmp_path / "empty").mkdir()
    done = run_tool(command, "-json", tmp_path / "empty", folder)
    empty, bad = done.stderr.splitlines()
    assert "empty: this folder holds no replay" in empty and "0.avf: cannot be read" in bad
    assert (done.returncode, len(done.stdout.splitlines())) == (1, len(FOUND))


def test_csv_has_what_json_has_and_no_formula(folder):
    rows = list(csv.DictReader(run_tool("stats", "-csv", folder).stdout.splitlines()))
    first = json.loads(run_tool("stats", "-json", folder).stdout.splitlines()[0])
    assert rows[0] == {name: str(value) for name, value in first.items()} | {"won": "1"}
    assert [row["player"] for row in rows] == ["Zoë", "", "Zoë", "'=cmd()"]
    assert [row["ended"] for row in rows] == [ENDED, "", ENDED, ENDED]
    assert run_tool("stats", "-csv", "-json", folder).returncode == 2


def test_the_player_and_the_date_are_shown_if_known(folder):
    lines = run_tool("stats", folder / FOUND[0]).stdout.splitlines()
    assert [line.split(None, 1) for line in lines[:2]] == [["Player", "Zoë"], ["Date", ENDED]]
    assert run_tool("stats", folder / FOUND[1]).stdout.startswith("Field")


@pytest.mark.parametrize("name", FOUND[:2])
@pytest.mark.parametrize("player", ["Al", ""])
def test_convert_names_the_player(folder, name, player):
    run_tool("convert", "-player", player, folder / name, out := folder / "out.evf")
    assert clubs.read_replay(str(out)).player == player
