"""The rules of xmines against a slow, plain statement of them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from xpygames.rules.chance import LARGEST_SEED, Chance
from xpygames.rules.crossing import Crossing, Mark, Outcome, Refusal, deal
from xpygames.rules.grid import Grid

grids = st.builds(Grid, st.integers(3, 7), st.integers(3, 7))
seeds = st.integers(0, LARGEST_SEED)

# People share seeds. If one of these fails, mend the code: the values never change.
GOLDEN = [
    (0, Grid(4, 4), "9 12 13", "6 9 10"),
    (1, Grid(5, 6), "5 12 17 18 22 23 25", "4 5 10 17 23 24 25"),
    (2**31 - 1, Grid(3, 9), "7 8 13 22 23", "7 8 15 19 21"),
    (
        1990,
        Grid(16, 16),
        "5 8 9 10 11 23 26 31 33 38 41 43 54 60 71 74 86 95 107 116 118 126 128 163 165 168 172 "
        "178 183 186 192 194 195 197 207 217 222 224 247 253",
        "3 5 6 19 26 53 54 55 58 65 67 68 69 75 84 91 107 114 121 123 138 142 151 159 164 166 "
        "173 175 176 183 188 191 199 200 209 212 220 225 227 254",
    ),
]


def around(grid, cell):
    width = grid.columns
    return {
        other
        for other in range(grid.size)
        if max(abs(other // width - cell // width), abs(other % width - cell % width)) == 1
    }


@pytest.mark.parametrize(("seed", "grid", "first", "second"), GOLDEN, ids=[g[0] for g in GOLDEN])
def test_a_seed_deals_the_same_fields_for_ever(seed, grid, first, second):
    chance = Chance(seed)
    for field in (first, second):
        mines = set(map(int, field.split()))
        assert deal(grid, len(mines), chance) == mines


@given(grids, st.integers(0, 60), seeds)
def test_a_deal_spares_five_cells_and_cuts_the_count_to_fit(grid, count, seed):
    allowed = set(range(grid.size)) - {0, 1, grid.columns, grid.columns + 1, grid.size - 1}
    mines = deal(grid, count, Chance(seed))
    assert mines <= allowed
    assert len(mines) == min(count, grid.size - 5)


@given(grids, st.integers(0, 100), seeds)
def test_a_field_is_possible_if_a_flood_reaches_the_goal(grid, percent, seed):
    mines = deal(grid, grid.size * percent // 100, Chance(seed))
    wet = {0}
    while fresh := {other for cell in wet for other in around(grid, cell)} - mines - wet:
        wet |= fresh
    assert Crossing(grid, mines).is_possible == (grid.size - 1 in wet)


class Referee:
    """Plays along, and checks each answer of the game."""

    def __init__(self, grid, mines):
        self.grid, self.mines, self.game = grid, mines, Crossing(grid, mines)
        self.trail, self.marks, self.hints = [0], {}, 0

    @property
    def outcome(self):
        if self.trail[-1] in self.mines:
            return Outcome.LOST
        return Outcome.WON if self.trail[-1] == self.grid.size - 1 else None

    @property
    def within_reach(self):
        return set(self.trail).union(*(around(self.grid, cell) for cell in self.trail))

    def move(self, cell):
        reasons = {
            Refusal.OVER: self.outcome,
            Refusal.OWN_CELL: cell == self.trail[-1],
            Refusal.MARKED: self.marks.get(cell) is Mark.MINED,
            Refusal.TOO_FAR: cell not in self.within_reach,
        }
        refusal = next((reason for reason, holds in reasons.items() if holds), None)
        assert self.game.refusal("step", cell) is refusal
        self.game.play("step", cell)
        if not refusal:
            self.trail.append(cell)
            self.marks.pop(cell, None)

    def mark(self, cell, mark):
        refusal = Refusal.OVER if self.outcome else Refusal.VISITED if cell in self.trail else None
        assert self.game.refusal(mark.name.lower(), cell) is refusal
        self.game.play(mark.name.lower(), cell)
        if not refusal and self.marks.get(cell) is mark:
            del self.marks[cell]
        elif not refusal:
            self.marks[cell] = mark

    def hint(self):
        near = around(self.grid, self.trail[-1]) - set(self.trail)
        safe = near - self.mines
        cell = self.game.hint()
        self.hints += not self.outcome
        if self.outcome or not safe or Mark.SAFE in map(self.marks.get, near):
            assert cell is None
        else:
            assert cell in (safe - set(self.marks) or safe)
            self.marks[cell] = Mark.SAFE

    def compare(self):
        game = self.game
        assert (game.man, game.visited) == (self.trail[-1], set(self.trail))
        assert (game.moves, game.hints) == (len(self.trail) - 1, self.hints)
        assert (game.marks, game.outcome) == (self.marks, self.outcome)
        assert game.mines_near(game.man) == len(around(self.grid, game.man) & self.mines)
        for mark in Mark:
            assert game.count_marks(mark) == list(self.marks.values()).count(mark)
        for cell in range(self.grid.size):
            lie = Mark.SAFE if cell in self.mines else Mark.MINED
            assert game.is_wrong(cell) == (self.marks.get(cell) is lie)


turns = st.tuples(st.sampled_from(["move", "hint", *Mark]), st.booleans(), st.integers(0, 48))


@given(grids, st.integers(0, 14), seeds, st.lists(turns, min_size=25, max_size=60))
def test_any_play_follows_the_rules(grid, count, seed, play):
    referee = Referee(grid, deal(grid, count, Chance(seed)))
    for kind, is_near, number in play:
        cells = sorted(referee.within_reach) if is_near else range(grid.size)
        cell = cells[number % len(cells)]
        if kind == "move":
            referee.move(cell)
        elif kind == "hint":
            referee.hint()
        else:
            referee.mark(cell, kind)
        referee.compare()


fields = st.builds(
    lambda grid, count, seed: Crossing(grid, deal(grid, count, Chance(seed))),
    grids,
    st.integers(0, 12),
    seeds,
)


@given(fields, st.sets(st.integers(1, 8), max_size=2))
def test_a_walk_visits_all_that_zeros_prove_and_counts_each(game, flags):
    for cell in flags:
        game.play("mined", cell)
    proven = {0}
    for _ in range(game.grid.size):
        zeros = [cell for cell in proven if not game.mines_near(cell) and cell != game.goal]
        proven |= {other for cell in zeros for other in around(game.grid, cell)} - flags
    game.play("walk", game.man)
    assert (game.visited, game.moves) == (proven, len(proven) - 1)
    assert game.outcome is (Outcome.WON if game.goal in proven else None)


@given(fields)
def test_the_route_is_a_shortest_way_across(game):
    reached, steps = {0}, 0
    while game.goal not in reached and steps < game.grid.size:
        reached |= {other for cell in reached for other in around(game.grid, cell)} - game.mines
        steps += 1
    assert len(game.route) == (steps if game.is_possible else 0)
    for _ in game.route:
        (ahead,) = (game.route - game.visited).intersection(around(game.grid, game.man))
        game.play("step", ahead)
    assert game.outcome is (Outcome.WON if game.is_possible else None)
