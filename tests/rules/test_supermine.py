from hypothesis import given
from hypothesis import strategies as st

from xpygames.rules.board import MINE, Board
from xpygames.rules.chance import Chance
from xpygames.rules.grid import Grid
from xpygames.rules.outcome import Outcome
from xpygames.rules.supermine import DEFUSED, SUPER_MINE, Round, Scenario, deal_round
from xpygames.rules.sweep import COVERED, FATAL, FLAG, MOVE_KINDS, WRONG_FLAG

SUPER = Scenario(2, 40, 240, 1)
_SIGNS = {COVERED: ".", FLAG: "F", MINE: "*", FATAL: "!", WRONG_FLAG: "x"}
_SIGNS |= {DEFUSED: "o", SUPER_MINE: "S"}

seeds = st.integers(0, 10**6)


def round_of(*rows):
    signs = "".join(rows)
    mines = frozenset(cell for cell, sign in enumerate(signs) if sign in "*S")
    return Round(Board(Grid(len(rows), len(rows[0])), mines), signs.index("S"))


def picture(game):
    signs, width = "".join(_SIGNS.get(each, str(each)) for each in game.shown), game.grid.columns
    return [signs[start : start + width] for start in range(0, len(signs), width)]


@st.composite
def small_games(draw):
    grid = Grid(draw(st.integers(2, 5)), draw(st.integers(2, 5)))
    cells = st.integers(0, grid.size - 1)
    mines = draw(st.lists(cells, min_size=1, max_size=3, unique=True))
    moves = draw(st.lists(st.tuples(st.sampled_from(MOVE_KINDS), cells), min_size=10, max_size=40))
    return Round(Board(grid, frozenset(mines)), mines[0]), moves


@given(small_games())
def test_what_holds_after_every_move(case):
    game, moves = case
    cells = range(game.grid.size)
    for kind, cell in moves:
        before, attempts = bytes(game.shown), game.attempts
        changed = set(game.play(kind, cell))
        shown = game.shown
        differing = {each for each in cells if shown[each] != before[each]}
        assert differing <= changed
        assert game.flag_count == sum(each in (FLAG, WRONG_FLAG) for each in shown)
        assert game.flag_count <= game.mine_count
        assert game.attempts - attempts == (kind != "mark" and bool(differing))
        assert not any(before[each] in (DEFUSED, SUPER_MINE) for each in differing)
        is_clear = all(shown[each] < MINE for each in cells if each not in game.mines)
        assert (game.outcome is Outcome.LOST) == (FATAL in shown)
        assert (game.outcome is Outcome.WON) == (is_clear and FATAL not in shown)


@given(seeds, st.integers(0, 7))
def test_the_super_mine_reveals_its_row_and_column_for_four_attempts(seed, attempts):
    game = deal_round(SUPER, Chance(seed))
    grid, mines = game.grid, game.mines
    numbered = [c for c in range(grid.size) if c not in mines and grid.count_around(c, mines)]
    for cell in numbered[:attempts]:
        game.open(cell)
    expected = bytearray(game.shown)
    row, column = grid.place_of(game.super_mine)
    for cell in range(grid.size):
        if attempts <= 4 and (cell // 16 == row or cell % 16 == column):
            expected[cell] = DEFUSED if cell in mines else grid.count_around(cell, mines)
    expected[game.super_mine] = SUPER_MINE if attempts <= 4 else FLAG
    game.mark(game.super_mine)
    assert (game.shown, game.attempts) == (expected, attempts)


@given(seeds, st.sampled_from([Scenario(1, 9, 120, 0), Scenario(2, 45, 360, 0), SUPER]))
def test_a_deal_follows_its_scenario_and_its_seed(seed, scenario):
    game, again = (deal_round(scenario, Chance(seed)) for _ in range(2))
    assert game.grid == {1: (9, 9), 2: (16, 16)}[scenario.level]
    assert len(game.mines) == scenario.mines
    assert (game.super_mine in game.mines) == bool(scenario.super_mines)
    assert (game.mines, game.super_mine) == (again.mines, again.super_mine)


def test_the_reveal_takes_flags_away_and_floods_nothing():
    game = round_of("S....", ".....", ".....", "*....", "....*")
    game.mark(3)
    game.mark(15)
    game.mark(0)
    assert (picture(game), game.flag_count) == (["S1000", "1....", "1....", "o....", "1...."], 0)
    assert [list(game.play(kind, cell)) for kind in MOVE_KINDS for cell in (0, 15)] == [[]] * 6
    assert (list(game.open(3)), game.attempts) == ([], 0)


def test_with_no_flag_left_the_super_mine_stays_hidden():
    game = round_of("S..", "...", "...")
    game.mark(8)
    game.mark(0)
    assert picture(game) == ["...", "...", "..F"]


def test_the_reveal_can_win():
    game = round_of("S..", ".*.")
    game.open(5)
    game.mark(0)
    assert (picture(game), game.outcome) == (["S21", "2F1"], Outcome.WON)


def test_a_loss_leaves_revealed_mines_as_they_are():
    game = round_of("S.*", "...", ".**")
    game.mark(0)
    game.open(7)
    assert (picture(game), game.outcome) == (["S2o", "2..", "1!*"], Outcome.LOST)
