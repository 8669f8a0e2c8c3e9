"""Finding the packaged files, and those of the user."""

import os

_PACKAGE = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))


def packaged(*parts: str) -> str:
    """The path of a file in app-defaults/ or bitmaps/, in a checkout or an installed wheel."""
    data = os.path.join(_PACKAGE, "data")
    return os.path.join(data if os.path.isdir(data) else os.path.dirname(_PACKAGE), *parts)


def in_home(name: str) -> str:
    return os.path.join(os.path.expanduser("~"), name)
