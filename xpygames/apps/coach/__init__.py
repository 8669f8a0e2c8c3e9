"""Hints, odds and the verdict on a lost game, for any face of any mine game."""
