"""A position of xcubes as `5 3 8 9/0 2 4 1/...`, and its moves as `URDL2...`."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from itertools import groupby

from xpygames.messages import excerpt
from xpygames.rules.cubes import LARGEST_SIDE, SPACE, Box, is_solvable
from xpygames.rules.text.remarks import is_title
from xpygames.sentences import sentence

SIZE_LIMIT = 20_000
"""In characters. The largest box takes a tenth of it."""

_LETTERS = "URDLIO"
_CAPTION_OR_COMMENT = re.compile(r"^\s*[^\W\d_][^:/|]*:|#.*|^\s*//.*|\s//\s*[^\W\d_].*")
_PUNCTUATION = re.compile(r"""[,;"'`\[\]()\u2018\u2019\u201c\u201d\u200b\ufeff]""")
_NEXT_ROW_LIST = re.compile(r"\],\s*\[")
_NEXT_LAYER_LIST = re.compile(r"\]\s*\],\s*\[\s*\[")
_BREAK_AT_SEPARATOR = re.compile(r"\s*([/|])\s*")


def format_scramble(box: Box, tiles: Sequence[int]) -> str:
    """Write the numbers with / between the rows, and | between the layers."""
    rows = [" ".join(map(str, tiles[at : at + box.x])) for at in range(0, box.size, box.x)]
    return "|".join("/".join(rows[at : at + box.y]) for at in range(0, len(rows), box.y))


def format_solution(directions: Iterable[int]) -> str:
    """Write a letter for the way that each brick goes, with a count where moves repeat."""
    runs = ((_LETTERS[way], sum(1 for _ in run)) for way, run in groupby(directions))
    return "".join(letter + (str(count) if count > 1 else "") for letter, count in runs)


def parse_scramble(text: str) -> tuple[Box, list[int]]:
    """Read a solvable position, or raise ValueError with the cause.

    Without any / or |, each line is a row and a blank line ends a layer.
    """
    if len(text) > SIZE_LIMIT:
        raise ValueError(sentence("scrambleTooLong", most=f"{SIZE_LIMIT:,}"))
    layers = [
        [list(map(_brick, row.split())) for row in layer.strip("/").split("/")]
        for layer in _in_one_line(text).strip("/|").split("|")
    ]
    box = _box_of(layers)
    tiles = [tile for layer in layers for row in layer for tile in row]
    _check_bricks(box, tiles)
    if not is_solvable(box, tiles):
        raise ValueError(why_unsolvable(box))
    return box, tiles


def why_unsolvable(box: Box) -> str:
    return sentence("unsolvableLine", box=box) if box.is_line else sentence("unsolvableSwap")


def _in_one_line(text: str) -> str:
    """Drop what stands around the numbers, and turn line breaks into / and |."""
    text = unicodedata.normalize("NFKC", text)
    lines = _NEXT_ROW_LIST.sub("/", _NEXT_LAYER_LIST.sub("|", text)).splitlines()
    lines = [
        _PUNCTUATION.sub(" ", _CAPTION_OR_COMMENT.sub("", line)).strip()
        for line in lines
        if not line.lstrip().startswith(("#", "//", "```"))
    ]
    while len(lines) > 1 and (not lines[0] or _is_heading(lines[0])):
        del lines[0]
    text = _BREAK_AT_SEPARATOR.sub(r"\1", "\n".join(lines).strip().removesuffix("."))
    if "/" in text or "|" in text:
        if "\n" in text:
            raise ValueError(sentence("scrambleLines"))
        return text
    layers = re.split(r"\n{2,}", text)
    if len(layers) > 1 and not any("\n" in layer for layer in layers):
        raise ValueError(sentence("scrambleLines"))  # layers of one row, or double spacing
    return "|".join(layers).replace("\n", "/")


def _is_heading(line: str) -> bool:
    """Tell a title from a row with a slip in it, which is mostly numbers."""
    words = line.replace("/", " ").split()
    return (
        is_title(line) and not line[0].isdigit() and 2 * sum(map(str.isdigit, words)) <= len(words)
    )


def _brick(word: str) -> int:
    if word == "_":
        return SPACE
    if not re.fullmatch("[0-9]{1,4}", word):
        raise ValueError(sentence("scrambleWord", word=excerpt(word)))
    return int(word)


def _box_of(layers: list[list[list[int]]]) -> Box:
    box = Box(len(layers[0][0]), len(layers[0]), len(layers))
    rows = (row for layer in layers for row in layer)
    for number, row in enumerate(rows, 1):
        if len(row) != box.x:
            raise ValueError(sentence("scrambleRow", row=number, count=len(row), first=box.x))
    for number, layer in enumerate(layers, 1):
        if len(layer) != box.y:
            raise ValueError(sentence("scrambleLayer", layer=number, count=len(layer), first=box.y))
    if not box.size:
        raise ValueError(sentence("scrambleEmpty"))
    if max(box) > LARGEST_SIDE:
        raise ValueError(sentence("scrambleSides", box=box, most=LARGEST_SIDE))
    return box


def _check_bricks(box: Box, tiles: list[int]) -> None:
    if missing := set(range(box.size)).difference(tiles):
        wrong = next(tile for tile in tiles if tile >= box.size or tiles.count(tile) > 1)
        if wrong >= box.size:
            raise ValueError(sentence("scrambleStray", brick=wrong, missing=min(missing), box=box))
        raise ValueError(sentence("scrambleTwice", brick=wrong, missing=min(missing)))
