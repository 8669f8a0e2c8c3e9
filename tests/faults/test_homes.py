"""Homes that cannot lock, that are new, or that are not there at all."""

import errno
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support import ROOT
from tests.support.terminal import Terminal, TtySweeper, environment
from tests.support.watched import command

PLAY_AT_ONCE = """
from tests.support.history import new_session, play
from tests.support.store import exit_code, fork
from xpygames.play import filing
from xpygames.store import history, locks, records

def work():
    session = new_session()
    play(session)
    session.close()
    history.extent("xsweeper")

filing._LOCK_SECONDS = locks.PATIENCE  # on a busy machine the tenth would warn and try later
codes = [exit_code(pid) for pid in [fork(work) for _ in range(10)]]
[table] = records.tables("xsweeper", [])
print(locks.lacks_locks(), set(codes), table.tally.games, history.extent("xsweeper")[0])
"""
NOT_A_USER = "import pwd; pwd.getpwuid = {}.__getitem__"


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    path = tmp_path_factory.mktemp("preload") / "no_locks.so"
    source = Path(__file__).with_name("no_locks.c")
    subprocess.run(["gcc", "-shared", "-fPIC", "-o", path, source, "-ldl"], check=True)
    return path


@pytest.fixture
def no_locks(library, tmp_path):
    return {
        "LD_PRELOAD": str(library),
        "NO_LOCKS": str(errno.ENOLCK),
        "XDG_DATA_HOME": str(tmp_path / "nfs/50% ?#"),
        "TMPDIR": str(tmp_path),
    }


def play_at_once(home, variables):
    words = [sys.executable, "-c", PLAY_AT_ONCE]
    env = environment(home, **variables)
    return subprocess.run(words, env=env, cwd=ROOT, capture_output=True, text=True)


def test_all_games_that_end_at_once_are_kept(tmp_path):
    done = play_at_once(tmp_path, {})
    assert (done.stdout, done.stderr) == ("False {0} 10 10\n", "")


@pytest.mark.parametrize("error", [errno.ENOLCK, errno.ENOSYS, errno.EOPNOTSUPP])
def test_without_locks_all_games_that_end_at_once_are_kept(tmp_path, no_locks, error):
    done = play_at_once(tmp_path, no_locks | {"NO_LOCKS": str(error)})
    assert (done.stdout, done.stderr) == ("True {0} 10 10\n", "")


def test_without_locks_a_game_is_in_one_program_and_outlives_it(tmp_path, no_locks):
    with TtySweeper(tmp_path, "-firstclick", "opening", **no_locks) as first:
        first.expect("99 mines")
        first.send("g")
        first.wait(lambda: list(tmp_path.rglob("unfinished/*.json")))
        [games_lock] = tmp_path.glob("xpygames-locks-*/*")
        with TtySweeper(tmp_path, "-resume", **no_locks) as second:
            assert second.exit_status() == 1 and "no unfinished" in second.text
    with TtySweeper(tmp_path, "-resume", **no_locks) as third:
        third.expect("[Rr]ecovered")
        third.quit()
        assert b"Warning" not in third.output
    assert not games_lock.exists()


def test_a_folder_for_locks_that_others_can_write_is_refused(tmp_path, no_locks):
    (folder := tmp_path / f"xpygames-locks-{os.getuid()}").mkdir()
    folder.chmod(0o777)
    assert f"cannot write: {folder}: " in play_at_once(tmp_path, no_locks).stderr
    assert list(folder.iterdir()) == []


def test_with_no_home_a_terminal_game_says_so_and_makes_no_folder(tmp_path):
    words = command("ttysweeper", "-level", "s", "-mines", 0, prelude=NOT_A_USER)
    with Terminal(tmp_path, words, size=(24, 120), HOME=None, XDG_DATA_HOME=None) as game:
        game.expect("10x10")
        game.send("gvgq")
        assert game.exit_status() == 0
        assert "cannot write: there is no home folder: set HOME" in game.text
    assert list(tmp_path.iterdir()) == []


def deal_a_round(desktop, *options, **how):
    """It writes mines.txt, and the outline font fills the glyph cache."""
    options = ("-scenario", "easy", "-xrm", "*font: xft:DejaVu Sans Mono-10", *options)
    game = desktop.start(*command("xsupermine", *options, prelude=NOT_A_USER), **how)
    game.point("R4C4")
    game.press("F2", "Button1")
    game.process.terminate()
    return game.process.communicate()[1]


@pytest.mark.parametrize("options", [(), ("-xrm", "*scenarioDirectory: ~/rounds")])
def test_with_no_home_a_window_makes_no_folder(desktop, options):
    said = deal_a_round(desktop, *options, env={"HOME": None})
    assert "there is no home folder" in said and "Traceback" not in said
    assert list(desktop.home.iterdir()) == []


def test_every_folder_that_is_made_in_a_new_home_is_private(desktop):
    deal_a_round(desktop)
    ours = [*desktop.home.rglob("xpygames"), *desktop.home.glob(".local/**")]
    assert {desktop.home / ".cache/xpygames", desktop.home / ".local/share/xpygames"} < set(ours)
    assert {path.stat().st_mode & 0o777 for path in ours if path.is_dir()} == {0o700}
