"""A typed grid: a line a row, a sign a cell. A line that could be a row is never dropped."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import NamedTuple

from xpygames.rules.grid import LARGEST_SIDE
from xpygames.rules.text.gridblanks import GAPS, Blank, Line, Size, fault_at, rows_of
from xpygames.rules.text.remarks import is_comment, is_title
from xpygames.sentences import sentence

MOST_LINES = 10_000
"""Empty lines do not count."""
LONGEST_LINE = 2**15

_SIZE = re.compile(
    r"[\s,;]*(\d{1,4}) *([x\xd7,;\t ]) *(\d{1,4})(?: *[x\xd7,;\t /] *(\d{1,7}))?[\s,;]*", re.I
)
_WITH_POINT = re.compile(r"(?<![^,;\t])([0-9])\.0(?![^,;\t])")
"""How a table with empty fields is apt to write its numbers."""
_COMMENT_AT_END = re.compile(r"\s(?:#|//) ?(?=[^\W\d_]{2})")
_DATE = re.compile(r"\b(?:20\d\d-\d\d-\d\d|\d\d?/\d\d?/20\d\d)\b")
_LIKE_DIGITS = "OoIl"
_BULLETED = re.compile(r"\s*[*-] \S\S+\s*")
_WORD = re.compile(r"[^ \t,;:=()\[\]|]+")


class Notation(NamedTuple):
    """What one kind of grid is written with."""

    signs: str
    usual_signs: str
    blank_among: Callable[[set[str]], Blank]
    """Tells what a cell with no sign means in a grid that has these signs."""
    fault_in_row: Callable[[str, list[str]], str]
    """Gets a row and those before it. It must find fault with any sign that is not in `signs`."""


class TypedGrid(NamedTuple):
    """A grid as it was read."""

    rows: list[str]
    lines: list[int]
    """Where each row stands in the text."""
    mines: int | None = None
    """The total that a size line gives."""


def read_grid(text: str, notation: Notation) -> TypedGrid:
    """Read a grid. Raise ValueError, naming the line, at a fault or at two readings."""
    lines = list(_lines(text, notation.signs))
    data = [line for line in lines if line.signs and not is_title(line.text, notation.signs)]
    data = [line for line in data if not is_comment(line.text) or _is_row(line, notation.signs)]
    size = _SIZE.fullmatch(data[0].text) if len(data) > 1 else None
    if not size:
        return _grid(lines, notation)
    first, columns, rows, is_crossed = data[0], int(size[1]), int(size[3]), size[2] in "xX\xd7"
    if is_crossed:
        may_be_row = any(size[2] in line.text for line in data[1:])
    else:  # in a row of numbers alone, those in the corners can be at most 2
        may_be_row = max(first.signs[0], first.signs[-1]) <= "2"
    whole = None
    if may_be_row:
        with suppress(ValueError):
            whole = _grid(lines, notation)
    if whole and not is_crossed:
        return whole
    try:
        others = [n for n in lines if n.number > first.number or (n.signs and n != first)]
        grid = _grid(others, notation, (columns, rows), is_counted=is_crossed and not may_be_row)
        found = (len(grid.rows[0]), len(grid.rows)) if grid.rows else (0, 0)
        if found not in ((columns, rows), (rows, columns)):
            fault = sentence("wrongSize", size=f"{columns}x{rows}", columns=found[0], rows=found[1])
            raise fault_at(first.number, fault)
    except ValueError:
        is_like_row = len(first.signs) == len(data[1].signs) and max(columns, rows) < 9
        if whole or (not is_crossed and (is_like_row or min(columns, rows) < 2)):
            return _grid(lines, notation)
        raise
    if whole:
        raise fault_at(first.number, sentence("sizeOrRow"))
    return grid._replace(mines=None if size[4] is None else int(size[4]))


def _lines(text: str, signs: str) -> Iterator[Line]:
    """Split a text into lines, without a spreadsheet's quotes and the comments after rows."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    number, counted, spare = 1, 0, LARGEST_SIDE + MOST_LINES
    for count, found in enumerate(re.finditer(".+", text)):
        after = number + text.count("\n", counted, found.start())
        empty = range(number + 1, after)[:spare]
        yield from (Line(each, "") for each in empty)
        number, counted, spare = after, found.start(), spare - len(empty)
        if count == MOST_LINES:
            raise fault_at(number, sentence("tooManyLines", most=f"{MOST_LINES:,}"))
        if len(found[0]) > LONGEST_LINE:
            raise fault_at(number, sentence("lineTooLong", most=f"{LONGEST_LINE:,}"))
        line = unicodedata.normalize("NFKC", found[0])  # an ellipsis, and wide digits and signs
        line = re.sub(r"[^\S\t]", " ", re.sub('["\u200b\ufeff\ufe0f]', "", line))
        if re.search(r"[,;\t]", line.strip().rstrip(",;")):
            line = _WITH_POINT.sub(r"\1", line)
        end = _COMMENT_AT_END.search(line)
        before, comment = (line[: end.start()], line[end.end() :]) if end else ("", "")
        if before.strip(GAPS) and not is_title(before, signs) and is_title(comment, signs):
            line = before
        yield Line(number, line)


def _is_row(line: Line, signs: str) -> bool:
    return line.signs not in ("", "#") and not line.signs.strip(signs)


def _grid(
    lines: list[Line], notation: Notation, size: Size | None = None, is_counted: bool = False
) -> TypedGrid:
    """Read the rows. They are counted if a sure size line would show that one is missing."""
    lines = _without_remarks(lines, notation, is_counted)
    _refuse_lookalikes(lines)
    for line in lines:  # a wrong sign is the fault to name, not the uneven rows that it causes
        if line.signs.strip(notation.signs):
            raise fault_at(line.number, notation.fault_in_row(line.signs, []))
    found = rows_of(lines, notation.blank_among(set().union(*(n.signs for n in lines))), size)
    rows: list[str] = []
    for number, row in found:
        if fault := notation.fault_in_row(row, rows):
            raise fault_at(number, fault)
        rows.append(row)
    return TypedGrid(rows, [line.number for line in found])


def _refuse_lookalikes(lines: list[Line]) -> None:
    """Refuse bullets that would pass for a column, and commas that were typed for a row's dots."""
    rows = [line for line in lines if line.signs]
    if len(rows) > 1 and all(_BULLETED.fullmatch(row.text) for row in rows):
        raise fault_at(rows[0].number, sentence("bulletOrCell", sign=rows[0].signs[0]))
    if rows and not any("," in row.text for row in rows):
        for line in lines:
            if line.text.strip() == "," * len(rows[0].signs):
                raise fault_at(line.number, sentence("commasOrRow"))


def _without_remarks(lines: list[Line], notation: Notation, is_counted: bool) -> list[Line]:
    """Drop comments, and titles above or below the rows, unless they could be rows."""
    rows = [line for line in lines if _is_row(line, notation.signs)]
    used = set().union(*(row.signs for row in rows))
    width = max((len(row.signs) for row in rows), default=0)
    has_gaps = any(row.text.strip(GAPS) != row.signs for row in rows)
    may_have_blanks = not notation.blank_among(used).has_own_sign and any(
        row.text != row.signs for row in rows
    )
    likely = "".join(used) + notation.usual_signs + "#"

    def could_be_row(text: str) -> bool:
        """Tell whether a row may hide in this line, under typos or beside a note."""
        words = _WORD.findall(_DATE.sub("", text))
        if is_counted or not rows or not words:
            return False
        if may_have_blanks and 2 * _count(words[0], likely) >= len(words[0]):
            return True
        if 2 * sum(len(word) == 1 and word in likely for word in words) > len(words):
            return True
        cells, at = "".join(words), 0
        if len(cells) == width and _count(cells, "".join(used) + _LIKE_DIGITS) >= width - 1:
            return True
        for word in words:
            start = cells[at : at + width]
            if _count(start, likely) >= width * (0.75 if at else 0.5):
                return True
            is_whole = len(start) == width and (len(word) == width or len(word) == 1)
            if is_whole and _count(start, notation.signs) >= width - 1:
                return True
            at += len(word)
        return False

    def is_remark(line: Line) -> bool:
        text = line.text.lstrip()
        if not line.signs.strip(notation.signs):
            return line.signs == "#" and "#" not in used and width != 1
        if text.startswith("//") or (text.startswith("# ") and not has_gaps):
            return True
        if re.match(r"# [^\W\d_]{3}", text) and is_title(text, notation.signs):
            return True
        if rows and rows[0].number < line.number < rows[-1].number and text[0] != "#":
            return False
        return (is_title(text, notation.signs) or text[:2] == "# ") and not could_be_row(text)

    return [line for line in lines if not is_remark(line)]


def _count(text: str, signs: str) -> int:
    return sum(map(text.count, set(signs)))
