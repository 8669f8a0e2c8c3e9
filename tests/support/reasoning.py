"""A player who never guesses. It shares no code with the solvers, and sees only open numbers."""

from itertools import combinations

from xpygames.rules.crossing import Crossing
from xpygames.rules.outcome import Outcome
from xpygames.rules.sweep import Rules, Sweep

SINGLE, PAIR, TOTAL = "single", "pair", "total"
LONGEST_ENDGAME = 24


class Player:
    def __init__(self, rows, columns, total, methods):
        self.rows, self.columns, self.total, self.methods = rows, columns, total, methods
        self.unknown = set(range(rows * columns))
        self.mines = set()
        self.numbers = {}

    def around(self, cell):
        row, column = divmod(cell, self.columns)
        return {
            r * self.columns + c
            for r in (row - 1, row, row + 1)
            for c in (column - 1, column, column + 1)
            if 0 <= r < self.rows and 0 <= c < self.columns
        } - {cell}

    def see(self, cell, number):
        self.unknown.discard(cell)
        self.numbers[cell] = self.around(cell), number

    def safe_cells(self):
        """Some unknown cells that must be safe. There are none if it would have to guess."""
        while True:
            self.numbers = {c: fact for c, fact in self.numbers.items() if fact[0] & self.unknown}
            facts = [
                (around & self.unknown, number - len(around & self.mines))
                for around, number in self.numbers.values()
            ]
            for method in self.methods:
                safe, mined = getattr(self, f"by_{method}")(facts)
                if safe or mined:
                    break
            self.mines |= mined
            self.unknown -= mined
            if safe or not mined:
                return safe

    def by_single(self, facts):
        safe = [cells for cells, mines in facts if mines == 0]
        mined = [cells for cells, mines in facts if mines == len(cells)]
        return set().union(*safe), set().union(*mined)

    def by_pair(self, facts):
        safe, mined = set(), set()
        for pair in combinations(facts, 2):
            for (cells, mines), (others, other_mines) in pair, pair[::-1]:
                if cells & others and mines - other_mines == len(cells - others):
                    mined |= cells - others
                    safe |= others - cells
        return safe, mined

    def by_total(self, facts):
        """Try every layout."""
        left = self.total - len(self.mines)
        if left == 0:
            return set(self.unknown), set()
        if len(self.unknown) > LONGEST_ENDGAME:
            return set(), set()
        touched = sorted(set().union(*(cells for cells, _ in facts)))
        rest = self.unknown.difference(touched)
        may_be_mine, may_be_safe = set(), set()
        for layout in layouts(touched, facts):
            if 0 <= (elsewhere := left - len(layout)) <= len(rest):
                may_be_mine.update(layout, rest if elsewhere else ())
                may_be_safe.update(set(touched) - layout, rest if elsewhere < len(rest) else ())
        return self.unknown - may_be_mine, self.unknown - may_be_safe


def layouts(cells, facts):
    if all(0 <= mines <= len(around) for around, mines in facts):
        if not cells:
            yield set()
            return
        for mine in set(), {cells[0]}:
            rest = [(around - {cells[0]}, mines - len(around & mine)) for around, mines in facts]
            yield from (layout | mine for layout in layouts(cells[1:], rest))


def wins_sweep(level, board, first_cell, methods=(SINGLE, PAIR, TOTAL)):
    game = Sweep(level, Rules(), board)
    player = Player(*level.grid, level.mine_count, methods)
    moves = {first_cell}
    while moves and not game.outcome:
        for move in moves:
            for cell in game.open(move):
                if game.is_open(cell):
                    player.see(cell, game.shown[cell])
        assert game.outcome is not Outcome.LOST
        moves = game.outcome or player.safe_cells()
    return game.outcome is Outcome.WON


def wins_crossing(grid, mines, methods=(SINGLE, PAIR)):
    game = Crossing(grid, mines)
    player = Player(*grid, len(mines), methods)
    player.unknown.remove(game.goal)
    player.see(0, game.mines_near(0))
    while not game.play("step", game.goal):
        if not (moves := player.safe_cells()):
            return False
        for cell in moves:
            assert game.play("step", cell) and not game.outcome
            player.see(cell, game.mines_near(cell))
    return game.outcome is Outcome.WON
