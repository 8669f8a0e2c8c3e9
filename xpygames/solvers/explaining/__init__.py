"""Finding the simplest proof of a cell, and putting it into words."""
