"""A replay's controls, and the track of the mouse."""
