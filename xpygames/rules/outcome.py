"""How a game ended."""

from enum import Enum


class Outcome(Enum):
    WON = "won"
    LOST = "lost"
