"""Choosing the guess that is most likely to win the game."""
