"""Games to store, and real processes to store them from."""

import os
import sys
import traceback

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
