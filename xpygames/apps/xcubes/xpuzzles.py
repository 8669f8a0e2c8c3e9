"""Living with the app-defaults file that Debian's xpuzzles installs for its own xcubes."""

from __future__ import annotations

from xpygames.xt.xrm.database import LOOSE, TIGHT, Entry

# Only the C program has these, so they tell its file from one that was written for us.
_MARKS = {"bumpSound", "dripSound", "frameColor", "pixmapSize"}

# Nobody chose these, and they would spoil -rv, a dark theme, HiDPI and the layers' shades.
_STOCK_LOOKS = {
    ("foreground", "black"),
    ("background", "#aeb2c3"),
    ("blockColor", "gray75"),
    ("font", "9x15bold"),
    ("mono", "false"),
    ("reverseVideo", "false"),
}


def yield_to_user(entries: list[Entry]) -> list[Entry]:
    """Take the stock looks out of Debian's file Cubes, and weaken its "Cubes*" to "*"."""
    if _MARKS.isdisjoint(entry.specifier[-1][1] for entry in entries):
        return entries
    return [
        _weakened(entry)
        for entry in entries
        if (entry.specifier[-1][1], entry.value.strip().lower()) not in _STOCK_LOOKS
    ]


def _weakened(entry: Entry) -> Entry:
    first, *rest = entry.specifier
    is_for_all_widgets = first == (TIGHT, "Cubes") and rest and rest[0][0] == LOOSE
    return entry._replace(specifier=tuple(rest)) if is_for_all_widgets else entry
