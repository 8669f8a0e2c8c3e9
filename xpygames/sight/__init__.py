"""Reading any minesweeper from its pixels, with no knowledge of a particular program."""
