"""The figures of games, and the records as lines of text."""
