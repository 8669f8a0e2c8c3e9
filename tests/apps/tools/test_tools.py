import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from tests.support.history import add, entry
from xpygames import __version__
from xpygames.apps.tools import SUBCOMMANDS
from xpygames.rules.chance import Chance
from xpygames.rules.cubes import Box, Puzzle, randomize
from xpygames.store.formats.cubefiles import format_puzzle, read_puzzle, write_puzzle
from xpygames.store.history import Category

MANUAL = Path(__file__).parents[3] / "man" / "xpygames.6"
COMMAND = Path(sys.executable).with_name("xpygames")


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    monkeypatch.delenv("DISPLAY", raising=False)

    def run(*arguments, stdout=subprocess.PIPE):
        done = subprocess.run(
            [COMMAND, *arguments], cwd=tmp_path, stdout=stdout, stderr=subprocess.PIPE, text=True
        )
        return done.returncode, done.stdout, done.stderr

    return run


@pytest.mark.parametrize("dashes", ["-", "--"])
def test_help_and_version(run, dashes):
    assert run(f"{dashes}version") == (0, f"xpygames (xpygames) {__version__}\n", "")
    code, text, _ = run(f"{dashes}help")
    assert code == 0
    assert all(name in text for name in SUBCOMMANDS)


@pytest.mark.parametrize(
    "arguments", [[], ["check-scenario"], ["solve-cubes"], ["records", "\x1b[2J"]]
)
def test_a_wrong_command_line(run, arguments):
    code, text, errors = run(*arguments)
    assert (code, text) == (2, "")
    assert errors.endswith(" -help'.\n")
    assert "\x1b" not in errors


def test_records_need_no_xlib(run, monkeypatch):
    add(entry(1234))
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    code, text, imports = run("records")
    assert code == 0
    assert "1.234 s   3BV 6" in text
    assert "xpygames.store.records" in imports
    assert "Xlib" not in imports


def test_records_of_a_newer_version(run, tmp_path):
    add(entry())
    with closing(sqlite3.connect(path := tmp_path / "xpygames/history.sqlite")) as connection:
        connection.execute("PRAGMA user_version = 99")
    code, text, errors = run("records")
    assert (code, text, errors.count("\n")) == (1, "", 1)
    assert errors.startswith(f"xpygames: {path}: written by a newer")


def test_records_of_all_games(run):
    assert run("records")[1].count(" yet.\n") == 4
    add(entry(1234))
    add(entry(0, category=Category.of_box((1, 3, 2)), moves=12, player="%s\x1b[2J\nbob"))
    add(entry(31_000, category=Category("xsupermine", 9, 9, 10), moves=7))
    add(entry(5000, category=Category("xsupermine", 16, 16, 40), moves=2, result="lost"))
    code, text, errors = run("records")
    assert (code, errors) == (0, "")
    crossings, sweepers, cubes, rounds = (part.splitlines() for part in text.split("\n\n"))
    assert crossings == ["xmines", "------", "No games yet."]
    assert "1.234 s" in sweepers[-1]
    assert cubes == ["xcubes", "------", r"3x2x1       12 moves  %s\x1b[2J\nbob"]
    assert rounds[2:] == ["mines 40, attempts 2, 5 s, lost", "mines 10, attempts 7, 31 s, won"]


@pytest.mark.parametrize("box", [Box(1, 1, 1), Box(1, 5, 1), Box(2, 2, 2), Box(3, 2, 4)], ids=str)
def test_a_solution_follows_the_saved_moves(run, tmp_path, box):
    puzzle = Puzzle(box, randomize(box, Chance(1)) if box.size > 1 else None)
    for direction in range(6):
        puzzle.move(direction)
    write_puzzle(f"{tmp_path}/cubes.log", puzzle)
    code, text, errors = run("solve-cubes", "cubes.log")
    assert (code, errors) == (0, "")
    (tmp_path / "solved.log").write_text(text)
    solved = read_puzzle(f"{tmp_path}/solved.log")
    assert solved.is_solved and solved.start == puzzle.start
    assert solved.moves.startswith(puzzle.moves)
    assert text == format_puzzle(solved)
    assert (tmp_path / "cubes.log").read_text() == format_puzzle(puzzle)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (format_puzzle(Puzzle(Box(2, 2, 1), [2, 1, 3, 0])), ": unsolvable: two bricks would"),
        (format_puzzle(Puzzle(Box(4, 1, 1), [2, 3, 1, 0])), ": unsolvable: the bricks are out"),
        ("sizeX: 2\nsizeY: 9\x1b\n", r", line 2: sizeY must be from 1 to 8, not '9\x1b'"),
    ],
    ids=["parity", "order", "damage"],
)
def test_cubes_that_cannot_be_solved(run, tmp_path, text, cause):
    (tmp_path / "cubes.log").write_text(text)
    code, output, errors = run("solve-cubes", "cubes.log")
    assert (code, output, errors.count("\n")) == (1, "", 1)
    assert errors.startswith(f"xpygames: cubes.log{cause}")


def test_the_shortest_solution_or_else_the_best_found(run, tmp_path):
    def solve(puzzle):
        write_puzzle(f"{tmp_path}/cubes.log", puzzle)
        code, text, errors = run("solve-cubes", "-shortest", "cubes.log")
        (tmp_path / "solved.log").write_text(text)
        solved = read_puzzle(f"{tmp_path}/solved.log")
        assert code == 0 and solved.is_solved
        return len(solved.moves), errors

    assert solve(Puzzle(Box(3, 3, 1), [8, 6, 7, 2, 5, 4, 3, 0, 1])) == (31, "")
    note = "xpygames: this is the best found: a 2x7x1 box is too large for a proof\n"
    assert solve(Puzzle(Box(2, 7, 1), [*range(1, 13), 0, 13])) == (1, note)


def test_output_that_goes_nowhere(run):
    with open("/dev/full", "w") as full:
        code, _, errors = run("records", stdout=full)
    assert (code, errors) == (1, "xpygames: cannot write the output: No space left on device\n")
    outlet, inlet = os.pipe()
    os.close(outlet)
    assert run("records", stdout=inlet)[2] == ""
    os.close(inlet)


def test_every_scenario_gets_a_verdict(run, tmp_path):
    texts = {"short": "1\n10\n", "wrong": "3\n10\n150\n0\n", "good": "1\n10\n150\n0\n"}
    for name, text in texts.items():
        (tmp_path / name).write_text(text)
    code, text, errors = run("check-scenario", "no\x1bfile", *texts)
    assert (code, errors) == (1, "")
    missing, short, wrong, good = text.splitlines()
    assert missing.startswith(r"no\x1bfile: cannot read")
    assert short.startswith("short: invalid description: ")
    assert wrong.startswith("wrong") and "invalid value: " in wrong
    assert good.startswith("good: ") and "150" in good
    assert run("check-scenario", "good") == (0, good + "\n", "")


def test_the_manual_is_clean_and_has_every_command():
    lint = subprocess.run(["mandoc", "-Tlint", "-Wwarning", MANUAL], capture_output=True)
    assert (lint.returncode, lint.stdout) == (0, b"")
    commands = MANUAL.read_text().replace("\\-", "-").split(".SH COMMANDS")[1]
    assert all(name in commands for name in SUBCOMMANDS)
