"""xsupermine: minesweeper against the clock, with one super mine."""

from xpygames.apps.xsupermine.program import XSuperMine, main

__all__ = ["XSuperMine", "main"]
