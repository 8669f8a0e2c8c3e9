import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.store import game
from xpygames import __version__
from xpygames.apps.tools import SUBCOMMANDS
from xpygames.rules.outcome import Outcome
from xpygames.store.records import record_game

MANUAL = Path(__file__).parents[2] / "man" / "xpygames.6"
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
    assert all(each.name in text for each in SUBCOMMANDS)


@pytest.mark.parametrize("arguments", [[], ["check-scenario"], ["records", "\x1b[2J"]])
def test_a_wrong_command_line(run, arguments):
    code, text, errors = run(*arguments)
    assert (code, text) == (2, "")
    assert errors.endswith(" -help'.\n")
    assert "\x1b" not in errors


def test_records_need_no_xlib(run, monkeypatch):
    record_game(game(1234), Outcome.WON)
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    code, text, imports = run("records")
    assert code == 0
    assert "1.234 s   3BV 6" in text
    assert "xpygames.store.records" in imports
    assert "Xlib" not in imports


def test_records_of_a_newer_version(run, tmp_path):
    path = tmp_path / "xpygames/sweeper/records.json"
    path.parent.mkdir(parents=True)
    path.write_text('{"format": "xpygames records", "version": 99}')
    code, text, errors = run("records")
    assert (code, text, errors.count("\n")) == (1, "", 1)
    assert errors.startswith(f"xpygames: {path}: written by a newer")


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
    assert all(each.name in commands for each in SUBCOMMANDS)
