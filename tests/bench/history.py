"""The history with 100,000 games: finishing a game, the records window, export and the disk."""

import math
import os
import random
import time
from contextlib import suppress
from pathlib import Path
from unittest import mock

from tests.bench.measure import (
    cpu_nanoseconds,
    paired_ratio,
    report,
    resident_megabytes,
    with_error,
)
from tests.support.history import entry, fill
from tests.support.underway import store_game
from tests.support.xsweeper import start
from xpygames.rules.chance import Chance
from xpygames.rules.mouse import MouseEvent, Track
from xpygames.rules.replay import Move, Replay
from xpygames.rules.sweep import LEVELS, Rules, Sweep
from xpygames.store import history, historyreplays

GAMES, ROUNDS = 100_000, 11


def expert_win(seed):
    """A click each 0.4 s on the nearest safe cell, with a shaky pointer seen at 60 Hz."""
    game, chance = Sweep(LEVELS["expert"], Rules(), Chance(seed)), random.Random(seed)
    moves, events, now, cell, (x, y) = [], [], 0, 0, (8, 8)
    while not game.outcome:
        row, column = game.grid.place_of(cell)
        for left in range(24 * bool(moves), 0, -1):
            now += chance.randint(15, 18)
            x += round((16 * column + 8 - x) / left + chance.gauss(0, 1))
            y += round((16 * row + 8 - y) / left + chance.gauss(0, 1))
            events.append(MouseEvent(now, "mv", x, y))
        events += [MouseEvent(now, kind, 16 * column + 8, 16 * row + 8) for kind in ("lc", "lr")]
        moves.append(Move(now, "open", cell))
        game.play("open", cell)
        safe = (c for c in range(game.grid.size) if not (game.is_open(c) or game.is_mine(c)))
        cell = min(safe, key=lambda c: math.dist(game.grid.place_of(c), (row, column)), default=0)
    return Replay(game.board, Rules(), tuple(moves), now, False, track=Track(tuple(events)))


def in_home(home):
    return mock.patch.dict(os.environ, XDG_DATA_HOME=str(home))


def timed(work):
    began = time.perf_counter()
    work()
    return (time.perf_counter() - began) * 1000


def disk_cost(home, replays):
    path = home / "xpygames/history.sqlite"
    with in_home(home):
        history.add([])
        empty = path.stat().st_size
        history.add(
            (entry(), each and historyreplays.pack_replay("xsweeper", each)) for each in replays
        )
    return (path.stat().st_size - empty) / len(replays)


def fill_with_replays(home, count, replay):
    with in_home(home):
        fill(count, replay._replace(track=None))


def end_of_game(desktop, home, replay):
    """Win by a click in a new program, so with its imports, and ping it until the game is filed.

    Returns the longest wait for an answer, the same for as many pings afterwards, and the time
    until the game's file is gone.
    """
    with in_home(home):
        path = store_game(replay._replace(moves=replay.moves[:-1]))
    game = start(desktop, "-resume", env={"XDG_DATA_HOME": str(home)})
    game.point(replay.board.grid.place_of(replay.moves[-1].cell))
    game.hold(1)
    time.sleep(0.3)  # until the resumed game is saved
    began, waits = time.perf_counter(), []
    desktop.button(1, False)
    while os.path.exists(path):
        waits.append(timed(game.ping))
    filed = (time.perf_counter() - began) * 1000
    waits += [timed(game.ping) for _ in range(50)]  # while it looks for a record
    assert game.status.startswith("Won")
    idle = [timed(game.ping) for _ in waits]
    game.finish()
    return waits[0], max(waits[1:]), max(idle), filed


def records_window(desktop, home):
    """In a new program, so with its imports. Returns the time of each key, then the CPU times."""
    game, times, work = start(desktop, env={"XDG_DATA_HOME": str(home)}), [], []
    game.point((0, 0))
    game.settle()
    for key in ("F6", "Tab", "Next", "End", "Prior"):
        before = cpu_nanoseconds(game.process)
        # The second answer comes after a new window's exposure, and so after its painting.
        times.append(timed(lambda key=key: (game.press(key), key == "F6" and game.ping())))
        work.append((cpu_nanoseconds(game.process) - before) / 1e6)
    game.finish()
    return *times, *work


def export(desktop, home, option):
    """Returns the seconds, and the most megabytes that it had in memory when it had printed."""
    command = ("xpygames", "history", option)
    began, most = time.perf_counter(), 0
    process = desktop.spawn(*command, env={"XDG_DATA_HOME": str(home)})
    while os.read(process.stdout.fileno(), 2**16):
        with suppress(IndexError):  # it has ended
            most = max(most, resident_megabytes(process))
    assert process.wait() == 0
    return time.perf_counter() - began, most


def run(desktop):
    folder, wins = Path(desktop.home), [expert_win(seed) for seed in range(ROUNDS)]
    seconds = sum(each.milliseconds for each in wins) / len(wins) / 1000
    bare = [each._replace(track=None) for each in wins]
    for name, replays in {
        f"an expert win of {seconds:.0f} s with the pointer's track": wins * 3,
        "the same by keys": bare * 30,
        "a game whose replay is dropped": [None] * 10_000,
    }.items():
        report(f"disk: {name}", f"{disk_cost(folder / name, replays):,.0f} bytes")
    homes = {folder / "full": GAMES, folder / "few": 100}
    for home, count in homes.items():
        fill_with_replays(home, count, wins[0])
    os.sync()

    rounds = [
        [(*end_of_game(desktop, home, replay), *records_window(desktop, home)) for home in homes]
        for replay in wins
    ]
    names = ("the winning click, until painted", "longest wait for the window after that")
    names += ("the same in the idle program", "the winning click, until filed")
    keys = ("first F6 of a run, until painted", "list all games", "scroll a page")
    keys += ("jump to the oldest", "scroll a page there")
    names += (*keys, *(f"CPU: {name}" for name in keys))
    for index, name in enumerate(names):
        full, few = ([each[side][index] for each in rounds] for side in (0, 1))
        remark = f"{paired_ratio(full, few)} that with 100 games, at worst {max(full):.0f} ms"
        report(name, f"{with_error(full)} ms", remark)

    fill_with_replays(folder / "tenth", GAMES // 10, wins[0])
    for option in ("-csv", "-json"):
        seconds, most = export(desktop, folder / "full", option)
        tenth = export(desktop, folder / "tenth", option)[1]
        report(f"export {option}", f"{seconds:.1f} s, {most:.0f} MB", f"a tenth: {tenth:.0f} MB")
