"""A puzzle of xcubes being played, timed and watched, with no display."""
