import fcntl
import os
import select
import signal
import subprocess
import sys
from itertools import permutations
from pathlib import Path
from random import Random

import pytest

from tests.support import ROOT
from xpygames.rules.chance import Chance
from xpygames.rules.cubes import Box, Puzzle, randomize
from xpygames.solvers import solve_cubes
from xpygames.solvers.cubes import ProofError, can_prove, shortest_lengths, shortest_route
from xpygames.solvers.cubes.proof import prover
from xpygames.solvers.cubes.proof.cache import cached_table
from xpygames.solvers.search import finish

FIFTEEN = Box(4, 4, 1)
KORFS_SECOND = [10, 5, 1, 0, 15, 9, 13, 14, 2, 8, 4, 7, 6, 12, 11, 3]
EIGHTY_MOVES = [0, 12, 9, 13, 15, 11, 10, 14, 3, 7, 2, 5, 4, 8, 6, 1]


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    return tmp_path / "xpygames" / "cubes"


@pytest.fixture
def tables(cube_tables, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", cube_tables)


def layers_from_solved(box, most):
    """List the positions by their distance, with a plain breadth-first search."""
    movers = [{box.mover(place, way) for way in range(6)} - {None} for place in range(box.size)]
    layers = [set(), {tuple(box.solved)}]
    while layers[-1] and len(layers[-1]) < most:
        layer = set()
        for tiles in layers[-1]:
            space = tiles.index(0)
            for mover in movers[space]:
                after = list(tiles)
                after[space], after[mover] = after[mover], 0
                layer.add(tuple(after))
        layers.append(layer - layers[-2])
    return [sorted(layer) for layer in layers if layer]


def length_of(route, box, tiles):
    puzzle = Puzzle(box, tiles)
    assert puzzle.play(route) == len(route) and puzzle.is_solved
    return len(route)


def shortest(box, tiles):
    return length_of(solve_cubes(box, tiles, shortest=True), box, tiles)


def confirm(box, most):
    for length, layer in enumerate(layers_from_solved(box, most)):
        for tiles in Random(length).sample(layer, min(len(layer), 2)):
            assert shortest(box, tiles) == length


@pytest.mark.parametrize(
    "sides", ["111", "211", "181", "221", "321", "123", "222", "421", "313", "521", "341", "232"]
)
def test_breadth_first_search_confirms_the_lengths(sides):
    box = Box(*map(int, sides))
    confirm(box, 30_000 if box.size <= 9 else 3000)


def test_every_box_in_reach_is_known():
    assert all(can_prove(Box(*sides)) for sides in permutations((4, 4, 1)))
    assert can_prove(Box(2, 6, 1)) and can_prove(Box(3, 2, 2))
    assert not any(can_prove(Box(*sides)) for sides in [(2, 7, 1), (2, 8, 1), (2, 2, 4)])


def test_a_larger_box_is_refused_with_the_reason():
    with pytest.raises(ValueError, match=r"3x3x3 box is too large .* 12 places, or 4x4"):
        solve_cubes((3, 3, 3), Box(3, 3, 3).solved, shortest=True)
    with pytest.raises(ValueError, match="unsolvable"):
        shortest_route(FIFTEEN, [2, 1, *range(3, 16), 0])
    with pytest.raises(ValueError, match="move 2 meets the wall"):
        shortest_lengths(Box(2, 2, 1), [1, 2, 3, 0], [1, 1])


@pytest.mark.slow
@pytest.mark.parametrize("box", [FIFTEEN, Box(4, 1, 4), Box(1, 4, 4)], ids=str)
def test_four_by_four_in_any_orientation(box, tables):
    assert shortest(box, KORFS_SECOND) == 55
    confirm(box, 500)


def test_parts_of_layers_and_beams_give_the_same_lengths(monkeypatch):
    box = Box(2, 5, 1)
    positions = [randomize(box, Chance(seed)) for seed in range(4)]
    lengths = [shortest(box, tiles) for tiles in positions]
    for name, value in ("MOST_KEYS", 0), ("_LEAST_PART", 5), ("_LEAST_BEAM", 1):
        monkeypatch.setattr(prover, name, value)
    assert [shortest(box, tiles) for tiles in positions] == lengths


def test_the_lengths_along_a_solve_are_those_of_its_positions(cache):
    box, chance, shares = Box(3, 1, 3), Chance(1), []
    puzzle = Puzzle(box, randomize(box, chance))
    lengths = [len(solve_cubes(box, puzzle.tiles))]
    while len(puzzle.moves) < 25:
        if puzzle.move(chance.below(6)):
            lengths.append(len(solve_cubes(box, puzzle.tiles)))
    assert finish(shortest_lengths(box, puzzle.start, puzzle.moves, shares.append)) == lengths
    assert shares == sorted(shares) and shares[0] < 0.1 and shares[-1] == 1


def test_a_solve_longer_than_a_pipe_holds():
    lengths = finish(shortest_lengths(Box(2, 1, 1), [1, 0], [1, 3] * 15_000))
    assert lengths == [0, 1] * 15_000 + [0]


def table_and_whether_built():
    shares = []
    return cached_table(Box(2, 3, 1), [0, 1], shares.append).tobytes(), bool(shares)


@pytest.mark.parametrize(
    "damage",
    [lambda data: b"", lambda data: data[:-9], lambda data: data[:-200] + b"\x7f" + data[-199:]],
)
def test_a_damaged_table_is_built_again(cache, damage):
    table, _ = table_and_whether_built()
    path = cache / "2x3x1-1-2"
    path.write_bytes(damage(path.read_bytes()))
    path.with_suffix(".new").write_bytes(b"left by a program that was killed")
    assert table_and_whether_built() == (table, True)
    assert table_and_whether_built() == (table, False)
    assert not path.with_suffix(".new").exists()


def test_a_cache_that_cannot_be_written_only_costs_time(cache):
    cache.parent.write_text("in the way")
    table, _ = table_and_whether_built()
    cache.parent.unlink()
    assert table_and_whether_built() == (table, True)


def test_a_table_that_another_program_is_writing_is_left_to_it(cache):
    cache.mkdir(parents=True)
    (draft := cache / "2x3x1-1-2.new").write_text("half")
    with open(draft.with_suffix(".lock"), "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        assert any(table_and_whether_built()[0])
    assert draft.read_text() == "half"


def children(pid):
    return set(map(int, Path(f"/proc/{pid}/task/{pid}/children").read_text().split()))


def long_search():
    before, search = children(os.getpid()), shortest_route(FIFTEEN, EIGHTY_MOVES)
    for _ in range(5):
        next(search)
    (child,) = children(os.getpid()) - before
    return search, child


def test_closing_the_search_ends_its_process(cache):
    search, child = long_search()
    search.close()
    assert child not in children(os.getpid())


def test_a_killed_process_is_reported(cache):
    search, child = long_search()
    os.kill(child, signal.SIGKILL)
    with pytest.raises(ProofError):
        finish(search)


@pytest.mark.slow
def test_the_process_ends_with_a_killed_parent_which_loaded_no_numpy(tables):
    code = f"""if True:
        import sys
        from xpygames.solvers.cubes import Box, shortest_route
        search = shortest_route(Box(4, 4, 1), {EIGHTY_MOVES})
        for _ in range(5):
            next(search)
        print("numpy" in sys.modules, flush=True)
        input()
    """
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", code], cwd=ROOT, **pipes) as parent:
        assert parent.stdout.readline() == b"False\n"
        (child,) = children(parent.pid)
        ended = os.pidfd_open(child)
        parent.kill()
    assert select.select([ended], [], [], 30)[0]
    os.close(ended)
