"""Resuming a long game, and undoing a move."""

import os
import shutil
import time
from collections import defaultdict
from unittest import mock

from Xlib import XK, X

from tests.bench.measure import end, launch, paired_ratio, report, time_to_change, with_error
from tests.support.underway import store_game
from tests.support.xsweeper import start
from xpygames.play.sweeping import SweepSession
from xpygames.rules.chance import Chance
from xpygames.rules.grid import Grid
from xpygames.rules.replay import Move, Replay
from xpygames.rules.sweep import LEVELS, Level, Rules, Sweep
from xpygames.store import files

ROUNDS = 11
UNDOS = 40
EXPERT = LEVELS["expert"]


def played_game(level, share):
    """A flawless game that has opened or flagged this share of the cells, in random order."""
    chance, size = Chance(1), level.grid.size
    game, moves, done = Sweep(level, Rules(), chance), [], set()
    for cell in chance.sample(range(size), size):
        if cell not in done and len(done) < share * size:
            kind = "mark" if game.is_mine(cell) else "open"
            done.update(game.play(kind, cell))
            moves.append(Move(len(moves), kind, cell))
    assert not game.outcome
    return Replay(game.board, Rules(), tuple(moves), len(moves), False)


def half_played(side):
    """At expert's density."""
    grid = Grid(side, side)
    return played_game(Level(grid, grid.size * EXPERT.mine_count // EXPERT.grid.size), 0.5)


def store_only(replay):
    shutil.rmtree(files.data_folder(), ignore_errors=True)
    store_game(replay)


def time_resume(replay):
    """CPU time to read the file, check it and play its moves."""
    store_only(replay)
    session = SweepSession(EXPERT, Rules(), None, lambda grid: "")
    began = time.process_time()
    session.resume()
    milliseconds = (time.process_time() - began) * 1000
    assert len(session.current.moves) == len(replay.moves)
    session.close()
    return milliseconds


def time_resume_on_screen(desktop, replay):
    store_only(replay)
    process, window, milliseconds = launch(desktop, ["xsweeper", "-resume", "-cellsize", 4])
    end(desktop, process, window)
    return milliseconds


def resuming(desktop):
    large = half_played(250)
    games = {
        "250x250, half played": large,
        "79x79, half played": half_played(79),
        "250x250, a tenth of the moves": large._replace(
            moves=large.moves[: len(large.moves) // 10]
        ),
    }
    times = defaultdict(list)
    for _ in range(ROUNDS):
        for name, replay in games.items():
            times[name].append(time_resume(replay))
    longest = times["250x250, half played"]
    for name, each in times.items():
        ratio = "" if each is longest else f"the first takes {paired_ratio(longest, each, 1)}"
        report(f"resume {name}, {len(games[name].moves)} moves", f"{with_error(each)} ms", ratio)
    starts = [time_resume_on_screen(desktop, large) for _ in range(ROUNDS)]
    report("xsweeper -resume of the first, start to first paint", f"{with_error(starts, 0)} ms")


def undoing(desktop):
    """Late in a game, since an undo plays all the moves before it again."""
    replay = played_game(EXPERT, 0.95)
    store_only(replay)
    game = start(desktop, "-resume")
    game.point((0, 0))
    key = desktop.display.keysym_to_keycode(XK.string_to_keysym("u"))
    times = []
    for move in reversed(replay.moves[-UNDOS:]):
        box = game.box(divmod(move.cell, EXPERT.grid.columns))
        times.append(time_to_change(desktop, box, X.KeyPress, key))
        desktop.key(key, False)
        game.settle()
    game.finish()
    what = f"undo on expert after {len(replay.moves)} moves, key to pixels"
    report(what, f"{with_error(times)} ms", f"first {times[0]:.1f} ms, worst {max(times):.1f} ms")


def run(desktop):
    with mock.patch.dict(os.environ, desktop.environment, clear=True):  # its scratch home
        resuming(desktop)
        undoing(desktop)
