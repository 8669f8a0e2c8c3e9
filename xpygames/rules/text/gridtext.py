"""A field written as text: a line a row, a sign a cell, and perhaps a title or a size above."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import NamedTuple

from xpygames.rules.text.gridblanks import GAPS, REMARK, Blank, Line, fault_at, rows_of
from xpygames.rules.text.remarks import is_comment, is_title
from xpygames.sentences import sentence

MOST_LINES = 10_000
"""That are not empty."""
LONGEST_LINE = 2**15

_SIZE = re.compile(
    r"[\s,;]*(\d{1,4}) *([x\xd7,;\t ]) *(\d{1,4})(?: *[x\xd7,;\t /] *(\d{1,7}))?[\s,;]*", re.I
)
_WITH_POINT = re.compile(r"(?<![^,;\t])([0-9])\.0(?![^,;\t])")
"""How a table with empty fields is apt to write its numbers."""
_REMARK_AT_END = re.compile(r"\s(?:#|//) ?(?=[^\W\d_]{2})")


class Notation(NamedTuple):
    """What one kind of grid is written with."""

    signs: str
    blank_among: Callable[[set[str]], Blank]
    """What a cell with no sign means in a grid that has these signs."""
    fault_in_row: Callable[[str, list[str]], str]
    """Gets a row and those before it. It must find fault with any sign that is not in `signs`."""


class Sheet(NamedTuple):
    """A grid as it was read."""

    rows: list[str]
    lines: list[int]
    """Where each row stands in the text."""
    mines: int | None
    """The total that a size line gives."""


def lines_of(text: str) -> Iterator[Line]:
    """Those that are not empty, without a spreadsheet's quotes."""
    # Word processors turn three dots into one character.
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\u2026", "...")
    number, counted = 1, 0
    for count, found in enumerate(re.finditer(".+", text)):
        number += text.count("\n", counted, found.start())
        counted = found.start()
        if count == MOST_LINES:
            raise fault_at(number, sentence("tooManyLines", most=f"{MOST_LINES:,}"))
        if len(found[0]) > LONGEST_LINE:
            raise fault_at(number, sentence("lineTooLong", most=f"{LONGEST_LINE:,}"))
        line = re.sub('["\u200b\ufeff\ufe0f]', "", found[0])
        if re.search(r"[,;\t]", line.strip().rstrip(",;")):
            line = _WITH_POINT.sub(r"\1", line)
        yield Line(number, re.sub(r"[^\S\t]", " ", line))


def read_grid(text: str, notation: Notation) -> Sheet:
    """Raises ValueError, naming the line, at a fault or where there are two readings."""
    lines = _without_remarks(list(lines_of(text)), notation.signs)
    filled = [line for line in lines if line.signs]
    size = _SIZE.fullmatch(filled[0].text) if len(filled) > 1 else None
    return (size and _under_size_line(size, lines, notation)) or _sheet(lines, notation)


def _checked(found: list[Line], fault_in_row: Callable[[str, list[str]], str]) -> list[str]:
    rows: list[str] = []
    for number, row in found:
        if fault := fault_in_row(row, rows):
            raise fault_at(number, fault)
        rows.append(row)
    return rows


def _sheet(lines: list[Line], notation: Notation, size: tuple[int, int] | None = None) -> Sheet:
    used = set().union(*(line.signs for line in lines))
    if used.issubset(notation.signs):
        found = rows_of(lines, notation.blank_among(used), size)
    else:  # the wrong sign is the fault to name, not the uneven rows that it may cause
        found = [Line(line.number, line.signs) for line in lines if line.signs]
        for number, row in found:
            if row.strip(notation.signs):
                raise fault_at(number, notation.fault_in_row(row, []))
    return Sheet(_checked(found, notation.fault_in_row), [line.number for line in found], None)


def _under_size_line(size: re.Match[str], lines: list[Line], notation: Notation) -> Sheet | None:
    """None if the first line is a row that only looks like a size."""
    first, *rest = (line for line in lines if line.signs)
    below = [line for line in lines if line.number > first.number]
    columns, rows, is_crossed = int(size[1]), int(size[3]), size[2] in "xX\xd7"
    if is_crossed:
        may_be_row = any(size[2] in line.text for line in rest)
    else:  # in a row of numbers alone, those in the corners can be at most 2
        may_be_row = max(first.signs[0], first.signs[-1]) <= "2"
    whole = None
    if may_be_row:
        with suppress(ValueError):
            whole = _sheet(lines, notation)
    if whole and not is_crossed:
        return None
    try:
        sheet = _sheet(below, notation, (columns, rows))
    except ValueError:
        if whole:
            return None
        raise
    found = (len(sheet.rows[0]), len(sheet.rows))
    if found not in ((columns, rows), (rows, columns)):
        is_number_row = not is_crossed and len(first.signs) == found[0] and max(columns, rows) < 9
        if whole or is_number_row or (not is_crossed and min(columns, rows) < 2):
            return None
        fault = sentence("wrongSize", size=f"{columns}x{rows}", columns=found[0], rows=found[1])
        raise fault_at(first.number, fault)
    if whole:
        raise fault_at(first.number, sentence("sizeOrRow"))
    return sheet._replace(mines=None if size[4] is None else int(size[4]))


def _without_remarks(lines: list[Line], signs: str) -> list[Line]:
    """Each becomes REMARK. Comments may stand anywhere, and titles above or below the rows."""
    lines = [Line(number, _without_last_words(text, signs)) for number, text in lines]
    rows = [line for line in lines if line.signs and not line.signs.strip(signs)]
    widths = {len(line.signs) for line in rows}
    fields = set(map(_fields, rows))
    has_hash_cells = any("#" in line.signs and line.signs != "#" for line in rows)

    def is_remark(line: Line) -> bool:
        cells = line.signs
        if not cells.strip(signs):
            return cells == "#" and not has_hash_cells and widths != {1}
        if is_comment(line.text):
            is_set_off = cells[0] == "/" or line.text.lstrip().startswith("# ")
            if is_set_off and (cells[0] == "/" or not has_hash_cells):
                return True
        elif rows and rows[0].number < line.number < rows[-1].number:
            size_above = _SIZE.fullmatch(rows[0].text) and line.number < rows[1].number
            if not size_above:
                return False
        return is_title(line.text, signs) and not is_spoilt_row(line)

    def is_spoilt_row(line: Line) -> bool:
        """It has the shape of a row, with a word such as NaN for a cell."""
        cells = re.findall(r"#?[^\W\d_]{2,}|[^ \t,;]", line.text)
        has_shape = bool({len(cells), len(line.signs)} & widths) or _fields(line) in fields - {1}
        return has_shape and 2 * sum(len(c) == 1 and c in signs for c in cells) > len(cells)

    return [Line(line.number, REMARK) if is_remark(line) else line for line in lines]


def _fields(line: Line) -> int:
    return 1 + sum(map(line.text.count, ",;\t"))


def _without_last_words(text: str, signs: str) -> str:
    found = _REMARK_AT_END.search(text)
    if found and text[: found.start()].strip(GAPS) and is_title(text[found.end() :], signs):
        return text[: found.start()]
    return text
