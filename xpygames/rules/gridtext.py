"""A field written as text: a line a row, a sign a cell."""

from __future__ import annotations

import re
from collections.abc import Callable

from xpygames.sentences import sentence

_GAPS = r"\s,;\u200b\ufeff"
"""What editors and spreadsheets put around cells."""


def read_rows(text: str, fault_in_row: Callable[[str, list[str]], str]) -> list[str]:
    """The rows without their gaps. Raises ValueError, naming the line, at the first with a fault.

    `fault_in_row` gets a row and those before it.
    """
    rows: list[str] = []
    # Word processors turn three dots into one character.
    text = text.replace("\u2026", "...")
    for line in re.finditer(f"[^{_GAPS}].*", text):
        row = re.sub(f"[{_GAPS}]+", "", line[0])
        if fault := fault_in_row(row, rows):
            number = text.count("\n", 0, line.start()) + 1
            raise ValueError(sentence("faultInLine", line=number, fault=fault))
        rows.append(row)
    return rows
