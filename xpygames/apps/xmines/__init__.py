"""xmines: cross the minefield."""

from xpygames.apps.xmines.program import XMines, main

__all__ = ["XMines", "main"]
