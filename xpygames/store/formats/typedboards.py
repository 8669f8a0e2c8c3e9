"""The boards that are text: a grid, MBF in hexadecimal, and game IDs."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager

from xpygames.rules.grid import SMALLEST_SIDE, Grid
from xpygames.rules.text.boardtext import check_numbers, read_mines
from xpygames.rules.text.gridblanks import GAPS, fault_at
from xpygames.rules.text.remarks import is_comment, is_title, without_comment
from xpygames.sentences import sentence
from xpygames.store.files import StoreError
from xpygames.store.formats.gameids import parse_game_id, start_at
from xpygames.store.formats.layouts import BoardFile, board_of
from xpygames.store.formats.mbf import parse_mbf

_GAME_ID = re.compile(r"(?im)(?:^|[ \t\"#])(\d+x\d+(?:n\d+)?a?[:#][^\s\"]+)")
_START = re.compile(r"(?im)^[ \t\"]*(?:(?:#|//) *)?start *:(.{0,80})")
_PLACE = re.compile(r"(?i) *row *([0-9]{1,4})[ \t,;\"]*column *([0-9]{1,4})[ \t,;.\"]*")
_OTHER_FORMAT = re.compile(r"\s*(?:[{<]|\[\s*[\[{\"\d])")
_HEX_DIGITS = "0123456789abcdefABCDEF"
_LONGEST_HEX = 2**20


def parse_typed(path: str, text: str) -> BoardFile:
    try:
        deal = _game_ids(text) or _hexadecimal(path, text) or _grid(path, text)
        for note in _START.finditer(text):
            with _on_line(text, note):
                deal = _with_start(deal, note[1])
    except ValueError as problem:
        if _OTHER_FORMAT.match(text):
            raise StoreError(sentence("otherFormat", path=path)) from None
        raise StoreError(f"{path}, {problem}") from None
    return deal


@contextmanager
def _on_line(text: str, found: re.Match[str]) -> Iterator[None]:
    try:
        yield
    except ValueError as problem:
        raise fault_at(text.count("\n", 0, found.start(1)) + 1, str(problem)) from None


def _with_start(deal: BoardFile, words: str) -> BoardFile:
    place = _PLACE.fullmatch(words)
    if not place:
        raise ValueError(sentence("startForm"))
    start = start_at(deal.board, int(place[1]), int(place[2]))
    if deal.start not in (None, start):
        raise ValueError(sentence("startTwice"))
    return deal._replace(start=start)


def _game_ids(text: str) -> BoardFile | None:
    def is_live(found: re.Match[str]) -> bool:
        before = text[max(0, found.start(1) - 200) : found.start(1)].rpartition("\n")[2]
        return not is_comment(before)

    ids = filter(is_live, _GAME_ID.finditer(text))
    first = next(ids, None)
    if not first:
        return None
    with _on_line(text, first):
        return BoardFile(*parse_game_id(first[1].rstrip(",;")), 1 + sum(1 for _ in ids))


def _hexadecimal(path: str, text: str) -> BoardFile | None:
    if len(text) > _LONGEST_HEX:
        return None
    lines = (without_comment(line) for line in text.split("\n"))
    data = [re.sub(r'(?i)\b0x|"', "", line) for line in lines if not is_title(line, _HEX_DIGITS)]
    words = " ".join(data).translate(str.maketrans(GAPS, " " * len(GAPS))).split()
    digits = "".join(words)
    if not digits or digits.strip(_HEX_DIGITS) or any(len(word) % 2 for word in words):
        return None
    try:
        return BoardFile(parse_mbf(bytes.fromhex(digits)))
    except ValueError as problem:
        rows = sum(bool(line.strip(GAPS)) for line in data)
        if rows > 1 and not (len(words) > rows and {len(word) for word in words} == {2}):
            return None  # it may be a grid of numbers
        raise StoreError(sentence("notABoard", path=path, fault=problem)) from None


def _grid(path: str, text: str) -> BoardFile:
    typed = read_mines(text)
    rows = typed.rows
    if len(rows) < SMALLEST_SIDE:
        is_other = _OTHER_FORMAT.match(text) or (not rows and text.strip())
        if is_other:
            raise StoreError(sentence("otherFormat", path=path))
        raise StoreError(sentence("tooFewRows", path=path, least=SMALLEST_SIDE, count=len(rows)))
    cells = "".join(rows).encode()
    board = board_of(Grid(len(rows), len(rows[0])), cells)
    if cells.strip(b"*."):
        check_numbers(typed, board.numbers())
    if typed.mines not in (None, len(board.mines)):
        fault = sentence("wrongTotal", given=typed.mines, count=len(board.mines))
        raise StoreError(f"{path}: {fault}")
    return BoardFile(board)
