"""xpygames winrate with a solver of the user's, and when it is cut short."""

import os
import random
import signal
import subprocess
import time
from pathlib import Path

import pytest

from tests.apps.tools.test_tools_mines import COMMAND, spawn
from xpygames.apps.tools.winrate import wins
from xpygames.play.crossing import CrossingSession
from xpygames.rules.sweep import LEVELS
from xpygames.solvers import mine_odds
from xpygames.solvers.crossing.player import crosses

SOLVERS = """
from xpygames.solvers import mine_odds, next_moves

def riskiest(position):
    odds = mine_odds(position)
    return [max(odds, key=odds.get)]

def broken(position): return 1 / 0
def wordy(position): return "no"
def astray(position): return [(9, 0)]
def stuck(position): return [(0, 0)]
"""


@pytest.fixture
def compare(tmp_path):
    (tmp_path / "mine.py").write_text(SOLVERS)
    return lambda name: spawn(f"winrate -level beginner -games 20 -solver {name}", cwd=tmp_path)


def riskiest(position):
    odds = mine_odds(position)
    return [max(odds, key=odds.get)]


def test_a_users_solver_plays_the_same_seeds(compare):
    ours = sum(wins(LEVELS["beginner"], "safe", seed) for seed in range(20))
    assert not any(wins(LEVELS["beginner"], "safe", seed, riskiest) for seed in range(20))
    _, text, _ = compare("mine:riskiest")
    assert "mine:riskiest: won 0 of 20" in text
    assert f"alone won 0 and alone lost {ours}: {-ours / 20:+.2%}" in text
    code, text, errors = compare("mine:next_moves")
    assert (code, errors) == (0, "")
    assert text.endswith("alone won 0 and alone lost 0: +0.00% +/- 0.00%\n")


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("mine", "give it as MODULE:FUNCTION"),
        ("yours:solve", "No module named 'yours'"),
        ("mine:solve", "/mine.py has no function 'solve'"),
        ("random:solve", f"{random.__file__} has no function 'solve'"),
        ("mine.py:stuck", "name the module, not its file: give mine:stuck in"),
        ("../bots/mine.py", "give mine:FUNCTION in the file's folder"),
        ("mine:broken", "it raised ZeroDivisionError: division by zero (seed "),
        ("mine:wordy", "'no' is no list of (row, column)"),
        ("mine:astray", "row 9, column 0 is not on the field"),
        ("mine:stuck", "it named no covered cell"),
    ],
)
def test_a_faulty_solver_gets_one_line(compare, name, cause):
    code, text, errors = compare(name)
    assert (code, text, errors.count("\n")) == (1, "", 1)
    assert f"-solver {name}: " in errors
    assert cause in errors


@pytest.mark.parametrize(
    ("victim", "number", "code", "message"),
    [
        ("parent", signal.SIGTERM, -signal.SIGTERM, ""),
        ("parent", signal.SIGINT, -signal.SIGINT, ""),
        ("worker", signal.SIGKILL, 1, "xpygames: one of the playing processes was killed\n"),
    ],
)
def test_no_process_is_left(victim, number, code, message):
    line = [COMMAND, "winrate", "-level", "beginner", "-games", "10000000", "-jobs", "2"]
    with subprocess.Popen(line, stderr=subprocess.PIPE, text=True) as process:
        children = Path(f"/proc/{process.pid}/task/{process.pid}/children")
        while len(workers := children.read_text().split()) < 2:
            time.sleep(0.01)
        os.kill(process.pid if victim == "parent" else int(workers[1]), number)
        # The workers share its standard error, which ends only when all of them have.
        assert process.communicate(timeout=30)[1] == message
    assert process.returncode == code


def test_xmines_plays_the_fields_of_its_seeds():
    level = LEVELS["intermediate"]
    fields = (CrossingSession(level, False, seed, lambda _: "").game.board for seed in range(30))
    won = sum(map(crosses, fields))
    code, text, errors = spawn("winrate -game xmines -level intermediate -games 30 -jobs 2")
    assert (code, errors) == (0, "")
    assert f"xmines, fields as seeds deal them: won {won} of 30" in text


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("-solver mine:riskiest", "-solver is not for xmines"),
        ("-firstclick safe", "-firstclick is not for xmines"),
        ("-rows 2 -columns 9", "at least 3 rows"),
        ("-rows 3 -columns 3 -mines 5", "at most 4 mines"),
    ],
)
def test_xmines_refuses_what_it_cannot_play(options, cause):
    code, text, errors = spawn(f"winrate -game xmines {options}")
    assert (code, text) == (2, "")
    assert cause in errors.splitlines()[0]
