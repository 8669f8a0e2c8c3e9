"""What the session needs of any mine game."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, ClassVar, Protocol, Self

from xpygames.rules.board import Board
from xpygames.rules.outcome import Outcome
from xpygames.rules.sweep import Level


class Game(Protocol):
    """A field and the moves on it so far. The same moves on the same board give the same game."""

    marking_kinds: ClassVar[tuple[str, ...]]
    """The kinds of move that uncover nothing."""
    level: Level
    outcome: Outcome | None
    fatal_cell: int | None
    """The mine that ended it."""

    @property
    def board(self) -> Board | None:
        """None until the mines are dealt."""

    @property
    def setup(self) -> Any:
        """What a replay holds beside the board. Its start(board) makes this game, unplayed."""

    @property
    def is_started(self) -> bool:
        """Whether the player has done more than mark cells. From then on the clock runs."""

    @property
    def given_cells(self) -> frozenset[int]:
        """Covered cells that the game itself has told the player to be safe."""

    def cells_at_risk(self, kind: str, cell: int) -> list[int]:
        """The covered cells that this move would open, but for those that the rules keep safe."""

    def play(self, kind: str, cell: int) -> Iterable[int]:
        """Returns the cells that may have changed: the empty tuple if the move did nothing."""

    def restarted(self) -> Self:
        """Make the same game as it was before its first move."""

    def differences(self, other: Self) -> Iterable[int]:
        """The cells that may look different in another game on a field of this shape."""
