"""The X Toolkit Intrinsics, written again over python-xlib. Nothing here knows a game."""
