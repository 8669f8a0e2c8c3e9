"""xpygames odds, deal and winrate"""

import json
import math
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.reasoning import wins_sweep
from xpygames.apps.tools import main
from xpygames.apps.tools.winrate import wins
from xpygames.apps.ttysweeper.options import OPTIONS, open_session
from xpygames.rules.grid import Grid
from xpygames.rules.sweep import LEVELS, Level
from xpygames.store.formats.boards import SIZE_LIMIT, read_deal

COMMAND = Path(sys.executable).with_name("xpygames")
POSITION = "..1000\n..2100\n..F211\n......\n"
TABLE = """\
    |   0   1   2   3   4   5
----+------------------------
  0 | 50% 50%   1   .   .   .
  1 | 50% 50%   2   1   .   .
  2 | 50%  ok   *   2   1   1
  3 | 50% 50% 50%  ok 50% 50%

Proven safe: row 2, column 1; row 3, column 3.
"""


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """The command, in this process."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    monkeypatch.setattr(signal, "signal", lambda *_: None)

    def run(line):
        monkeypatch.setattr(sys, "argv", ["xpygames", *line.split()])
        with pytest.raises(SystemExit) as end:
            main()
        return end.value.code, *capsys.readouterr()

    return run


def spawn(line, **options):
    done = subprocess.run([COMMAND, *line.split()], capture_output=True, text=True, **options)
    return done.returncode, done.stdout, done.stderr


@pytest.mark.parametrize(
    "data",
    [
        POSITION.encode(),
        POSITION.replace("\n", " \r\n\r\n").lower().encode("utf-8-sig"),
        " ".join(POSITION).encode("utf-16"),
    ],
)
def test_odds_prints_the_field(run, data):
    Path("field").write_bytes(data)
    assert run("odds field --mines 6") == (0, TABLE, "")


def test_odds_as_json(run):
    Path("field").write_text("1..\n...\n")
    code, text, _ = run("odds field -mines 2 -json")
    answer = json.loads(text)
    assert (len(answer.pop("moves")), answer.pop("reason")) == (1, None)
    best = answer.pop("guesses")[0]
    assert (best["cell"], best["risk"], best["fifty_fifty"]) == ([0, 2], 0.5, True)
    assert "50/50" in answer.pop("why_best")
    odds = [[None, 1 / 3, 0.5], [1 / 3, 1 / 3, 0.5]]
    assert answer == {"rows": 2, "columns": 3, "mines": 2, "odds": odds, "safe": [], "mined": []}
    assert code == 0


@pytest.mark.parametrize(
    ("field", "cell", "numbers", "flags", "text"),
    [
        ("1F1.", [0, 3], [[0, 2]], [[0, 1]], "Safe: the 1 has its mine already."),
        ("1.1F", [0, 3], [[0, 0], [0, 2]], [], "Wrong flag: one 1 forces 1 mine next to the other"),
        ("1F..", [0, 2], [], [[0, 1]], "Safe: no mine is left"),
        ("1...", [0, 1], [[0, 0]], [], "Mine: the 1 has no other cell"),
    ],
)
def test_odds_give_a_reason(run, field, cell, numbers, flags, text):
    Path("field").write_text(field)
    reason = json.loads(run("odds field -mines 1 -json")[1])["reason"]
    assert reason.pop("text").startswith(text)
    is_mine = text.startswith("Mine")
    assert reason == {
        "cell": cell,
        "mine": is_mine,
        "numbers": numbers,
        "flags": flags,
        "total": not numbers,
    }


@pytest.mark.parametrize(
    ("field", "mines", "advice"),
    [
        ("1.\n11", 1, "No move is left: every safe cell is open."),
        ("1.\n..", 1, ", a mine with a chance of 33.3%."),
        ("...\n...", 0, "row 0, column 2; and 3 more."),
    ],
)
def test_odds_gives_advice(run, field, mines, advice):
    Path("field").write_text(field)
    assert run(f"odds field -mines {mines}")[1].endswith(advice + "\n")


def test_odds_compare_the_guesses(run):
    Path("field").write_text(".10\n.10\n")
    lines = run("odds field -mines 1")[1].splitlines()
    assert lines[5:7] == [
        "row  column   risk  progress    win  note",
        "  0       0  50.0%     50.0%  50.0%  best, safest, forced 50/50",
    ]


def test_only_what_is_proven_looks_certain(run):
    Path("field").write_text(("." * 20 + "\n") * 20)
    for mines, sign in (1, " 1%"), (399, "99%"):
        table = run(f"odds field -mines {mines}")[1].partition("\n\n")[0]
        assert table.count(sign) == 400


@pytest.mark.parametrize(
    ("field", "start"),
    [
        ("1.\n\n.\x1b\n", r"field, line 3: '\x1b'"),
        ("1.\n...\n", "field, line 2: 3 cells"),
        ("", "field: there is no row"),
        ("8.\n..\n", "field: no layout"),
    ],
)
def test_odds_names_the_fault(run, field, start):
    Path("field").write_text(field)
    code, text, errors = run("odds field -mines 1")
    assert (code, text, errors.count("\n")) == (1, "", 1)
    assert errors.startswith(f"xpygames: {start}")


def test_odds_refuses_what_is_too_large(run):
    with open("huge", "wb") as file:
        file.truncate(2**30)
    cause = f"too large: the limit is {SIZE_LIMIT:,} bytes\n"
    assert run("odds huge -mines 1") == (1, "", f"xpygames: huge: {cause}")
    with open("huge", "rb") as file:
        assert spawn("odds - -mines 1", stdin=file) == (1, "", f"xpygames: standard input: {cause}")


def test_odds_reads_standard_input_without_xlib():
    environment = {**os.environ, "PYTHONPROFILEIMPORTTIME": "1"}
    code, text, imports = spawn("odds - --mines 6", input=POSITION, env=environment)
    assert (code, text) == (0, TABLE)
    assert "solvers.odds" in imports and "Xlib" not in imports


@pytest.mark.parametrize(
    "options",
    [
        "",
        "-level Beginner -firstclick opening",
        "-firstclick any",
        "-rows 7 -columns 11",
        "-noguess",
        "-noguess -firstclick any -level m -mines 50",
    ],
)
def test_deal_gives_the_board_of_the_games(run, options):
    options += " -seed 5"
    assert run(f"deal {options} -cell 2,3 -output board") == (0, "", "")
    two_dashes = f" {options}".replace(" -", " --")
    rows, _, start = Path("board").read_text().partition("# start: ")
    assert start == "row 2, column 3\n" * ("-noguess" in two_dashes)
    assert run(f"deal {two_dashes} --cell 2,3") == (0, rows, "")
    words, table = iter(options.split()), {option.flag: option for option in OPTIONS}
    given = [(table[flag], next(words) if table[flag].argument else "on") for flag in words]
    session = open_session(given)
    session.play("open", session.game.grid.cell_at(2, 3))
    while not session.game.board:
        session.work()
    assert session.game.board == read_deal("board").board


def test_a_fair_deal_says_where_to_start(run):
    note = "Start at row 7, column 14, counted from 0.\n"
    assert run("deal -noguess -output fair.mbf") == (0, "", note)
    assert Path("fair.mbf").read_bytes()[:4] == bytes([30, 16, 0, 99])
    assert wins_sweep(LEVELS["expert"], read_deal("fair.mbf").board, 7 * 30 + 14)


def test_deal_saves_nothing_when_no_field_is_fair(run):
    refusal = "xpygames: no field of 2x2, 1 mine was found that needs no guess\n"
    assert run("deal -noguess -rows 2 -columns 2 -mines 1 -output board") == (1, "", refusal)
    assert not Path("board").exists()


@pytest.mark.slow
def test_winrate_plays_the_seeds_that_it_is_given():
    level = Level(Grid(5, 9), 12)
    won = sum(wins(level, "opening", seed) for seed in range(7, 27))
    error = math.sqrt(won * (20 - won) / 20**3)
    line = "winrate -level beginner -rows 5 -mines 12 -games 20 -seed 7 -firstclick opening -jobs 2"
    code, text, errors = spawn(line)
    assert (code, errors) == (0, "")
    assert 0 < won < 20
    assert text.startswith(f"{level}, first click opening: won {won} of 20,")
    assert text.endswith(f"{error:.2%}\n")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("odds field", "required: -mines/--mines"),
        ("odds field -mines x", 'from 0 to 1000000, not "x"'),
        ("deal -rows 1001", 'from 2 to 1000, not "1001"'),
        ("deal -mines 480", "from 0 to 479"),
        ("deal -level hard", 'l, m, s, club, not "hard"'),
        ("deal -cell 3", 'such as 3,4, not "3"'),
        ("deal -cell 16,0", "from 0,0 to 15,29, not 16,0"),
        ("winrate -games 0", "from 1 to"),
        ("winrate -jobs 0", "from 1 to"),
        ("winrate -firstclick any", "one of safe, opening,"),
    ],
)
def test_a_wrong_option(run, line, cause):
    Path("field").write_text(POSITION)
    code, text, errors = run(line)
    assert (code, text) == (2, "")
    assert cause in errors
