"""Minesweeper's rules, against a naive statement of them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.mutation import examples
from xpygames.rules.board import MINE, Board
from xpygames.rules.chance import Chance
from xpygames.rules.grid import Grid
from xpygames.rules.outcome import Outcome
from xpygames.rules.replay import Move, Replay
from xpygames.rules.sweep import (
    COVERED,
    FATAL,
    FIRST_CLICKS,
    FLAG,
    LEVELS,
    MOVE_KINDS,
    QUESTION,
    WRONG_FLAG,
    Level,
    Rules,
    Sweep,
)

grids = st.builds(Grid, st.integers(2, 9), st.integers(2, 9))
rule_sets = st.builds(Rules, st.sampled_from(FIRST_CLICKS), *[st.booleans()] * 3)


@st.composite
def boards(draw):
    grid = draw(grids)
    most = draw(st.sampled_from([2, grid.size // 5, grid.size - 1]))
    return Board(grid, draw(st.frozensets(st.integers(0, grid.size - 1), max_size=most)))


@st.composite
def games(draw):
    """A board, rules, and moves that mostly know where the mines are, so that games get far."""
    board = draw(boards())
    steps = st.tuples(
        st.sampled_from([*MOVE_KINDS, *[None] * 6]), st.integers(0, board.grid.size - 1)
    )
    moves = [
        (kind or ("mark" if cell in board.mines else "open"), cell)
        for kind, cell in draw(st.lists(steps, min_size=10, max_size=80))
    ]
    return board, draw(rule_sets), moves


def start(board, rules=None):
    return Sweep(Level(board.grid, len(board.mines)), rules or Rules(), board)


def parse(*rows):
    mines = frozenset(i for i, sign in enumerate("".join(rows)) if sign == "*")
    return Board(Grid(len(rows), len(rows[0])), mines)


def around(board, cell):
    rows, columns = board.grid
    row, column = divmod(cell, columns)
    places = [(row + r, column + c) for r in (-1, 0, 1) for c in (-1, 0, 1) if r or c]
    return {r * columns + c for r, c in places if 0 <= r < rows and 0 <= c < columns}


def naive_flood(board, cell, opened, stops=frozenset()):
    if cell not in opened:
        opened.add(cell)
        if not around(board, cell) & board.mines:
            for each in around(board, cell) - stops:
                naive_flood(board, each, opened, stops)
    return opened


class NaiveGame:
    def __init__(self, board, rules):
        self.board, self.rules = board, rules
        self.opened, self.marks, self.outcome = set(), {}, None

    @property
    def flags(self):
        return {cell for cell, mark in self.marks.items() if mark == FLAG}

    def play(self, kind, cell):
        board, near = self.board, around(self.board, cell)
        targets = {cell} if kind == "open" else set()
        if kind == "mark" and cell not in self.opened:
            cycle = [None, FLAG, *[QUESTION] * self.rules.question_marks, None]
            self.marks[cell] = cycle[cycle.index(self.marks.get(cell)) + 1]
        if kind == "chord" and cell in self.opened:
            flags, mines = near & self.flags, near & board.mines
            if flags == mines or (len(flags) == len(mines) and not self.rules.safe_chord):
                targets = near - flags
        stops = self.flags if self.rules.flags_stop_flood else set()
        for target in targets - board.mines:
            naive_flood(board, target, self.opened, stops)
        self.marks = {each: mark for each, mark in self.marks.items() if each not in self.opened}
        is_dealt = self.opened or self.rules.first_click == "any"
        if targets & board.mines:
            self.outcome = Outcome.LOST
        elif len(self.opened | board.mines) == board.grid.size or (
            self.rules.flags_win and is_dealt and board.mines and self.flags == board.mines
        ):
            self.outcome = Outcome.WON


@given(boards())
def test_numbers_count_the_neighbours(board):
    assert list(board.numbers()) == [
        MINE if cell in board.mines else len(around(board, cell) & board.mines)
        for cell in range(board.grid.size)
    ]


@given(boards(), st.data())
def test_a_flood_equals_a_naive_one(board, data):
    cell = data.draw(st.sampled_from(board.grid.cells_except(board.mines)))
    game = start(board)
    game.open(cell)
    assert {c for c in range(board.grid.size) if game.is_open(c)} == naive_flood(board, cell, set())


@given(boards())
def test_3bv_is_the_fewest_clicks(board):
    opened, clicks = set(), 0
    safe = board.grid.cells_except(board.mines)
    for cell in sorted(safe, key=lambda cell: len(around(board, cell) & board.mines)):
        clicks += cell not in opened
        naive_flood(board, cell, opened)
    assert board.three_bv() == clicks


@examples(300)
@given(games())
def test_any_game_goes_as_the_naive_one(game):
    board, rules, moves = game
    ours, naive, cells = start(board, rules), NaiveGame(board, rules), range(board.grid.size)
    for kind, cell in moves:
        before = bytes(ours.shown)
        changed = set(ours.play(kind, cell))
        assert changed >= {each for each in cells if ours.shown[each] != before[each]}
        if naive.outcome:
            assert ours.shown == before
            continue
        naive.play(kind, cell)
        assert ours.outcome == naive.outcome
        flags = {each for each in cells if ours.shown[each] in (FLAG, WRONG_FLAG)}
        assert ours.flag_count == len(flags)
        if ours.outcome is Outcome.WON:
            assert flags == board.mines
            assert all(ours.is_open(each) for each in cells if each not in board.mines)
        elif ours.outcome:
            assert FATAL in ours.shown
            assert all(ours.shown[mine] in (MINE, FATAL, FLAG) for mine in board.mines)
            assert {c for c in flags if ours.shown[c] == WRONG_FLAG} == naive.flags - board.mines
        else:
            assert flags == naive.flags
            assert {each for each in cells if ours.is_open(each)} == naive.opened


@given(grids, rule_sets, st.integers(0, 99), st.data())
def test_a_replay_ends_where_its_game_did(grid, rules, seed, data):
    game = Sweep(Level(grid, data.draw(st.integers(0, grid.size // 3))), rules, Chance(seed))
    moves = st.builds(Move, st.just(0), st.sampled_from(MOVE_KINDS), st.integers(0, grid.size - 1))
    played = [*data.draw(st.lists(moves, max_size=30)), Move(0, "open", 0)]
    for _, kind, cell in played:
        game.play(kind, cell)
    again = Replay(game.board, rules, tuple(played), 0, False).end()
    assert (again.shown, again.outcome) == (game.shown, game.outcome)


@given(grids, st.sampled_from(FIRST_CLICKS), st.integers(0, 99), st.data())
def test_every_allowed_count_deals(grid, first_click, seed, data):
    count = data.draw(st.one_of(st.integers(0, grid.size - 1), st.just(grid.size - 1)))
    cell = data.draw(st.integers(0, grid.size - 1))
    game = Sweep(Level(grid, count), Rules(first_click), Chance(seed))
    game.open(cell)
    assert len(game.board.mines) == count
    assert first_click == "any" or game.is_open(cell)
    if first_click == "opening" and count < grid.size - len(around(game.board, cell)):
        assert game.shown[cell] == 0


def test_the_right_number_of_flags_in_wrong_places_wins_nothing():
    game = start(parse("*..", "...", "..*"), Rules(flags_win=True))
    for kind, cell in [("open", 1), ("mark", 0), ("mark", 7), ("mark", 8)]:
        game.play(kind, cell)
        assert game.outcome is None
    game.mark(7)
    assert game.outcome is Outcome.WON


def test_a_flood_takes_a_flag_off_and_off_the_count():
    game = start(parse("...*.", "...*."))
    game.mark(1)
    game.open(0)
    assert (game.shown[1], game.flag_count, game.shown[4]) == (0, 0, COVERED)


def test_a_large_flood_needs_no_recursion():
    game = Sweep(Level(Grid(1000, 1000), 10), Rules("opening"), Chance(1))
    game.open(0)
    assert game.outcome is Outcome.WON


@pytest.mark.parametrize(
    ("first_click", "mines"),
    [
        ("safe", [10, 11, 14, 22, 38, 42, 55, 62, 65, 68]),
        ("opening", [9, 10, 14, 20, 38, 43, 58, 64, 67, 70]),
        ("any", [10, 11, 14, 22, 39, 42, 54, 62, 65, 68]),
    ],
)
def test_a_seed_deals_the_same_board_for_ever(first_click, mines):
    game = Sweep(LEVELS["beginner"], Rules(first_click), Chance(1))
    game.open(40)
    assert sorted(game.board.mines) == mines
