"""Proven shortest 4x4 solutions: CPU time and memory, beside an IDA* in C and slidingpuzzle.

python -m tests.bench.shortest [FILE] takes the positions from a file as tests.bench.cubes does, or
else seeded ones. python -m tests.bench.shortest -hardest [SECONDS] takes one of 80 moves.
"""

import os
import resource
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from importlib.util import find_spec
from pathlib import Path
from unittest.mock import patch

from tests.bench.cubes import read_positions
from tests.bench.measure import paired_ratio, report, with_error
from xpygames.rules.chance import Chance
from xpygames.rules.cubes import OPPOSITE, Box, Puzzle, randomize
from xpygames.solvers import solve_cubes

BOX = Box(4, 4, 1)
HARDEST = [0, 12, 9, 13, 15, 11, 10, 14, 3, 7, 2, 5, 4, 8, 6, 1]
C_SECONDS = 1
PYTHON_SECONDS, PYTHON_POSITIONS = 4, 3


@contextmanager
def cpu_limit(seconds):
    def expire(*_):
        raise TimeoutError

    signal.signal(signal.SIGPROF, expire)
    signal.setitimer(signal.ITIMER_PROF, seconds)
    try:
        with suppress(TimeoutError):
            yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)


def report_memory():
    report("most memory", f"{resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB")


def ours(tiles):
    start = time.process_time()
    route = solve_cubes(BOX, tiles, shortest=True)
    seconds = time.process_time() - start
    puzzle = Puzzle(BOX, tiles)
    assert puzzle.play(route) == len(route) and puzzle.is_solved
    return len(route), seconds


def in_c(program, tiles):
    def limit():
        resource.setrlimit(resource.RLIMIT_CPU, (C_SECONDS, C_SECONDS))

    def spent():
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    start = spent()
    done = subprocess.run([program, *map(str, tiles)], capture_output=True, preexec_fn=limit)
    return None if done.returncode else (int(done.stdout), spent() - start)


def in_slidingpuzzle(tiles):
    import slidingpuzzle

    with cpu_limit(PYTHON_SECONDS):
        start = time.process_time()
        solution = slidingpuzzle.search(slidingpuzzle.from_iter(4, 4, tiles)).solution
        return len(solution), time.process_time() - start
    return None


def compare(name, mine, theirs):
    pairs = [(one, other) for one, other in zip(mine, theirs, strict=True) if other]
    report(f"{name}, finished", f"{len(pairs)} of {len(theirs)}")
    if len(pairs) > 1:
        report(f"{name}, of another length", sum(a[0] != b[0] for a, b in pairs))
        our_seconds, seconds = zip(*((a[1], b[1]) for a, b in pairs), strict=True)
        sums = f"{sum(seconds):.2f} s against {sum(our_seconds):.2f} s in all"
        report(f"{name}, its time to ours", paired_ratio(seconds, our_seconds), sums)


def measure(positions, known=None):
    with tempfile.TemporaryDirectory() as folder, patch.dict(os.environ, XDG_CACHE_HOME=folder):
        report("building the tables", f"{ours(BOX.solved)[1]:.1f} s")
        mine = [ours(tiles) for tiles in positions]
        lengths, seconds = zip(*mine, strict=True)
        assert known in (None, lengths), "a length is not the known one"
        worst = f"at most {max(seconds):.2f} s"
        report(f"{len(positions)} positions", f"{with_error(seconds, 3)} s", worst)
        report_memory()
        source, program = Path(__file__).with_name("idastar.c"), f"{folder}/idastar"
        subprocess.run(["gcc", "-O3", "-o", program, source], check=True)
        theirs = [in_c(program, tiles) for tiles in positions]
    compare("IDA* in C", mine, theirs)
    if not find_spec("slidingpuzzle"):
        report("slidingpuzzle", "not installed", "pip install --no-deps slidingpuzzle")
        return
    finished = [n for n, result in enumerate(theirs) if result]
    easiest = sorted(finished, key=lambda n: theirs[n][1])[:PYTHON_POSITIONS]
    theirs = [in_slidingpuzzle(positions[n]) for n in easiest]
    compare("slidingpuzzle, the easiest", [mine[n] for n in easiest], theirs)
    near = [walked(seed, 24) for seed in range(10)]
    compare("slidingpuzzle, 24 moves off", [*map(ours, near)], [*map(in_slidingpuzzle, near)])


def walked(seed, moves):
    puzzle, chance = Puzzle(BOX), Chance(seed)
    while len(puzzle.moves) < moves:
        if OPPOSITE[way := chance.below(4)] not in puzzle.moves[-1:]:
            puzzle.move(way)
    return puzzle.tiles


def hardest(seconds="60"):
    result = f"not in {seconds} s"
    with cpu_limit(float(seconds)):
        result = "{} in {:.0f} s".format(*ours(HARDEST))
    report("a position of 80 moves", result)
    report_memory()


def run(desktop):
    measure([randomize(BOX, Chance(seed)) for seed in range(30)])


if __name__ == "__main__":
    if sys.argv[1:2] == ["-hardest"]:
        hardest(*sys.argv[2:])
    elif sys.argv[1:]:
        known, positions = read_positions(sys.argv[1])
        measure(positions, known)
    else:
        run(None)
