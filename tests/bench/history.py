"""The history with 100,000 games: finishing a game, opening the records, and the disk."""

import math
import os
import random
import sqlite3
import time
from contextlib import closing
from pathlib import Path
from unittest import mock

from tests.bench.measure import paired_ratio, report, with_error
from tests.support.history import entry, fill
from tests.support.xsweeper import start
from xpygames.play.history import HISTORY
from xpygames.play.keeper import Keeper
from xpygames.rules.chance import Chance
from xpygames.rules.mouse import MouseEvent, Track
from xpygames.rules.outcome import Outcome
from xpygames.rules.replay import Move, Replay
from xpygames.rules.sweep import LEVELS, Rules, Sweep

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
    path = home / "xpygames/sweeper/history.sqlite"
    with in_home(home):
        HISTORY.add([])
        empty = path.stat().st_size
        HISTORY.add((entry(), each) for each in replays)
    return (path.stat().st_size - empty) / len(replays)


def fill_to_the_limit(home, replay):
    """The newest games get a copy of one replay, so that each further game has to make room."""
    with in_home(home):
        fill(GAMES - 1)
        HISTORY.add([(entry(), replay)])
        with closing(sqlite3.connect(home / "xpygames/sweeper/history.sqlite")) as db, db:
            db.execute(
                "INSERT INTO replays SELECT games.number, data FROM games, replays WHERE"
                " games.number BETWEEN ?1 - 500e6 / length(data) AND ?1 - 1",
                [GAMES],
            )
        HISTORY.add([])
    os.sync()


def on_screen(desktop, home):
    """In a new program, so with its imports: a winning click, F6, and the list of games."""

    def key(name):
        return timed(lambda: game.press(name))

    environment = {"XDG_DATA_HOME": str(home)}
    game = start(desktop, "-rows", 2, "-columns", 2, "-mines", 0, env=environment)
    game.point((0, 0))
    game.settle()
    finish = key("Button1")
    game.finish()
    game = start(desktop, env=environment)
    game.point((0, 0))
    game.settle()
    # The second answer comes after the new window's exposure, and so after its painting.
    times = finish, key("F6") + timed(game.settle), key("Tab"), key("End")
    game.finish()
    return times


def run(desktop):
    folder, wins = Path(desktop.home), [expert_win(seed) for seed in range(30)]
    seconds = sum(each.milliseconds for each in wins) / len(wins) / 1000
    bare = [each._replace(track=None) for each in wins]
    for name, replays in {
        f"an expert win of {seconds:.0f} s with the pointer's track": wins,
        "the same by keys": bare * 10,
        "a game whose replay is dropped": [None] * 10_000,
    }.items():
        report(f"disk: {name}", f"{disk_cost(folder / name, replays):,.0f} bytes")
    homes = folder / "full", folder / "few"
    fill_to_the_limit(homes[0], wins[0])
    with in_home(homes[1]):
        fill(100)
    size = (homes[0] / "xpygames/sweeper/history.sqlite").stat().st_size
    report(f"disk: {GAMES:,} games at the limit", f"{size / 1e6:.0f} MB")

    def measure(home, replay):
        with in_home(home):
            stored = timed(lambda: Keeper()._store(replay, Outcome.WON))
        return stored, *on_screen(desktop, home)

    rounds = [[measure(home, replay) for home in homes] for replay in wins[:ROUNDS]]
    names = ("store an expert win", "first winning click of a run, until stored")
    names += ("first F6 of a run, until painted", "list all games", "jump to the oldest")
    for index, name in enumerate(names):
        full, few = ([each[side][index] for each in rounds] for side in (0, 1))
        report(name, f"{with_error(full)} ms", f"{paired_ratio(full, few)} that with 100 games")
