"""A minefield as its player sees it, written as text."""

from __future__ import annotations

from collections.abc import Collection

from xpygames.rules.grid import LARGEST_SIDE, Grid
from xpygames.rules.text.gridblanks import Blank, Line, fault_at, first_contact
from xpygames.rules.text.gridtext import Notation, TypedGrid, read_grid
from xpygames.sentences import sentence

_NUMBERS = "012345678"
_FLAGS = "Ff*!\u2691\U0001f6a9"
_COVERED = "HhXx#Uu\u25a0"
_COVERED_OR_ZERO = ".-_\xb7"
_MARK = "?"
_HIDDEN = _FLAGS + _COVERED + _COVERED_OR_ZERO + _MARK
_TO_SIGNS = (_NUMBERS + "H" * 247).encode()


def format_position(grid: Grid, mines: int, shown: bytes, flags: Collection[int]) -> str:
    """Write a .mine file. `shown` has each cell's number, or more than 8 if it is covered."""
    cells = bytearray(shown.translate(_TO_SIGNS))
    for cell in flags:
        if shown[cell] > 8:
            cells[cell] = ord("F")
    rows = (cells[at : at + grid.columns].decode() for at in range(0, grid.size, grid.columns))
    return "\n".join([f"{grid.columns}x{grid.rows}x{mines}", *rows, ""])


def read_position(text: str) -> TypedGrid:
    """Read a position into rows with 0 to 8 for an open cell, and a dot for any other."""
    typed = _read_signs(text)
    if not typed.rows:
        raise ValueError("there is no row of cells")
    meanings = dict.fromkeys(_HIDDEN, ".") | dict.fromkeys(_sign_of_zero(typed), "0")
    table = {ord(sign): meaning for sign, meaning in meanings.items()}
    return typed._replace(rows=[row.translate(table) for row in typed.rows])


def read_flags(text: str) -> frozenset[int]:
    """Find the flagged cells of a position."""
    signs = "".join(_read_signs(text).rows)
    return frozenset(cell for cell, sign in enumerate(signs) if sign in _FLAGS)


def _read_signs(text: str) -> TypedGrid:
    notation = Notation(_NUMBERS + _HIDDEN, _NUMBERS + "HF.", _blank_among, _fault_in_row)
    return read_grid(text, notation)


def _blank_among(used: set[str]) -> Blank:
    covered = {sign.lower() for sign in used.intersection(_COVERED + _COVERED_OR_ZERO)}
    has_flags = not used.isdisjoint(_FLAGS)
    if len(covered) > 1 or ("0" in used and (covered or _MARK in used)):
        return Blank("", True)
    if "0" in used:
        return Blank("?", has_flags or used == {"0"})
    if not (covered or has_flags or _MARK in used):
        return Blank("", True)
    # Games in a terminal show a covered cell as a dot, and a 0 as a space.
    return Blank("0", False, _HIDDEN, widest_margin=2 if covered == {"."} else 0)


def _sign_of_zero(typed: TypedGrid) -> str:
    """Find the dot or dash that means an open 0: the grid has no 0, and another covered sign."""
    rows = list(map(Line, typed.lines, typed.rows))
    used = set().union(*typed.rows)
    covered = sorted({sign.lower() for sign in used.intersection(_COVERED)})
    doubtful = sorted(used.intersection(_COVERED_OR_ZERO))

    def two_readings(sign: str, other: str) -> ValueError:
        line = next(row.number for row in rows if sign in row.text.lower())
        return fault_at(line, sentence("twoCoveredSigns", sign=repr(sign), other=repr(other)))

    for alike in (covered, doubtful, covered + doubtful if "0" in used else []):
        if len(alike) > 1:
            raise two_readings(*alike[:2])
    if "0" in used or not doubtful or not (covered or _MARK in used):
        return ""
    (sign,) = doubtful
    may_be_zero = not first_contact(rows, sign, _FLAGS + _COVERED + _MARK)
    if may_be_zero != bool(covered):
        raise two_readings(sign, covered[0] if covered else _MARK)
    return sign if may_be_zero else ""


def _fault_in_row(row: str, earlier: list[str]) -> str:
    if stray := row.strip(_NUMBERS + _HIDDEN):
        return f"{stray[0]!a} is none of 0 to 8, . and F"
    if max(len(row), len(earlier) + 1) > LARGEST_SIDE:
        return f"a field has at most {LARGEST_SIDE} cells a side"
    if earlier and len(row) != len(earlier[0]):
        return f"{len(row)} cells, but the first row has {len(earlier[0])}"
    return ""
