"""Reading typed grids: boards and positions."""
