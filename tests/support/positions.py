"""Positions for the tests and benchmarks of the mine solver."""

from xpygames.rules.board import deal
from xpygames.rules.chance import Chance
from xpygames.rules.grid import Grid
from xpygames.rules.sweep import LEVELS, Rules, Sweep
from xpygames.solvers import Position, next_moves
from xpygames.solvers.position import HIDDEN


def lattice(side):
    """Lone numbers in every other row and column: one part, as wide as it is long."""
    grid = Grid(side, side)
    opened = {row * side + column for row in range(1, side, 2) for column in range(1, side, 2)}
    board = deal(grid, grid.size // 3, Chance(1), sorted(opened))
    cells = bytes(n if cell in opened else HIDDEN for cell, n in enumerate(board.numbers()))
    return Position(grid, len(board.mines), cells)


def expert_positions(games):
    """Every position that the solver meets in some games, in order."""
    for seed in range(games):
        game = Sweep(LEVELS["expert"], Rules(), Chance(seed))
        while not game.outcome:
            yield (position := Position.seen(game))
            for place in next_moves(position):
                game.open(game.grid.cell_at(*place))
