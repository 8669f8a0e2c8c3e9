"""Pieces of the widgets: shared resources, and the insides of SimpleMenu and Text."""
