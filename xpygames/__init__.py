"""Classic X11 puzzle games that behave like Xt/Athena programs."""

__version__ = "0.3.0"
