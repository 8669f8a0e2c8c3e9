"""A game of minesweeper as it was played. An unfinished one is a replay that stops early."""

from typing import NamedTuple

from xpygames.rules.board import Board
from xpygames.rules.sweep import Level, Rules, Sweep


class Move(NamedTuple):
    milliseconds: int
    """On the game's clock."""
    kind: str
    cell: int


class Replay(NamedTuple):
    board: Board
    rules: Rules
    moves: tuple[Move, ...]
    milliseconds: int
    """The clock when the game ended or was left."""
    is_helped: bool
    """Whether the game can set no record."""

    @property
    def level(self) -> Level:
        return Level(self.board.grid, len(self.board.mines))

    def start(self) -> Sweep:
        return Sweep(self.level, self.rules, self.board)

    def end(self) -> Sweep:
        game = self.start()
        for _, kind, cell in self.moves:
            game.play(kind, cell)
        return game
