"""xcubes: the 15 puzzle in three dimensions."""
