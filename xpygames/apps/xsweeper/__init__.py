"""xsweeper: classic minesweeper."""

from xpygames.apps.xsweeper.program import XSweeper, main

__all__ = ["XSweeper", "main"]
