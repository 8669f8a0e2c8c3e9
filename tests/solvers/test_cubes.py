import subprocess
import sys
from itertools import combinations_with_replacement, permutations, product, zip_longest
from math import prod

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.mutation import examples
from xpygames.rules.chance import Chance
from xpygames.rules.cubes import LEFT, SPACE, Box, Puzzle, is_solvable, randomize
from xpygames.solvers import solve_cubes
from xpygames.solvers.cubes import plan_route
from xpygames.solvers.cubes.patterns import field_bits, pattern_tables
from xpygames.solvers.search import finish

SIDES = range(1, 9)
SMALL_BOXES = [Box(*s) for s in combinations_with_replacement(SIDES, 3) if prod(s) <= 9]


def solves(box, tiles, route):
    puzzle = Puzzle(box, tiles)
    return puzzle.play(route) == len(route) and puzzle.is_solved


def adjacent(box):
    places = range(box.size)
    return [[other for other in places if box.distance(place, other) == 1] for place in places]


def breadth_first(start, following):
    depths, queue = {start: 0}, [start]
    for position in queue:
        for after in following(position):
            if after not in depths:
                depths[after] = depths[position] + 1
                queue.append(after)
    return depths


@pytest.mark.slow
@pytest.mark.parametrize("z", SIDES)
def test_a_randomized_box_of_every_size_is_solved(z):
    chance = Chance(z)
    for x, y in product(SIDES, repeat=2):
        box = Box(x, y, z)
        tiles = randomize(box, chance)
        assert is_solvable(box, tiles), box
        assert (tiles == box.solved) == (box.size == 1), box
        assert solves(box, tiles, finish(plan_route(box, tiles, effort=0))), box


@pytest.mark.slow
@pytest.mark.parametrize("box", SMALL_BOXES, ids=str)
def test_small_boxes_agree_with_a_full_search(box):
    neighbors = adjacent(box)
    swaps = [bytes.maketrans(bytes([SPACE, t]), bytes([t, SPACE])) for t in range(box.size)]
    depths = breadth_first(
        bytes(box.solved),
        lambda tiles: [tiles.translate(swaps[tiles[p]]) for p in neighbors[tiles.index(SPACE)]],
    )
    for tiles in map(bytes, permutations(range(box.size))):
        assert is_solvable(box, tiles) == (tiles in depths)
    one_of_each_depth = {depth: tiles for tiles, depth in depths.items()}
    for depth, tiles in one_of_each_depth.items():
        route = solve_cubes(box, list(tiles))
        assert solves(box, tiles, route)
        assert len(route) == depth


@pytest.mark.slow
@pytest.mark.parametrize(
    ("box", "ratio"), [(Box(8, 8, 8), 2.4), (Box(3, 3, 3), 1.5), (Box(4, 1, 4), 1.8)], ids=str
)
def test_full_effort_keeps_near_the_distances_from_home(box, ratio):
    tiles = randomize(box, Chance(0))
    route = solve_cubes(tuple(box), tiles)
    assert solves(box, tiles, route)
    distances = [box.distance(place, tile - 1) for place, tile in enumerate(tiles) if tile]
    assert len(route) <= ratio * sum(distances)


@examples(12)
@given(st.builds(Box, *[st.integers(1, 5)] * 3), st.integers(0, 2**32), st.floats(0, 0.02))
def test_any_effort_gives_a_solution(box, seed, effort):
    tiles = randomize(box, Chance(seed))
    assert solves(box, tiles, finish(plan_route(box, tiles, effort)))


@pytest.mark.parametrize("box", [Box(4, 4, 1), Box(5, 4, 3), Box(8, 8, 8)], ids=str)
def test_a_few_moves_from_solved_take_as_few_back(box):
    puzzle = Puzzle(box)
    assert solve_cubes(box, puzzle.tiles) == []
    assert puzzle.play([1, 1, 2, 2, 3, 0, 1, 1, 2, 2]) == 10
    route = solve_cubes(box, puzzle.tiles)
    assert solves(box, puzzle.tiles, route)
    assert len(route) <= 10


def test_a_route_does_not_depend_on_other_searches():
    box = Box(2, 3, 2)
    tiles = randomize(box, Chance(3))
    routes = []

    def search():
        routes.append((yield from plan_route(box, tiles, effort=0.05)))

    dropped = search()
    next(dropped)
    dropped.close()
    list(zip_longest(search(), search()))
    finish(search())
    assert routes == [routes[0]] * 3
    assert solves(box, tiles, routes[0])


def test_a_search_keeps_the_position_that_it_was_given():
    tiles = [1, 0, 2]
    search = plan_route(Box(3, 1, 1), tiles)
    tiles[:] = [0, 1, 2]
    assert finish(search) == [LEFT]


@pytest.mark.parametrize("box", [Box(3, 4, 1), Box(2, 2, 3)], ids=str)
def test_a_pattern_table_agrees_with_a_plain_search(box):
    homes, neighbors = (0, 1, 4), adjacent(box)
    depths = breadth_first(
        homes,
        lambda places: [
            (*places[:brick], to, *places[brick + 1 :])
            for brick, place in enumerate(places)
            for to in neighbors[place]
            if to not in places
        ],
    )
    (table,) = finish(pattern_tables(box, [homes]))
    for places, depth in depths.items():
        assert table[sum(p << field_bits(box) * brick for brick, p in enumerate(places))] == depth


@pytest.mark.parametrize(
    ("sides", "tiles", "why"),
    [
        ((2, 2), [1, 2, 3, 0], "3 sides, not 2"),
        ((0, 1, 1), [], "size x is 0"),
        ((1, 9, 1), [*range(1, 9), 0], "size y is 9"),
        ((1, 1, "2"), [1, 0], "size z is '2'"),
        ((2, 2, 1), [1, 2, 0], "4 places, not 3"),
        ((2, 2, 1), [1, 2, 4, 0], "no brick 4"),
        ((2, 2, 1), [1, 2, "3", 0], "no brick '3'"),
        ((2, 2, 1), [1, 2, 2, 0], "brick 2 is there twice, and brick 3 is missing"),
        ((2, 2, 1), [1, 2, 3, 3], "the space is missing"),
        ((2, 2, 1), [2, 1, 3, 0], "unsolvable: two bricks"),
        ((1, 4, 1), [2, 3, 1, 0], "unsolvable: bricks in a line"),
    ],
)
def test_a_bad_position_is_refused_with_the_reason(sides, tiles, why):
    with pytest.raises(ValueError, match=why):
        solve_cubes(sides, tiles)


def test_the_package_loads_the_solver_only_when_asked():
    script = """
import sys, xpygames.solvers as solvers
assert not hasattr(solvers, "no_such_solver")
assert "xpygames.solvers.cubes" not in sys.modules
assert solvers.solve_cubes((2, 1, 1), [0, 1]) == [3]
"""
    subprocess.run([sys.executable, "-c", script], check=True)
