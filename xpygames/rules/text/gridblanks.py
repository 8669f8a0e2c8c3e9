"""Whether the spaces and empty fields of a typed grid are cells. They are if nothing else fits."""

import math
import re
from typing import NamedTuple

from xpygames.rules.grid import LARGEST_SIDE
from xpygames.sentences import sentence

GAPS = " \t,;"
"""What editors and spreadsheets put around cells."""
_WITHOUT_GAPS = str.maketrans("", "", GAPS)

Size = tuple[int, int]
"""The columns and rows that a size line gives."""


class Line(NamedTuple):
    """A numbered line of a text, or the row that it holds."""

    number: int
    text: str

    @property
    def signs(self) -> str:
        return self.text.translate(_WITHOUT_GAPS)


class Blank(NamedTuple):
    """What a cell with no sign would mean in one grid."""

    sign: str
    """The sign that it stands for, or nothing if that cannot be told."""
    has_own_sign: bool
    """The grid has a sign for such cells too, so spaces and empty margins are layout."""
    never_beside: str = ""
    """If it is an open 0, the signs that it cannot touch."""
    widest_margin: int = 0
    """So many columns of spaces on the left are open zeros, not an indent."""


def fault_at(line: int, fault: str) -> ValueError:
    return ValueError(sentence("faultInLine", line=line, fault=fault))


def rows_of(lines: list[Line], blank: Blank, size: Size | None) -> list[Line]:
    """Turn lines into rows with a sign for each cell. Raise ValueError at two readings."""
    packed = [Line(line.number, line.signs) for line in lines if line.signs]
    widths = {len(row.text) for row in packed}
    if not packed or (size and (widths, len(packed)) == ({size[0]}, size[1])):
        return packed
    table = _table(lines)
    lines = [Line(number, text.lstrip("\t")) for number, text in lines]
    if not table and (blank.has_own_sign or any(re.search("[\t,;]", t) for _, t in lines)):
        return packed
    placed = table or _without_spacing(lines, blank, size)
    if not table and not size:
        placed = _without_indent(placed, blank)
    filled = [row for row in placed if row.signs]
    width = size[0] if size else _width(filled, blank, bool(table))
    if not width or (widths == {width} and all(len(r.text) < width for r in placed if not r.signs)):
        return packed
    if not blank.sign:
        if holed := next((row for row in filled if " " in row.text), None):
            raise fault_at(holed.number, sentence("emptyCell"))
        return packed
    width = min(width, LARGEST_SIDE + 1)  # enough to be refused, at little cost
    rows = _with_blank_rows(placed, width, blank, size)
    rows = [Line(number, text.rstrip().ljust(width)) for number, text in rows]
    if touching := first_contact(rows, " ", blank.never_beside):
        raise fault_at(touching.number, sentence("blankIsNoZero"))
    return [Line(number, text.replace(" ", blank.sign)) for number, text in rows]


def _table(lines: list[Line]) -> list[Line]:
    """Read the lines as a spreadsheet's, if they are: a field is a cell, an empty one a space."""
    for separator in ",;\t":
        if all(separator in line.text for line in lines if line.signs):
            rows = [[each.strip(GAPS) or " " for each in t.split(separator)] for _, t in lines]
            if all(len(field) == 1 for row in rows for field in row):
                return [Line(n, "".join(row)) for (n, _), row in zip(lines, rows, strict=True)]
    return []


def _without_spacing(lines: list[Line], blank: Blank, size: Size | None) -> list[Line]:
    """Remove the columns of spaces that only keep the cells apart."""
    places = {at for line in lines for at, sign in enumerate(line.text) if sign != " "}
    first = min(places)
    step = math.gcd(*(at - first for at in places))
    if not blank.never_beside:  # any cell may be blank, so only a size tells spacing from cells
        longest = max(len(line.text) for line in lines)
        if step % 2 == 0 and not size and longest > 2:
            number = next(line.number for line in lines if line.signs)
            raise fault_at(number, sentence("spacingOrCells"))
        is_wide = size and (max(places) >= size[0] or longest >= 2 * size[0] - 1)
        step = 2 if step % 2 == 0 and is_wide else 1
    step = step or 1
    return [Line(number, text[first % step :: step]) for number, text in lines]


def _without_indent(lines: list[Line], blank: Blank) -> list[Line]:
    """Remove the spaces that all rows begin with, unless they are cells."""
    filled = [line for line in lines if line.signs]
    margin = min(len(text) - len(text.lstrip()) for _, text in filled)
    if margin and not any(text[margin] in blank.never_beside for _, text in filled):
        if margin <= blank.widest_margin:
            return lines
        if not blank.never_beside or any(" " in text[margin:].rstrip() for _, text in filled):
            raise fault_at(filled[0].number, sentence("emptyColumn"))
    return [Line(number, text[margin:]) for number, text in lines]


def _width(filled: list[Line], blank: Blank, is_table: bool) -> int:
    """Count the columns of a grid with no size line, or return 0 if its blanks are layout."""
    trimmed = [row.text.rstrip() for row in filled]
    used, written = max(map(len, trimmed)), {len(row.text) for row in filled}
    spare = min(written) - used if len(written) == 1 else 0
    is_aligned = len({re.sub(r"\S", "x", text) for text in trimmed}) == 1
    has_empty_column = is_aligned and " " in trimmed[0].lstrip()
    if blank.has_own_sign:
        if len(written) > 1 or (is_aligned and not has_empty_column):
            return 0
        is_in_doubt = has_empty_column or spare > 0
    elif blank.never_beside:
        if not is_aligned and not any(" " in text for text in trimmed):
            return 0  # a short row is more likely a typo than trimmed zeros
        is_indent_only = is_aligned and not is_table
        if spare < 2 or is_indent_only or first_contact(filled, " ", blank.never_beside):
            spare = 0  # stray blanks at the ends
        rows = [Line(number, text.rstrip().ljust(used)) for number, text in filled]
        if first_contact(rows, " ", blank.never_beside) and (is_aligned or len(written) > 1):
            return 0
        is_in_doubt = not is_table and (has_empty_column or spare > 0)
    elif len(written) > 1:
        if not any(" " in row.text for row in filled):
            return 0
        raise fault_at(min(filled, key=lambda row: len(row.text)).number, sentence("unknownWidth"))
    else:
        is_in_doubt = not is_table and spare > 0
    if is_in_doubt:
        raise fault_at(filled[0].number, sentence("emptyColumn"))
    return used + spare


def _with_blank_rows(placed: list[Line], width: int, blank: Blank, size: Size | None) -> list[Line]:
    """Keep the lines with signs, and those lines without any that are rows of blank cells."""
    filled = [row for row in placed if row.signs]
    if size and size[1] == len(filled):
        return filled
    rows, passed = [], 0
    for line in placed:
        if line.signs:
            rows.append(line)
            passed += 1
            continue
        beside = "".join(row.text for row in filled[max(passed - 1, 0) : passed + 1])
        is_full, is_inside = len(line.text) >= width, 0 < passed < len(filled)
        if (is_full or is_inside) and not any(sign in beside for sign in blank.never_beside):
            if not size and (not is_full or blank.has_own_sign):
                raise fault_at(line.number, sentence("emptyLine"))
            rows.append(line)
    return rows[: LARGEST_SIDE + 1]


def first_contact(rows: list[Line], these: str, those: str) -> Line | None:
    """Find the first row in which one of `these` signs is next to one of `those`."""

    def bits(row: str, signs: str) -> int:
        digits = {ord(sign): "01"[sign in signs] for sign in set(row)}
        return int(row.translate(digits)[::-1] or "0", 2)

    others = [0, *(bits(row.text, those) for row in rows), 0]
    for at, row in enumerate(rows):
        near = others[at] | others[at + 1] | others[at + 2]
        if bits(row.text, these) & (near | near << 1 | near >> 1):
            return row
    return None
