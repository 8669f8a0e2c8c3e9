"""Finding the packaged files, and those of the user."""

import os

from xpygames.files import packaged as packaged


def in_home(name: str) -> str:
    return os.path.join(os.path.expanduser("~"), name)
