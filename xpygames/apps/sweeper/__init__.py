"""Classic minesweeper: the game that xsweeper and ttysweeper are two faces of."""
