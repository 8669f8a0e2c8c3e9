"""Talking to the X server: its socket, packed requests, plain windows and cursors."""
