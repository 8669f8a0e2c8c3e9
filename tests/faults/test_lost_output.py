"""A terminal may go, and a disk may fill, under what a program has to say."""

import os
import signal
from contextlib import contextmanager

import pytest

from tests.support import xsweeper
from tests.support.terminal import Terminal
from tests.support.watched import X_PROGRAMS, command

COMMANDS = [*X_PROGRAMS, "ttysweeper", "xpygames"]


@contextmanager
def lost_terminal():
    master, slave = os.openpty()
    os.close(master)
    with open(slave, "w") as terminal:
        yield terminal


@pytest.mark.parametrize("program", COMMANDS)
@pytest.mark.parametrize("option", ["-help", "-version"])
def test_a_full_disk_gets_one_message(desktop, program, option):
    with open("/dev/full", "w") as full:
        done = desktop.run(program, option, stdout=full)
    message = f"{program}: cannot write the output: No space left on device\n"
    assert (done.returncode, done.stderr) == (1, message)


@pytest.mark.parametrize("program", COMMANDS)
def test_a_complaint_that_nobody_hears_keeps_its_status(desktop, program):
    status = desktop.run(program, "-bogus").returncode
    with lost_terminal() as terminal:
        lost = desktop.run(program, "-bogus", stderr=terminal)
    closed = desktop.run("sh", "-c", f"exec {program} -bogus 2>&-")
    assert [(done.returncode, done.stdout) for done in (lost, closed)] == [(status, "")] * 2


def test_a_game_outlives_a_warning_that_nobody_hears(desktop):
    options = ("-rows", 2, "-columns", 2, "-mines", 3, "-background", "no such colour")
    with lost_terminal() as terminal:
        game = xsweeper.start(desktop, *options, stderr=terminal)
    game.click((0, 0))
    game.wait_for_status("Won")
    desktop.press("q")
    assert game.process.wait(20) == 0


def test_a_win_rate_needs_no_place_for_its_progress(desktop):
    done = desktop.run("sh", "-c", "exec xpygames winrate -level beginner -games 2 2>&-")
    assert (done.returncode, " of 2, " in done.stdout) == (0, True)


STOP_BEFORE = """
def stop(frame, kind, function):
    if kind == "c_call" and function.__name__ == {name!r}:
        sys.setprofile(None)
        signal.raise_signal(signal.SIGSTOP)
signal.signal(signal.SIGHUP, signal.SIG_IGN)
sys.excepthook = lambda *_: os._exit(99)
sys.setprofile(stop)
"""


@pytest.mark.parametrize(
    "call", ["isatty", "initscr", "noecho", "cbreak", "doupdate", "start_color", "addnstr"]
)
def test_the_terminal_goes_during_the_start(tmp_path, call):
    with Terminal(tmp_path, command("ttysweeper", prelude=STOP_BEFORE.format(name=call))) as game:
        pid = game.process.pid
        game.wait(lambda: os.waitid(os.P_PID, pid, os.WSTOPPED | os.WNOHANG))
        game.hang_up()
        game.process.send_signal(signal.SIGCONT)
        assert game.process.wait(20) == (1 if call == "isatty" else -signal.SIGHUP)
