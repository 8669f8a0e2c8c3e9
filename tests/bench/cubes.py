"""The xcubes solver: CPU time, length of the route, and the longest stretch between yields.

python -m tests.bench.cubes FILE measures it on 4x4x1 positions whose shortest solutions are known.
Each line has that length and then the 16 places, with 0 for the space; # starts a comment.
"""

import sys
import time
from statistics import mean

from tests.bench.measure import report
from xpygames.rules.chance import Chance
from xpygames.rules.cubes import SPACE, Box, Puzzle, randomize
from xpygames.solvers.cubes import plan_route

ROUNDS = 3


def measure(box, tiles):
    """The route's length, the seconds to find it, and those of the longest stretch."""
    stretches, route = [], None
    search = plan_route(box, tiles)
    while route is None:
        start = time.process_time()
        try:
            next(search)
        except StopIteration as end:
            route = end.value
        stretches.append(time.process_time() - start)
    puzzle = Puzzle(box, tiles)
    assert puzzle.play(route) == len(route) and puzzle.is_solved
    return len(route), sum(stretches), max(stretches)


def distance_from_home(box, tiles):
    return sum(box.distance(place, tile - 1) for place, tile in enumerate(tiles) if tile != SPACE)


def summarize(name, box, positions, yardstick, bounds):
    lengths, seconds, stretches = zip(*(measure(box, tiles) for tiles in positions), strict=True)
    ratios = [length / bound for length, bound in zip(lengths, bounds, strict=True)]
    report(f"{name}, CPU time", f"{mean(seconds):.2f} s", f"at most {max(seconds):.2f} s")
    report(f"{name}, moves", f"{mean(lengths):.2f}")
    report(f"{name}, against {yardstick}", f"{mean(ratios):.3f} x", f"at most {max(ratios):.3f} x")
    report(f"{name}, longest stretch", f"{max(stretches) * 1000:.1f} ms")


def run(desktop):
    for box in Box(8, 8, 8), Box(3, 3, 3), Box(4, 4, 1):
        positions = [randomize(box, Chance(seed)) for seed in range(ROUNDS)]
        distances = [distance_from_home(box, tiles) for tiles in positions]
        summarize(str(box), box, positions, "the distances from home", distances)


def read_positions(path):
    with open(path, encoding="utf-8-sig") as file:
        rows = [[int(word) for word in line.partition("#")[0].split()] for line in file]
    return zip(*((row[0], row[1:]) for row in rows if row), strict=True)


def run_file(path):
    shortest, positions = read_positions(path)
    summarize(f"{len(positions)} positions", Box(4, 4, 1), positions, "the shortest", shortest)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit("usage: python -m tests.bench.cubes FILE")
    run_file(sys.argv[1])
