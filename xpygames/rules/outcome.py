"""How a game ended."""

from enum import Enum


class Outcome(Enum):
    """How a game ended."""

    WON = "won"
    LOST = "lost"
