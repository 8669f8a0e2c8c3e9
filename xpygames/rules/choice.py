"""The level and the rule that a player has chosen."""

from typing import NamedTuple

from xpygames.rules.sweep import Level


class Choice(NamedTuple):
    """None stands for what the player has not chosen."""

    level: Level | None = None
    no_guess: bool | None = None

    def over(self, older: "Choice") -> "Choice":
        level, no_guess = older
        return Choice(self.level or level, no_guess if self.no_guess is None else self.no_guess)
