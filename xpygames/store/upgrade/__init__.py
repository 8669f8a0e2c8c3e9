"""Carrying over what earlier releases stored. Nothing else knows how they stored it."""

import os

from xpygames.files import data_folder

OLD_FOLDERS = {
    "xsweeper": "sweeper",
    "xmines": "crossing",
    "xsupermine": "supermine",
    "xcubes": "cubes",
}
OLD_NAMES = (*OLD_FOLDERS.values(), "rounds.json")


def has_old_files() -> bool:
    try:
        return not set(OLD_NAMES).isdisjoint(os.listdir(data_folder()))
    except OSError:
        return False
