"""Breaking a text into lines that fit."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby

from xpygames.ui.columns import align_columns
from xpygames.xt.fonts import Font

_INDENT = "    "


def wrap_line(line: str, font: Font, width: int) -> Iterator[str]:
    """Break at spaces, and within a word that is too long. A line that fits keeps its spacing."""
    line = line.expandtabs().rstrip()
    while True:
        fitting = used = 0
        while fitting < len(line) and (used := used + font.width(line[fitting])) <= width:
            fitting += 1
        if fitting == len(line):
            yield line
            return
        space = line.rfind(" ", 0, fitting + 1)
        end = space if line[: max(space, 0)].strip() else max(fitting, 1)
        yield line[:end].rstrip()
        line = line[end:].lstrip()


def reflow(text: str, font: Font, width: int) -> list[str]:
    """The lines of a text whose tabs start columns. Prose that is too wide is filled anew."""
    rows = zip(text.split("\n"), align_columns(text, font).split("\n"), strict=True)
    lines: list[str] = []
    for is_prose, run in groupby(rows, lambda row: bool(row[0]) and "\t" not in row[0]):
        aligned = [line for _, line in run]
        if max(map(font.width, aligned)) <= width:
            lines += aligned
        elif is_prose:
            lines += wrap_line(" ".join(aligned), font, width)
        else:
            for line in aligned:
                first, *rest = wrap_line(line, font, width - font.width(_INDENT))
                lines += [first, *(_INDENT + piece for piece in rest)]
    return lines
