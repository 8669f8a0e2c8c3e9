"""The analysis board: a position that the player edits, and what the solvers say about it."""
