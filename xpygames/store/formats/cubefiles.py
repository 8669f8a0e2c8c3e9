"""The save files of xcubes, in the layout that the original program reads and writes."""

from __future__ import annotations

import codecs
import io
import os
import re
import time
from collections.abc import Generator, Iterator
from itertools import count

from xpygames.files import read_pieces
from xpygames.messages import excerpt
from xpygames.rules.cubes import DIRECTION_NAMES, LARGEST_SIDE, SPACE, Box, Puzzle
from xpygames.rules.text.remarks import is_title, without_comment
from xpygames.sentences import sentence
from xpygames.store import files
from xpygames.store.files import StoreError

MOVE_LIMIT = 5_000_000
SIZE_LIMIT = 256 * 2**20
"""Room for the most moves in their longest spelling, in UTF-16."""
LINE_LIMIT = 2**15
HEAD_LIMIT = 10_000
"""Lines before the moves."""

_SECONDS_PER_PAUSE = 0.02
_WRITTEN_HEAD = re.compile(rb"(?:size[XYZ]: [0-9]\n){3}moves: ([0-9]+)\n")
_WRITTEN_HEAD_BYTES = 64
_RANGES = {
    "sizeX": (1, LARGEST_SIDE),
    "sizeY": (1, LARGEST_SIDE),
    "sizeZ": (1, LARGEST_SIDE),
    "moves": (0, MOVE_LIMIT),
}

# The patterns see lines in which every kind of blank has become a space.
_SETTING = re.compile(r"(size *[xyz]|moves|starting *position) *[:=] *(.*)", re.I | re.A)
_HEADING = re.compile(r"moves? +dir(?:ection)?s? *:?", re.I | re.A)
_MOVE = r"(?:[Mm][Oo][Vv][Ee] *)?(?:# *)?([0-9]{1,9}) *: *"
_ANY_MOVE = re.compile(_MOVE + r"(.*)")
_GOOD_MOVES = re.compile(r"[ \n]*(?:" + _MOVE.replace("([", "(?:[") + r"[0-5] *\n[ \n]*)*")
_BLANKS = str.maketrans(dict.fromkeys("\t\v\f\x1a\xa0\u2009\u200b\u202f\u3000\ufeff", " "))
_ONLY_NUMBERS = str.maketrans(dict.fromkeys("MOVEmove#:", " "))
FROM_DIGITS = bytes.maketrans(b"012345", bytes(range(6)))
TO_DIGITS = bytes.maketrans(bytes(range(6)), b"012345")


def format_puzzle(puzzle: Puzzle) -> str:
    return _format(puzzle, puzzle.moves)


def _format(puzzle: Puzzle, moves: bytes | bytearray) -> str:
    if len(moves) > MOVE_LIMIT:
        raise StoreError(sentence("cubesTooLong", count=f"{len(moves):,}", most=f"{MOVE_LIMIT:,}"))
    box = puzzle.box
    pieces = [f"sizeX: {box.x}\nsizeY: {box.y}\nsizeZ: {box.z}\nmoves: {len(moves)}\n\n"]
    pieces.append("startingPosition:\n")
    for place, tile in enumerate(puzzle.start, 1):
        line_ends = (place % box.x == 0) + (place % (box.x * box.y) == 0)
        pieces.append(f"{tile:3} " + "\n" * line_ends)
    pieces.append("\nmoves\tdirection\n")
    pieces += _move_lines(moves)
    return "".join(pieces)


def _move_lines(moves: bytes | bytearray) -> Iterator[str]:
    """Write moves by the thousand, whose lines are equally long and so filled by one slice."""
    yield "".join(f"{number}:\t{direction}\n" for number, direction in enumerate(moves[:999], 1))
    endings = [b"%03d:\t?\n" % number for number in range(1000)]
    for first in range(1000, len(moves) + 1, 1000):
        digits = moves[first - 1 : first + 999].translate(TO_DIGITS)
        thousands = bytearray(b"%d" % (first // 1000))
        lines = thousands + thousands.join(endings[: len(digits)])
        lines[lines.index(b"?") :: len(thousands) + len(endings[0])] = digits
        yield lines.decode()


def write_puzzle(path: str, puzzle: Puzzle, saved_moves: bytes = b"") -> str | None:
    """Save the puzzle, and return the new name of the file that was in the way, if any.

    Only the puzzle's own earlier save is replaced: one with the first of its moves, or with
    `saved_moves`, those that it had when it was last written or read.
    """
    try:
        data = format_puzzle(puzzle).encode()
    except StoreError as problem:
        raise StoreError(sentence("cannotWrite", path=path, cause=problem)) from None
    with files.trying_to("write", path):
        target, kept = os.path.realpath(path), None
        # What is no plain file, or is write-protected, stays for write_atomically to refuse.
        is_in_the_way = os.path.isfile(path) and os.access(path, os.W_OK)
        if is_in_the_way and not _is_earlier_save(path, puzzle, saved_moves):
            kept = _unused_name(target if os.path.islink(path) else path)
            try:
                os.link(target, kept)  # so that a kill leaves the old file under its own name too
            except OSError:  # FAT has no links
                os.rename(target, kept)
        try:
            files.write_atomically(path, data)
        except StoreError:
            if kept:
                os.rename(kept, target)  # this does nothing to two links of one file
                files.remove(kept)
            raise
    return kept


def _is_earlier_save(path: str, puzzle: Puzzle, saved_moves: bytes) -> bool:
    """Compare bytes, since a file that reads as the same puzzle may hold the player's notes too."""
    with open(path, "rb") as file:
        if not (head := _WRITTEN_HEAD.match(file.read(_WRITTEN_HEAD_BYTES))):
            return False
        for moves in (puzzle.moves[: int(head[1])], saved_moves):
            file.seek(0)
            earlier = _format(puzzle, moves).encode()
            if file.read(len(earlier) + 1) == earlier:
                return True
    return False


def _unused_name(path: str) -> str:
    stem, suffix = os.path.splitext(path)
    names = (f"{stem}-{number}{suffix}" for number in count(1))
    return next(name for name in names if not os.path.lexists(name))


def read_puzzle(path: str) -> Puzzle:
    """Read a saved puzzle, and make its moves."""
    steps = reading(path)
    while True:
        try:
            next(steps)
        except StopIteration as end:
            puzzle: Puzzle = end.value
            return puzzle


def reading(path: str) -> Generator[None, None, Puzzle]:
    """Read a saved puzzle, and pause about every 20 ms, so that a window can go on."""
    parser = _Parser()
    pause = time.monotonic() + _SECONDS_PER_PAUSE
    try:
        for text in _pieces(path):
            parser.feed(text)
            if time.monotonic() >= pause:
                yield
                pause = time.monotonic() + _SECONDS_PER_PAUSE
        return parser.finish()
    except ValueError as damage:
        raise StoreError(
            sentence("faultInFile", path=path, line=parser.line, fault=damage)
        ) from None


def _pieces(path: str) -> Iterator[str]:
    """Read the text piece by piece, with \\n between its lines."""
    with files.trying_to_read(path, SIZE_LIMIT):
        pieces, start = read_pieces(path, SIZE_LIMIT, LINE_LIMIT), b""
        for data in pieces:
            start += data
            if len(start) >= LINE_LIMIT:
                break
            yield ""
        characters = codecs.getincrementaldecoder(files.encoding_of(start))("replace")
        decoder = io.IncrementalNewlineDecoder(characters, translate=True)
        yield decoder.decode(start[:LINE_LIMIT])
        yield decoder.decode(start[LINE_LIMIT:])
        yield from map(decoder.decode, pieces)
        yield decoder.decode(b"", final=True)


def _number(word: str, what: str, least: int, most: int) -> int:
    found = re.fullmatch(r"\+?0*([0-9]{1,9})", word)
    if not found or not least <= int(found[1]) <= most:
        raise ValueError(
            sentence(
                "cubesBadNumber",
                what=what,
                least=least,
                most=f"{most:,}",
                found=repr(excerpt(word)),
            )
        )
    return int(found[1])


def _brick_name(tile: int) -> str:
    return sentence("theSpace") if tile == SPACE else sentence("theBrick", number=tile)


class _Parser:
    """A reader that is fed a save file in pieces. After a ValueError, `line` has the fault."""

    def __init__(self) -> None:
        self.line = 1
        self._whole_lines = 0
        self._partial_line = ""
        self._settings: dict[str, int] = {}
        self._box: Box | None = None
        self._tiles: list[int] = []
        self._puzzle: Puzzle | None = None
        self._has_heading = False
        self._title: tuple[int, str] | None = None

    def feed(self, text: str) -> None:
        text = self._partial_line + text.translate(_BLANKS)
        if len(text.partition("\n")[0]) > LINE_LIMIT:
            self.line = self._whole_lines + 1
            raise ValueError(sentence("lineTooLong", most=f"{LINE_LIMIT:,}"))
        end = text.rfind("\n") + 1
        text, self._partial_line = text[:end], text[end:]
        if filled := text.rstrip(" \n"):
            if not self._take_good_moves(text):
                for number, line in enumerate(filled.split("\n"), self._whole_lines + 1):
                    if line := line.strip(" "):
                        self.line = number
                        self._take_line(line)
            self.line = self._whole_lines + filled.count("\n") + 1
        self._whole_lines += text.count("\n")

    def finish(self) -> Puzzle:
        self.feed("\n")
        if self._title and not self._settings:  # it is some other kind of file
            self.line, line = self._title
            self._take_setting(line)
        if not self._box:
            raise ValueError(sentence("endsEarly", setting=self._next_setting()))
        if not self._puzzle:
            raise self._missing_brick(self._box)
        found, count = len(self._puzzle.moves), self._settings["moves"]
        if found < count:
            raise ValueError(sentence("tooFewMoves", found=f"{found:,}", count=f"{count:,}"))
        return self._puzzle

    def _take_good_moves(self, text: str) -> bool:
        """Take many lines of moves at once, for speed. If one has a fault, take none."""
        if not self._puzzle or not _GOOD_MOVES.fullmatch(text):
            return False
        words = text.translate(_ONLY_NUMBERS).split()
        directions = "".join(words[1::2]).encode().translate(FROM_DIGITS)
        first = len(self._puzzle.moves) + 1
        numbers = list(range(first, first + len(directions)))
        if numbers[-1] > self._settings["moves"] or list(map(int, words[::2])) != numbers:
            return False
        if self._puzzle.play(directions) == len(directions):
            return True
        while len(self._puzzle.moves) >= first:
            self._puzzle.undo()
        return False

    def _take_line(self, line: str) -> None:
        if not self._puzzle and self.line > HEAD_LIMIT:
            raise ValueError(sentence("positionTooLate", line=f"{HEAD_LIMIT:,}"))
        move = _ANY_MOVE.fullmatch(line)  # which may have a # before its number
        kept = move.start(2) if move else 0
        line = (line[:kept] + without_comment(line[kept:])).rstrip(" ,;")
        if not line:
            return
        if self._puzzle:
            self._take_move(self._puzzle, line)
        elif not self._settings and not _SETTING.fullmatch(line) and is_title(line):
            self._title = self._title or (self.line, line)
        elif self._box:
            self._take_bricks(self._box, line)
        else:
            self._take_setting(line)

    def _next_setting(self) -> str:
        name = next((name for name in _RANGES if name not in self._settings), "startingPosition")
        return f"'{name}:'"

    def _take_setting(self, line: str) -> None:
        found = _SETTING.fullmatch(line)
        key = found[1].replace(" ", "").lower() if found else ""
        name = next((name for name in _RANGES if name.lower() == key), None)
        if not found or (not name and len(self._settings) < len(_RANGES)):
            raise ValueError(
                sentence("unexpected", wanted=self._next_setting(), found=repr(excerpt(line)))
            )
        if name in self._settings:
            raise ValueError(sentence("settingTwice", setting=name))
        if name:
            self._settings[name] = _number(found[2], name, *_RANGES[name])
        else:
            self._box = Box(*(self._settings[f"size{axis}"] for axis in "XYZ"))
            self._take_bricks(self._box, found[2])

    def _take_bricks(self, box: Box, line: str) -> None:
        if _HEADING.fullmatch(line) or _ANY_MOVE.fullmatch(line):
            raise self._missing_brick(box)
        for word in re.findall(r"[^ ,;]+", line):
            if len(self._tiles) == box.size:
                raise ValueError(sentence("tooManyBricks", box=box))
            tile = _number(word, sentence("aBrick"), 0, box.size - 1)
            if tile in self._tiles:
                raise ValueError(sentence("brickTwice", brick=_brick_name(tile)))
            self._tiles.append(tile)
        if len(self._tiles) == box.size:
            self._puzzle = Puzzle(box, self._tiles)

    def _missing_brick(self, box: Box) -> ValueError:
        tile = next(tile for tile in box.solved if tile not in self._tiles)
        filled = sentence("placesFilled", count=len(self._tiles), size=box.size)
        return ValueError(sentence("brickMissing", brick=_brick_name(tile), filled=filled))

    def _take_move(self, puzzle: Puzzle, line: str) -> None:
        number, count = len(puzzle.moves) + 1, self._settings["moves"]
        is_first = number == 1 and not self._has_heading
        if is_first and _HEADING.fullmatch(line):
            self._has_heading = True
            return
        found = _ANY_MOVE.fullmatch(line)
        if is_first and re.fullmatch(r"[0-9 ,;]+", line):
            raise ValueError(sentence("tooManyBricks", box=puzzle.box))
        if number > count and found:
            raise ValueError(sentence("tooManyMoves", count=f"{count:,}"))
        if not found or int(found[1]) != number:
            expected = (
                sentence("endOfFile") if number > count else sentence("theMove", number=number)
            )
            raise ValueError(sentence("unexpected", wanted=expected, found=repr(excerpt(line))))
        direction = _number(found[2], sentence("aDirection"), 0, len(DIRECTION_NAMES) - 1)
        if not puzzle.move(direction):
            raise ValueError(
                sentence(
                    "throughWall",
                    number=number,
                    direction=sentence(f"{DIRECTION_NAMES[direction]}Direction"),
                )
            )
