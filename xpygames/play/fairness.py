"""Whether a game counts for the records, and if not, why. Nothing else decides that."""

from __future__ import annotations

from collections.abc import Callable
from enum import Enum

from xpygames.sentences import sentence

A_RECORD, NOT_SAVED = "newRecord", "notSaved"
"""The names of the sentences that can remark on an ended game."""


class Help(Enum):
    """What makes a game practice. Stored games name it by its value.

    Each has two sentences: NO_CLOCK has noClockCause and noClockCauseBrief.
    """

    SEED = "seed"
    BOARD = "board"
    HINT = "hint"
    ODDS = "odds"
    ANALYSIS = "analysis"
    UNDO = "undo"
    SECRET = "secret"
    BOT = "bot"
    SOLVER = "solver"
    SAVED = "saved"
    COPIED = "copied"
    LOADED = "loaded"
    SCRAMBLE = "scramble"
    REPLAY = "replay"
    RETRY = "retry"
    LATE = "late"
    NO_CLOCK = "no clock"
    IMPOSSIBLE = "impossible"
    UNCLAIMED = "read-only"
    UNKNOWN = "helped"

    @classmethod
    def _missing_(cls, value: object) -> Help:
        """A later release may store other words."""
        return cls.UNKNOWN


class Fairness:
    """One game's standing. Practice counts for nothing, not even as a loss."""

    def __init__(self, help_: Help | None = None, is_recovered: bool = False) -> None:
        self.help = help_
        """The first thing that made the game practice."""
        self.is_recovered = is_recovered
        """Its program was killed, and the last moves may be missing. It counts, but for no best."""
        self.is_news = is_recovered or help_ not in (None, Help.SEED, Help.IMPOSSIBLE)
        """The standing has changed since the last move, so the status must say so."""
        self.on_forfeit: Callable[[Help], None] = lambda help_: None

    @classmethod
    def stored(cls, is_helped: bool, word: str, is_recovered: bool) -> Fairness:
        """The standing that a stored game has. Those of 0.1.0 have no word for their help."""
        fairness = cls(Help(word) if is_helped else None, is_recovered)
        fairness.is_news = is_helped or is_recovered
        return fairness

    @property
    def word(self) -> str:
        return self.help.value if self.help else ""

    @property
    def may_set_best(self) -> bool:
        return self.help is None and not self.is_recovered

    def forfeit(self, help_: Help, is_untouched: bool = False) -> None:
        """Make the game practice. Advice on an untouched field tells nothing, and so is free."""
        if self.help is None and not (is_untouched and help_ in (Help.HINT, Help.ODDS)):
            self.help, self.is_news = help_, True
            self.on_forfeit(help_)

    def notice(self, is_brief: bool = False, is_timed: bool = True) -> str:
        """A sentence for the status, or nothing if the game counts in full."""
        if self.may_set_best:
            return ""
        first, *rest = self.help.name.lower().split("_") if self.help else ["recovered"]
        name = first + "".join(map(str.title, rest))
        cause = sentence(f"{name}CauseBrief") if is_brief else sentence(f"{name}Cause")
        if is_timed and not self.help:
            return sentence("noBestTime", cause=cause)
        return sentence("noRecord", cause=cause)
