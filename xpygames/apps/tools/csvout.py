"""CSV on standard output, in which no text can pass for a spreadsheet's formula."""

from __future__ import annotations

import csv
import io
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain

from xpygames.messages import printable, show


def write_csv(fields: Sequence[str], rows: Iterable[Mapping[str, object]]) -> None:
    """Print a line of headings, then the `fields` of each row as soon as it arrives."""

    line = io.StringIO()
    writer = csv.writer(line, lineterminator="")
    for values in chain([fields], ([row[name] for name in fields] for row in rows)):
        writer.writerow(map(_cell, values))
        show(line.getvalue())
        line.seek(0)
        line.truncate()


def _cell(value: object) -> object:
    if isinstance(value, tuple):
        value = " ".join(value)
    if isinstance(value, str):
        # A spreadsheet takes these for the start of a formula. Some end a cell at a semicolon.
        parts = printable(value).split(";")
        return ";".join(
            "'" * part.lstrip(' "').startswith(("=", "+", "-", "@")) + part for part in parts
        )
    return int(value) if isinstance(value, bool) else value
