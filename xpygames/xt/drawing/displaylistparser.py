"""The text of an Xaw display list: drawing operators with their arguments."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from Xlib import X

from xpygames.messages import excerpt

TEXT_LIMIT = 1 << 15
STEP_LIMIT = 1000
LINE_WIDTH_LIMIT = 255

_LARGEST_NUMBER = 0x7FFF
_LONGEST_STRING = 254
_MOST_DASHES = 127

_TOKEN = re.compile(r'[;\n]|(?:\\.?|"(?:\\.?|[^"\\])*"?|[^\s,;"\\])+', re.DOTALL)
_QUOTING = re.compile(r'\\(.?)|"', re.DOTALL)
_COORDINATE = re.compile(r"([-+]?)([-+]?[0-9]{1,9})|([0-9]{1,9})/([0-9]{1,9})")


class Coordinate(NamedTuple):
    """A place along a widget's width or height: a fraction of that, plus some pixels."""

    numerator: int
    denominator: int
    offset: int

    def within(self, length: int) -> int:
        place = length * self.numerator // self.denominator + self.offset
        return max(-_LARGEST_NUMBER, min(place, _LARGEST_NUMBER))


class Step(NamedTuple):
    """One operator, by its main name, and its arguments. Colours, fonts and pixmaps are names."""

    operator: str
    arguments: tuple[Any, ...]


def _coordinate(word: str) -> Coordinate:
    found = _COORDINATE.fullmatch(word)
    if not found or (found[4] and not int(found[4])):
        raise ValueError("is no coordinate")
    if found[4]:
        return Coordinate(int(found[3]), int(found[4]), 0)
    return Coordinate(1, 1, -int(found[2])) if found[1] == "-" else Coordinate(0, 1, int(found[2]))


def _number(low: int, high: int) -> Callable[[str], int]:
    def read(word: str) -> int:
        if not (re.fullmatch("[-+]?[0-9]{1,10}", word) and low <= int(word) <= high):
            raise ValueError(f"is no number from {low} to {high}")
        return int(word)

    return read


def _one_of(**values: int) -> Callable[[str], int]:
    def read(word: str) -> int:
        if word.lower() not in values:
            raise ValueError(f"is none of {', '.join(values)}")
        return values[word.lower()]

    return read


def _in_order(names: str) -> Callable[[str], int]:
    """Make a reader for words that the protocol numbers from 0."""
    return _one_of(**{name: value for value, name in enumerate(names.split())})


def _string(word: str) -> str:
    if len(word) > _LONGEST_STRING:
        raise ValueError(f"has more than {_LONGEST_STRING} characters")
    return word


def _truth(word: str) -> int:
    return int(word.strip("0") != "") if word.isdecimal() else _TRUTH(word)


class _Form(NamedTuple):
    """How many arguments an operator may have, and how to read each. The last reader repeats."""

    counts: range | tuple[int, ...]
    readers: tuple[Callable[[str], Any], ...]


def _single(reader: Callable[[str], Any]) -> _Form:
    return _Form((1,), (reader,))


def _places(*counts: int) -> _Form:
    return _Form(counts, (_coordinate,))


_TRUTH = _one_of(true=1, false=0, on=1, off=0)
_NAME = _single(str)
_PAIRS = _Form(range(2, TEXT_LIMIT, 2), (_coordinate,))
_PATH = _Form(range(4, TEXT_LIMIT, 2), (_coordinate,))
_BOXES = _Form(range(4, TEXT_LIMIT, 4), (_coordinate,))
_ARC = _Form((4, 5, 6), (*[_coordinate] * 4, _number(-360, 360)))
_TEXT = _Form((3,), (_coordinate, _coordinate, _string))
_WORD = _number(-(1 << 31), (1 << 32) - 1)
_FUNCTIONS = """
    clear and andreverse copy andinverted noop xor or nor equiv invert orreverse copyinverted
    orinverted nand set
"""

OPERATORS = {
    "arc-mode": _single(_in_order("chord pieslice")),
    "background": _NAME,
    "cap-style": _single(_in_order("notlast butt round projecting")),
    "clip-mask": _NAME,
    "clip-origin": _places(2),
    "clip-rectangles": _BOXES,
    "coord-mode": _single(_one_of(origin=0, modeorigin=0, previous=X.CoordModePrevious)),
    "copy-area": _Form(range(3, 8), (str, _coordinate)),
    "copy-plane": _Form(range(3, 9), (str, *[_coordinate] * 6, _number(1, 1 << 31))),
    "dashes": _Form(range(1, _MOST_DASHES + 1), (_number(1, 255),)),
    "draw-arc": _ARC,
    "draw-line": _places(4),
    "draw-lines": _PATH,
    "draw-point": _places(2),
    "draw-points": _PAIRS,
    "draw-rectangle": _places(4),
    "draw-segments": _BOXES,
    "draw-string": _TEXT,
    "exposures": _single(_truth),
    "fill-arc": _ARC,
    "fill-polygon": _PATH,
    "fill-rectangle": _places(4),
    "fill-rule": _single(_in_order("evenodd winding")),
    "fill-style": _single(_in_order("solid tiled stippled opaquestippled")),
    "font": _NAME,
    "foreground": _NAME,
    "function": _single(_in_order(_FUNCTIONS)),
    "image": _Form((3, 5), (str, _coordinate)),
    "join-style": _single(_in_order("miter round bevel")),
    "line-style": _single(_in_order("solid onoffdash doubledash")),
    "line-width": _single(_number(0, LINE_WIDTH_LIMIT)),
    "mask": _places(0),
    "paint-string": _TEXT,
    "plane-mask": _single(_WORD),
    "shape-mode": _single(_in_order("complex nonconvex convex")),
    "stipple": _NAME,
    "subwindow-mode": _single(_in_order("clipbychildren includeinferiors")),
    "tile": _NAME,
    "ts-origin": _places(2),
    "umask": _places(0),
}
SHORT_NAMES = {
    "bg": "background",
    "fg": "foreground",
    "clip-rects": "clip-rectangles",
    "draw-rect": "draw-rectangle",
    "fill-rect": "fill-rectangle",
    "fill-poly": "fill-polygon",
    **{name: f"draw-{name}" for name in ("line", "lines", "point", "points", "segments")},
}


def _statements(text: str) -> Iterator[list[str]]:
    words: list[str] = []
    for token in (*_TOKEN.findall(text), ";"):
        if token not in ";\n":
            words.append(_QUOTING.sub(lambda found: found[1] or "", token))
        elif words:
            yield words
            words = []


def _step(name: str, *words: str) -> Step:
    operator = name.lower().removeprefix("xlib:")
    operator = SHORT_NAMES.get(operator, operator)
    if operator not in OPERATORS:
        raise ValueError(f'there is no operator "{excerpt(name)}"')
    counts, readers = OPERATORS[operator]
    if len(words) not in counts:
        raise ValueError(f"{name} cannot take {len(words)} argument{'s' * (len(words) != 1)}")
    arguments = []
    for index, word in enumerate(words):
        try:
            arguments.append(readers[min(index, len(readers) - 1)](word))
        except ValueError as problem:
            raise ValueError(f'after {name}, "{excerpt(word)}" {problem}') from None
    return Step(operator, tuple(arguments))


@lru_cache(64)
def parse_display_list(text: str) -> tuple[Step, ...]:
    """Split a display list into its steps. Raises ValueError with the cause."""
    if len(text) > TEXT_LIMIT:
        raise ValueError(f"it may have {TEXT_LIMIT} characters")
    statements = list(_statements(text.replace("\ufeff", "")))
    if len(statements) > STEP_LIMIT:
        raise ValueError(f"it may have {STEP_LIMIT} operators")
    return tuple(_step(*words) for words in statements)
