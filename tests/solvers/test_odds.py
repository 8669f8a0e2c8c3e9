"""Odds and guesses, against brute force."""

import random
from functools import cache
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.positions import lattice
from xpygames.apps.tools.winrate import winrate, wins
from xpygames.rules.board import Board
from xpygames.rules.grid import Grid
from xpygames.rules.sweep import LEVELS, Level, Rules, Sweep
from xpygames.solvers import Position, TooHardError, mine_odds, next_moves
from xpygames.solvers.odds import analyse
from xpygames.solvers.position import HIDDEN
from xpygames.solvers.search import finish


def around(grid, cell):
    row, column = divmod(cell, grid.columns)
    return {
        r * grid.columns + c
        for r in range(max(0, row - 1), min(grid.rows, row + 2))
        for c in range(max(0, column - 1), min(grid.columns, column + 2))
    } - {cell}


def covered_cells(position):
    return [cell for cell, value in enumerate(position.cells) if value == HIDDEN]


def all_layouts(position):
    numbers = [(around(position.grid, c), n) for c, n in enumerate(position.cells) if n != HIDDEN]
    free = [cell for cell in covered_cells(position) if cell not in position.safe]
    layouts = map(frozenset, combinations(free, position.mines))
    return [mines for mines in layouts if all(len(near & mines) == n for near, n in numbers)]


def random_position(chance, most_covered=12):
    """Usually a true one. Some have a wrong number or total, and some have promised cells."""
    grid = Grid(chance.randint(1, 5), chance.randint(1, 6))
    covered = chance.sample(range(grid.size), chance.randint(0, min(most_covered, grid.size)))
    mines = set(covered[: chance.randint(0, min(6, len(covered)))])
    cells = [HIDDEN if c in covered else len(around(grid, c) & mines) for c in range(grid.size)]
    if chance.random() < 0.1:
        cells[chance.randrange(grid.size)] = chance.randint(0, 8)
    total = max(0, len(mines) + chance.choice([0] * 8 + [-1, 1]))
    safe = frozenset(c for c in covered if cells[c] == HIDDEN and chance.random() < 0.03)
    return Position(grid, total, bytes(cells), safe)


def test_odds_equal_brute_force_on_thousands_of_positions():
    chance, impossible, uncertain = random.Random(1), 0, 0
    for _ in range(5000):
        position = random_position(chance)
        layouts = all_layouts(position)
        if not layouts:
            impossible += 1
            with pytest.raises(ValueError, match="no layout"):
                mine_odds(position)
            continue
        counts = {c: sum(c in mines for mines in layouts) for c in covered_cells(position)}
        expected = {position.grid.place_of(c): n / len(layouts) for c, n in counts.items()}
        assert mine_odds(position) == pytest.approx(expected, abs=1e-9)
        odds = finish(analyse(position))
        assert odds.safe == [cell for cell, n in counts.items() if n == 0]
        assert odds.mined == [cell for cell, n in counts.items() if n == len(layouts)]
        numbers = {cell for cell in range(position.grid.size) if cell not in counts}
        assert odds.frontier.keys() == {c for c in counts if around(position.grid, c) & numbers}
        uncertain += len(layouts) > 1
    assert impossible > 300
    assert uncertain > 800


def test_a_guess_in_an_endgame_is_as_good_as_any():
    chance, guesses = random.Random(2), 0
    while guesses < 150:
        position = random_position(chance, most_covered=8)
        layouts, cells = frozenset(all_layouts(position)), covered_cells(position)
        if not layouts:
            continue
        near = {cell: around(position.grid, cell) for cell in cells}

        def outcomes(layouts, cell, near=near):
            shown = {}
            for mines in layouts:
                if cell not in mines:
                    shown.setdefault(len(near[cell] & mines), set()).add(mines)
            return list(map(frozenset, shown.values()))

        @cache
        def most_wins(layouts, near=tuple(near), outcomes=outcomes):
            splits = [split for cell in near if (split := outcomes(layouts, cell)) != [layouts]]
            return max([1, *(sum(map(most_wins, split)) for split in splits)])

        moves = [position.grid.cell_at(*place) for place in next_moves(position)]
        safe = [cell for cell in cells if not any(cell in mines for mines in layouts)]
        if safe or len(layouts) == 1:
            assert moves == safe
        else:
            guesses += 1
            (guess,) = moves
            assert sum(map(most_wins, outcomes(layouts, guess))) == most_wins(layouts)


def test_a_forced_toss_up_goes_first():
    rows = [
        ".........",
        "13.3.....",
        "0223.....",
        "02.3.....",
        "03.......",
        "13.......",
        "..2......",
    ]
    position = Position.parse("\n".join(rows), 14)
    odds = mine_odds(position)
    assert (odds[0, 0], odds[0, 1]) == (0.5, 0.5)
    assert 0 < min(odds.values()) < 0.25
    assert next_moves(position) in ([(0, 0)], [(0, 1)])


def test_the_first_guess_is_a_corner():
    (place,) = next_moves(Position.parse(("." * 30 + "\n") * 16, 99))
    assert place in [(0, 0), (0, 29), (15, 0), (15, 29)]


def test_flags_are_not_trusted_and_files_may_be_untidy():
    clean = Position.parse("1..\n...\n", 2)
    assert Position.parse("\ufeff\r\n 1 F f \r\n\r\n.F.\t", 2) == clean
    assert Position.parse("1;.;.\x0c\r\u2026", 2) == clean


@pytest.mark.parametrize(
    ("text", "mines", "message"),
    [
        ("..\n\n.9", 1, "line 3: '9' is none of 0 to 8"),
        ("..\n...", 1, "line 2: 3 cells, but the first row has 2"),
        ("." * 1001, 1, "line 1: a field has at most 1000"),
        ("\n", 1, "no row"),
        ("..\n4.", 3, "the number at row 1, column 0"),
        ("1..1..1", 1, "the numbers need at least 3"),
        ("1..", 3, "room for at most 2"),
        ("...", -1, "need at least 0"),
    ],
)
def test_a_bad_position_says_why(text, mines, message):
    with pytest.raises(ValueError, match=message):
        mine_odds(Position.parse(text, mines))


@given(st.text("012345678.F \n\rx", max_size=40), st.integers(-1, 12))
def test_any_text_gives_moves_or_a_value_error(text, mines):
    try:
        position = Position.parse(text, mines)
        moves = next_moves(position)
    except ValueError:
        return
    assert all(mine_odds(position)[place] < 1 for place in moves)


def test_a_frontier_built_to_be_hard_meets_the_budget():
    with pytest.raises(TooHardError, match="too hard"):
        mine_odds(lattice(40))
    small = lattice(9)
    assert sum(mine_odds(small).values()) == pytest.approx(small.mines)


def test_a_huge_field_is_exact_too():
    grid = Grid(1000, 1000)
    game = Sweep(Level(grid, 200_000), Rules(), Board(grid, frozenset(range(1, grid.size, 5))))
    game.open(0)
    odds = finish(analyse(Position.seen(game)))
    assert (odds.chance(1), odds.chance(grid.size - 1)) == (2 / 3, 199_998 / 999_996)


@pytest.mark.slow
def test_the_solver_wins_most_beginner_games_the_same_way_every_time():
    level = LEVELS["beginner"]
    won = sum(wins(level, "safe", seed) for seed in range(200))
    assert won > 170
    assert f"won {won} of 200" in winrate(level, "safe", 200, 0, 2)
