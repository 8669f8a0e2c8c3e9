"""Where the mines lie, written as a grid of signs."""

from __future__ import annotations

import re

from xpygames.rules.grid import LARGEST_SIDE, SMALLEST_SIDE
from xpygames.rules.text.gridblanks import Blank, fault_at
from xpygames.rules.text.gridtext import Notation, TypedGrid, read_grid
from xpygames.sentences import sentence

_MINES = "*XxMmBb#@9\U0001f4a3"
_SAFE = ".-_Oo0\xb7"
_NUMBERS = "12345678"
_SIGNS = _MINES + _SAFE + _NUMBERS


def read_mines(text: str) -> TypedGrid:
    """Read a board into rows with * for a mine, and for a safe cell a dot or its typed number."""
    # Programs print a mine as -1 among numbers that are kept apart.
    text = re.sub(r'(?<=[ \t,;"])-1(?![^\s,;"])|(?<![^\n])-1(?=[ \t,;]+[-\d])', "9", text)
    typed = read_grid(text, Notation(_SIGNS, "*.", _blank_among, _fault_in_row))
    used = set().union(*typed.rows)
    for meaning in (_MINES, _SAFE):
        sign, *others = sorted({each.lower() for each in used.intersection(meaning)}) or [""]
        if others:
            line = _line_with(typed, others[0])
            raise fault_at(line, sentence("twoSigns", sign=repr(others[0]), other=repr(sign)))
    if used == {"0", "1"}:
        meanings = {"0": ".", "1": "*"}
    else:
        meanings = dict.fromkeys(_MINES, "*") | dict.fromkeys(_SAFE, ".")
        if not used.isdisjoint(_NUMBERS):
            del meanings["0"]
    table = {ord(sign): meaning for sign, meaning in meanings.items()}
    return typed._replace(rows=[row.translate(table) for row in typed.rows])


def check_numbers(typed: TypedGrid, numbers: bytes) -> None:
    """Raise ValueError if a number that was filled in is not the one that the mines give."""
    for at, row in enumerate(typed.rows):
        for found in re.finditer("[0-8]", row):
            if int(found[0]) != (count := numbers[at * len(row) + found.start()]):
                fault = sentence("wrongNumber", cell=found.end(), found=found[0], count=count)
                raise fault_at(typed.lines[at], fault)


def _line_with(typed: TypedGrid, sign: str) -> int:
    return next(n for n, row in zip(typed.lines, typed.rows, strict=True) if sign in row.lower())


def _blank_among(used: set[str]) -> Blank:
    if safe := sorted(used.intersection(_SAFE)):
        return Blank(safe[0], True)
    if used == {"1"}:
        return Blank("0", False)
    return Blank(".", False) if used.isdisjoint(_NUMBERS) else Blank("0", False, _MINES)


def _fault_in_row(row: str, earlier: list[str]) -> str:
    if rest := row.lstrip(_SIGNS):
        return sentence("badCell", cell=len(row) - len(rest) + 1, found=repr(rest[0]))
    if earlier and len(row) != len(earlier[0]):
        return sentence("unevenRows", first=len(earlier[0]), count=len(row))
    if not SMALLEST_SIDE <= len(row) <= LARGEST_SIDE:
        return sentence("badRowLength", least=SMALLEST_SIDE, most=LARGEST_SIDE, count=len(row))
    if len(earlier) == LARGEST_SIDE:
        return sentence("tooManyRows", most=LARGEST_SIDE)
    return ""
