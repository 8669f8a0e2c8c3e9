"""Carrying over what earlier releases stored. Nothing else knows how they stored it."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING

from xpygames.files import data_folder

if TYPE_CHECKING:
    from xpygames.store.upgrade.results import EntryMaker

OLD_FOLDERS = {
    "xsweeper": "sweeper",
    "xmines": "crossing",
    "xsupermine": "supermine",
    "xcubes": "cubes",
}
OLD_NAMES = (*OLD_FOLDERS.values(), "rounds.json")


def upgrade_if_needed(entry_of: EntryMaker) -> None:
    """Carry the files of 0.1.0 and 0.2.0 over, if there are any. Raises StoreError.

    `entry_of` works out a game's figures from its replay, since the store knows no rules.
    """
    try:
        names = os.listdir(data_folder())
    except OSError:
        return
    if any(name in names for name in OLD_NAMES):
        from xpygames.store.upgrade.steps import upgrade

        upgrade(entry_of)
