"""A limit on work. It is counted in steps, so that a slow machine gives the same answers."""

from __future__ import annotations

from xpygames.sentences import sentence

STEPS = 1_000_000
"""The usual limit. A step takes about a microsecond, and keeps at most about 100 bytes."""


class TooHardError(ValueError):
    """A position needs more work than its budget allows."""

    def __init__(self) -> None:
        super().__init__(sentence("overBudget", steps=f"{STEPS:,}"))


class Budget:
    """The steps that a computation has left. Spending more raises TooHardError."""

    def __init__(self, steps: int = STEPS) -> None:
        self.left = steps

    def spend(self, steps: int) -> None:
        self.left -= steps
        if self.left < 0:
            raise TooHardError
