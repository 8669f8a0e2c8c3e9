"""The ways in which one run of the bot ends."""

from typing import NamedTuple


class StopError(Exception):
    """The run cannot begin, or go on. The message says why."""


class Ending(NamedTuple):
    """How a run ended that nothing interrupted, as the user is told."""

    sentence: str
    is_won: bool = False


WON = Ending("Won", is_won=True)
ALREADY_WON = Ending("This game is won already", is_won=True)
ALREADY_LOST = Ending("This game is lost already")
