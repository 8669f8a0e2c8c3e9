"""Games to store, and real processes to store them from."""

import io
import os
import shutil
import signal
import sqlite3
import sys
import threading
import traceback
from itertools import count

from hypothesis import strategies as st

from xpygames.rules.board import Board
from xpygames.rules.grid import Grid
from xpygames.rules.replay import Move, Replay
from xpygames.rules.sweep import Rules

BOARD = Board(Grid(3, 4), frozenset({0, 6, 11}))
BOARD_TEXT = "*...\n..*.\n...*\n"
BOARD_MBF = bytes([4, 3, 0, 3, 0, 0, 2, 1, 3, 2])


def game(milliseconds=1000, **changes):
    """A win on BOARD."""
    opens = [Move(milliseconds, "open", cell) for cell in (1, 2, 3, 7, 10)]
    moves = (Move(0, "open", 8), Move(0, "mark", 0), Move(0, "chord", 4), *opens)
    return Replay(BOARD, Rules(), moves, milliseconds, False)._replace(**changes)


@st.composite
def boards(draw):
    side = st.integers(2, 12) | st.sampled_from([32, 42, 46, 254, 255])
    grid = Grid(draw(side), draw(side))
    return Board(grid, draw(st.frozensets(st.integers(0, grid.size - 1), max_size=grid.size - 1)))


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def fork(work):
    if pid := os.fork():
        return pid
    try:
        work()
    except BaseException:
        traceback.print_exc()
        sys.stderr.flush()
        os._exit(1)
    finally:
        os._exit(0)


def exit_code(pid):
    return os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])


# A death before one of these leaves the same files as one before the next call that writes.
_READING = {"fspath", "_path_normpath", "stat", "lstat", "fstat", "access", "listdir", "read"}
_READING |= {"pread", "urandom", "fileno", "close", "__exit__", "flock"}


def die_before_system_call(number):
    calls = count()

    def watch(frame, event, function):
        if event != "c_call" or function.__name__ in _READING:
            return
        on_file = isinstance(function.__self__, io.IOBase | sqlite3.Connection)
        in_system = function.__module__ in ("posix", "fcntl", "io", "_io")
        if (on_file or in_system) and next(calls) == number:
            os.kill(os.getpid(), signal.SIGKILL)

    threading.setprofile(watch)
    sys.setprofile(watch)


def kill_at_every_point(store, work):
    """Yields after each death, and after the one run that was not killed."""
    start = shutil.copytree(store, store.with_name("start"))
    for number in count():
        code = exit_code(fork(lambda number=number: (die_before_system_call(number), work())))
        assert code in (0, -signal.SIGKILL)
        yield
        assert not list(store.rglob("*damaged*"))
        if code == 0:
            return
        shutil.rmtree(store)
        shutil.copytree(start, store)
