"""Importing thousands of club replays, beside ms_toollib's reading of them."""

import os
import resource
import statistics
import subprocess
import sys
import time

from tests.bench.measure import paired_ratio, report, with_error
from tests.bench.replay import won_game
from xpygames.store.formats.clubs import evf
from xpygames.store.formats.clubs.conversion import game_from

FEW, MANY = 500, 5000
ROUNDS = 5
BOARDS = 30
LEVELS = ("club", "intermediate", "expert")

# A child's rusage would count the memory of this process too.
OURS = """
import atexit
from xpygames.apps.tools import main
atexit.register(lambda: print(open("/proc/self/status").read().split("VmHWM:")[1].split()[0]))
main()
"""
PEER = """
import os, sys, ms_toollib
for entry in os.scandir(sys.argv[1]):
    video = ms_toollib.EvfVideo(entry.path)
    video.parse()
    video.analyse()
    video.current_time = 1e9
    assert video.is_completed and video.zini
"""


def write_replays(few, many):
    """Wins on a few boards. Each is made another game by the time of its last click."""
    games = [game_from(won_game(LEVELS[seed % 3], seed, 15)) for seed in range(BOARDS)]
    for number in range(MANY):
        game, result = games[number % BOARDS]
        *events, last = game.track.events
        last = last._replace(milliseconds=last.milliseconds + number)
        game = game._replace(track=game.track._replace(events=(*events, last)))
        path = many / f"{number:04}.evf"
        path.write_bytes(evf.dump(game, result._replace(milliseconds=last.milliseconds)))
        if number < FEW:
            os.link(path, few / path.name)
    return statistics.fmean(len(game.track.events) for game, _ in games)


def timed(program, *arguments, data):
    """Run Python on one core. Return its seconds by the clock and of CPU, and its output."""
    core = {min(os.sched_getaffinity(0))}
    began, used = time.perf_counter(), sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    output = subprocess.check_output(
        [sys.executable, "-c", program, *arguments],
        env=os.environ | {"XDG_DATA_HOME": str(data)},
        text=True,
        preexec_fn=lambda: os.sched_setaffinity(0, core),
    )
    used = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - used
    return time.perf_counter() - began, used, output


def imported(folder, data, expected):
    seconds, used, output = timed(OURS, "import", folder, data=data)
    line, kilobytes = output.splitlines()
    assert line.startswith(expected), line
    return seconds, used, int(kilobytes) / 1024


def run(desktop):
    few, many = desktop.home / "few", desktop.home / "many"
    for folder in (few, many):
        folder.mkdir()
    report("mouse events in a replay", f"{write_replays(few, many):.0f}")
    ours, theirs = [], []
    for number in range(ROUNDS):
        _, used, least = imported(few, desktop.home / f"data{number}", f"{FEW} added")
        ours.append(used * 1000 / FEW)
        theirs.append(timed(PEER, few, data=desktop.home)[1] * 1000 / FEW)
    report(f"CPU for each of {FEW} replays", f"{with_error(ours)} ms", paired_ratio(ours, theirs))
    report("  ms_toollib, which reads and stores nothing", f"{with_error(theirs)} ms")
    report("  peak memory", f"{least:.1f} MB")
    for name, expected in (("new", f"{MANY} added"), ("known", f"0 added, {MANY} already")):
        seconds, used, peak = imported(many, desktop.home / "data", expected)
        remark = f"{MANY / used:.0f} a second of CPU, peak memory {peak:.1f} MB"
        report(f"{MANY:,} {name} replays", f"{MANY / seconds:.0f} a second", remark)
