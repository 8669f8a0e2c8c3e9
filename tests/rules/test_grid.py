from hypothesis import given
from hypothesis import strategies as st

from xpygames.rules.grid import DIRECTIONS, Grid

grids = st.builds(Grid, st.integers(1, 9), st.integers(1, 9))


def places(grid):
    return [(row, column) for row in range(grid.rows) for column in range(grid.columns)]


@given(grids)
def test_cells_are_numbered_row_by_row(grid):
    assert [grid.place_of(cell) for cell in range(grid.size)] == places(grid)
    numbers = {place: cell for cell, place in enumerate(places(grid))}
    for row in range(-2, 11):
        for column in range(-2, 11):
            assert grid.cell_at(row, column) == numbers.get((row, column))


@given(grids, st.sets(st.integers(0, 80)))
def test_neighbours_are_one_kings_move_away(grid, chosen):
    spots = places(grid)
    for cell, (row, column) in enumerate(spots):
        near = [i for i, (r, c) in enumerate(spots) if max(abs(r - row), abs(c - column)) == 1]
        assert grid.neighbours(cell) == near
        assert {grid.step(cell, way) for way in DIRECTIONS.values()} - {None} == set(near)
        assert grid.count_around(cell, chosen) == sum(other in chosen for other in near)


def test_directions_go_where_their_names_say():
    assert len(DIRECTIONS) == 8
    for name, way in DIRECTIONS.items():
        assert way == (("down" in name) - ("up" in name), ("right" in name) - ("left" in name))


@given(grids, st.data())
def test_cells_except_keeps_the_others_in_order(grid, data):
    spared = data.draw(st.lists(st.integers(0, grid.size - 1)))
    assert grid.cells_except(spared) == [cell for cell in range(grid.size) if cell not in spared]
