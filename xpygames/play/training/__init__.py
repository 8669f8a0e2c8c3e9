"""What the player is bad at, and drills for it."""

STUDIED_GAMES = ("xmines", "xsweeper")
