"""A mine game as it was played. An unfinished one is a replay that stops early."""

from typing import Any, Generic, NamedTuple, TypeVar

from xpygames.rules.board import Board
from xpygames.rules.mouse import Track
from xpygames.rules.sweep import Level

S = TypeVar("S")

LONGEST_NAME = 200


class Move(NamedTuple):
    """One entry of a game's log."""

    milliseconds: int
    """On the game's clock."""
    kind: str
    cell: int


class Replay(NamedTuple, Generic[S]):
    """All that it takes to play a game again."""

    board: Board
    rules: S
    """The game's `setup`."""
    moves: tuple[Move, ...]
    milliseconds: int
    """The clock when the game ended or was left."""
    is_helped: bool
    """Whether the game is practice."""
    help: str = ""
    """A word for why it is, if that is known."""
    is_recovered: bool = False
    """Whether it was resumed after its program was killed."""
    track: Track | None = None
    """What the mouse did, if that was recorded. The moves alone decide the game."""
    was_paused: bool = False
    """Whether its clock stood still in mid-game. It counts here, but not for the clubs."""
    player: str = ""
    """The player's name, if that is known."""
    ended: str = ""
    """When it ended, in local time: "YYYY-MM-DD HH:MM:SS", only the date, or empty if unknown."""

    @property
    def level(self) -> Level:
        return Level(self.board.grid, len(self.board.mines))

    def start(self) -> Any:
        """The game before its first move."""
        setup: Any = self.rules
        return setup.start(self.board)

    def end(self) -> Any:
        game = self.start()
        for _, kind, cell in self.moves:
            game.play(kind, cell)
        return game


def plain_name(name: str) -> str:
    """Make a player's name one short line with no control character."""
    spaced = "".join(each if each.isprintable() else " " for each in name[:LONGEST_NAME])
    return spaced.strip()
