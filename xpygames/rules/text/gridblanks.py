"""Whether the spaces and empty fields in a written grid are cells, or only its layout."""

import math
import re
from itertools import pairwise
from typing import NamedTuple

from xpygames.rules.grid import LARGEST_SIDE
from xpygames.sentences import sentence

GAPS = " \t,;"
"""What editors and spreadsheets put around cells."""
REMARK = "\n"
"""The text of a line that held a title or a comment."""

_WITHOUT_GAPS = str.maketrans("", "", GAPS + REMARK)


class Line(NamedTuple):
    """A line of a text, or the row that it holds."""

    number: int
    text: str

    @property
    def signs(self) -> str:
        return self.text.translate(_WITHOUT_GAPS)


class Blank(NamedTuple):
    """What a cell with no sign means in one grid."""

    sign: str
    """The sign that it stands for, or nothing if that cannot be told."""
    is_spelled: bool
    """The grid has a sign for such cells too, so spaces and empty margins are layout."""
    shuns: str = ""
    """If it is an open 0, the signs that it cannot touch."""


def fault_at(line: int, fault: str) -> ValueError:
    return ValueError(sentence("faultInLine", line=line, fault=fault))


def rows_of(lines: list[Line], blank: Blank, size: tuple[int, int] | None) -> list[Line]:
    """A sign for each cell. `size` is the columns and rows that a size line gives."""
    packed = [Line(line.number, line.signs) for line in lines if line.signs]
    is_even = len({len(row.text) for row in packed}) == 1
    if not packed or (is_even and size == (len(packed[0].text), len(packed))):
        return packed
    table = _table(lines)
    if table is None and (blank.is_spelled or any(re.search("[\t,;]", t) for _, t in lines)):
        return packed
    placed = table or _columns(lines, blank, size)
    filled = [row for row in placed if row.signs]
    is_aligned = len({re.sub(r"\S", "x", row.text.rstrip()) for row in filled}) == 1
    is_square = len({len(row.text) for row in filled}) == 1
    holed = next((row for row in filled if " " in row.text), None)
    if blank.is_spelled and not size:
        if not holed or not is_square or (is_aligned and _is_evenly_spread(filled[0].text)):
            return packed
        if is_aligned:
            raise fault_at(filled[0].number, sentence("emptyColumn"))
    if not blank.sign:
        if holed:
            raise fault_at(holed.number, sentence("emptyCell"))
        return packed
    if blank.shuns:
        if not is_even and not size and not any(" " in row.text.rstrip() for row in filled):
            return packed  # a short row is more likely a slip than trimmed zeros
        width = size[0] if size else _width_with_zeros(filled, blank, is_square)
        if touching := _touching(_fitted(filled, width), blank):
            is_inside = any(" " in row.text.strip() for row in filled)
            if is_aligned or not (is_square and (table or is_inside or not is_even)):
                return packed
            raise fault_at(touching.number, sentence("blankIsNoZero"))
    elif size or is_square:
        width = size[0] if size else len(filled[0].text)
        spare = width - max(len(row.text.rstrip()) for row in filled)
        if not size and (spare > 0 if blank.is_spelled else spare == 1 and not table):
            raise fault_at(filled[0].number, sentence("emptyColumn"))
    elif holed:
        short = min(filled, key=lambda row: len(row.text))
        raise fault_at(short.number, sentence("unknownWidth"))
    else:
        return packed
    has_blank_row = any(" " * width in row.text for row in placed if not row.signs)
    if is_even and len(packed[0].text) == width and not has_blank_row:
        return packed  # no blank is a cell, so no empty line is a row
    rows = _with_blank_rows(placed, width, blank, size)
    return [Line(number, text.replace(" ", blank.sign)) for number, text in _fitted(rows, width)]


def _table(lines: list[Line]) -> list[Line] | None:
    """The fields of a spreadsheet's rows, with a space for an empty one."""
    filled = [line.text for line in lines if line.signs]
    for separator in ",;\t":
        if all(separator in text for text in filled):
            rows = []
            for number, text in lines:
                fields = [field.strip(GAPS) or " " for field in text.split(separator)]
                if max(map(len, fields)) > 1:
                    break
                rows.append(Line(number, "".join(fields)))
            else:
                return rows
    return None


def _columns(lines: list[Line], blank: Blank, size: tuple[int, int] | None) -> list[Line]:
    """The lines without the spaces that only keep their cells apart."""
    places = {at for line in lines if line.signs for at, c in enumerate(line.text) if c != " "}
    first = min(places)
    step = math.gcd(*(at - first for at in places))
    if not blank.shuns and blank.sign:  # nothing but the size can tell spacing from cells
        if size:
            is_wide = max(places) >= size[0] or len(lines[-1].text) >= 2 * size[0] - 1
            step = 2 if step % 2 == 0 and is_wide else 1
        elif step % 2 == 0 and any(len(line.text) > 2 for line in lines):
            number = next(line.number for line in lines if line.signs)
            raise fault_at(number, sentence("spacingOrCells"))
        else:
            step = 1
    step = step or 1
    return [Line(n, text if text == REMARK else text[first % step :: step]) for n, text in lines]


def _is_evenly_spread(row: str) -> bool:
    return len(set(map(len, re.split(r"\S", row.strip())[1:-1]))) <= 1 and (
        " " not in row.strip() or len(row.replace(" ", "")) > 2
    )


def _fitted(rows: list[Line], width: int) -> list[Line]:
    width = min(width, LARGEST_SIDE + 1)  # enough to be refused, at little cost
    return [Line(number, text.rstrip().ljust(width)) for number, text in rows]


def _width_with_zeros(filled: list[Line], blank: Blank, is_square: bool) -> int:
    """One blank at the end of every line is a stray. More are zeros, if they can be."""
    used, written = max(len(row.text.rstrip()) for row in filled), len(filled[0].text)
    if is_square and written > used + 1 and not _touching(filled, blank):
        return written
    return used


def _touching(rows: list[Line], blank: Blank) -> Line | None:
    """The first row with a blank next to a sign that no open 0 can touch."""
    return first_contact(rows, " ", blank.shuns)


def first_contact(rows: list[Line], these: str, those: str) -> Line | None:
    """The first row in which one of `these` signs is next to one of `those`."""

    def bits(row: str, signs: str) -> int:
        digits = {ord(sign): "01"[sign in signs] for sign in set(row)}
        return int(row.translate(digits)[::-1] or "0", 2)

    others = [0, *(bits(row.text, those) for row in rows), 0]
    for at, row in enumerate(rows):
        near = others[at] | others[at + 1] | others[at + 2]
        if bits(row.text, these) & (near | near << 1 | near >> 1):
            return row
    return None


def _with_blank_rows(
    placed: list[Line], width: int, blank: Blank, size: tuple[int, int] | None
) -> list[Line]:
    """The rows with signs, and those lines without any that are rows too."""
    filled = [row for row in placed if row.signs]
    if size and size[1] == len(filled):
        return filled
    written = {row.number: row.text for row in placed}
    rows: list[Line] = []
    top, end = Line(placed[0].number - 1, ""), Line(placed[-1].number + 1, "")
    for above, below in pairwise([top, *filled, end]):
        rows += [above] * (above is not top)
        if set(above.text + below.text).intersection(blank.shuns):
            continue
        numbers = range(above.number + 1, below.number)
        is_inside = above is not top and below is not end
        has_remark = not is_inside and any(written.get(n) == REMARK for n in numbers)
        for number in numbers:
            text = written.get(number, "")
            is_full = len(text) >= width and text != REMARK
            if text == REMARK or not (is_full or is_inside):
                continue
            if not size and (not is_full or blank.is_spelled or has_remark):
                raise fault_at(number, sentence("emptyLine"))
            rows.append(Line(number, ""))
            if len(rows) > LARGEST_SIDE:
                return rows
    return rows
