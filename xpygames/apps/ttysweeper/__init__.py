"""Classic minesweeper on a text terminal."""
