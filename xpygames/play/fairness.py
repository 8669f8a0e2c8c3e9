"""Whether a game counts for the records, and if not, why. Nothing else decides that."""

from __future__ import annotations

from collections.abc import Callable
from enum import Enum


class Help(Enum):
    """What makes a game practice. Stored games name it by its value."""

    SEED = "seed"
    BOARD = "board"
    HINT = "hint"
    ODDS = "odds"
    UNDO = "undo"
    SECRET = "secret"
    BOT = "bot"
    SOLVER = "solver"
    SAVED = "saved"
    LOADED = "loaded"
    REPLAY = "replay"
    NO_CLOCK = "no clock"
    IMPOSSIBLE = "impossible"
    UNCLAIMED = "read-only"
    UNKNOWN = "helped"

    @classmethod
    def _missing_(cls, value: object) -> Help:
        """A later release may store other words."""
        return cls.UNKNOWN


_CAUSES = {
    Help.SEED: "the deal has a seed",
    Help.BOARD: "the field is known",
    Help.HINT: "a hint was given",
    Help.ODDS: "the odds were shown",
    Help.UNDO: "a move was undone",
    Help.SECRET: "the secret is on",
    Help.BOT: "a bot has played",
    Help.SOLVER: "the solver has played",
    Help.SAVED: "it was saved to a file",
    Help.LOADED: "it came from a file",
    Help.REPLAY: "it was shown as a replay",
    Help.NO_CLOCK: "the clock never ran",
    Help.IMPOSSIBLE: "there is no way across",
    Help.UNCLAIMED: "its file is read-only",
    Help.UNKNOWN: "the game had help",
}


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

    def notice(self, is_brief: bool = False) -> str:
        """A sentence for the status, or nothing if the game counts in full."""
        if self.help:
            return f"No record: {self.word if is_brief else _CAUSES[self.help]}."
        if self.is_recovered:
            return f"No best time: {'recovered' if is_brief else 'the game was recovered'}."
        return ""
