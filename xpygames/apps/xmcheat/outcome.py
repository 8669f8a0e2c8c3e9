"""The ways in which one run of the bot ends."""

from typing import NamedTuple

from xpygames.sentences import sentence


class StopError(Exception):
    """The run cannot begin, or go on. The message says why."""


class GameEndedError(StopError):
    """The game has hidden its field or takes no more moves, as many do when they are won."""

    def __init__(self, message: str, shown: bytes, opened: set[int]) -> None:
        super().__init__(message)
        self.shown, self.opened = shown, opened
        """The last glimpse of the field, and the cells that were clicked open around then."""


class Ending(NamedTuple):
    """How a run ended that nothing interrupted, as the user is told."""

    sentence: str
    is_won: bool = False


def won(has_played: bool) -> Ending:
    return Ending(sentence("botWon") if has_played else sentence("alreadyWon"), is_won=True)


def already_lost() -> Ending:
    return Ending(sentence("alreadyLost"))
