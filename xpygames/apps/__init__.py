"""The commands, and what their windows share."""
