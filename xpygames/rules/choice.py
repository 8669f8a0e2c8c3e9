"""The level and the rule that a player has chosen."""

from typing import NamedTuple

from xpygames.rules.sweep import Level


class Choice(NamedTuple):
    """None stands for what the player has not chosen."""

    level: Level | None = None
    no_guess: bool | None = None
    grade: str | None = None
    """One of GRADES, which counts only with `no_guess`, or "" for fields of any grade."""

    def over(self, older: "Choice") -> "Choice":
        no_guess = older.no_guess if self.no_guess is None else self.no_guess
        grade = older.grade if self.grade is None else self.grade
        return Choice(self.level or older.level, no_guess, grade if no_guess else None)
