"""The syntax of resource files."""

from __future__ import annotations

import codecs
import errno
import os
import re
from typing import NamedTuple

from xpygames.files import decode, read_limited
from xpygames.messages import warn
from xpygames.xt.database import LOOSE, TIGHT, Entry, Specifier

INCLUDE_DEPTH_LIMIT = 100
SIZE_LIMIT = 16 << 20
COMPONENT_LIMIT = 100

# What a file costs at least, so that a small one that includes itself twice ends soon.
_FILE_COST = 4096

_LINE = re.compile(
    rb"(?:\xef\xbb\xbf|[ \t])*+"
    rb"(?:![^\n]*+|\#(?P<directive>[^\n]*+)"
    rb"|(?P<name>[^:\n]*+)(?::(?:[ \t]|\\\n)*+(?P<value>(?:[^\\\n]++|\\.?)*+))?)\n?",
    re.DOTALL,
)
_ESCAPE = re.compile(rb"\\([0-7]{3}|.?)", re.DOTALL)
_SPECIAL_ESCAPES = {b"n": b"\n", b"\n": b""}


class BadLine(NamedTuple):
    text: str
    place: str


class ResourceText:
    """The entries of one file or property, and of the files that it includes."""

    def __init__(self) -> None:
        self.entries: list[Entry] = []
        self.bad_lines: list[BadLine] = []
        self.needs_preprocessor = False
        self._budget = SIZE_LIMIT
        self._met_limit = False

    def read_file(self, path: str, depth: int = 0) -> bool:
        """Add a file, and say whether it could be read."""
        if depth > INCLUDE_DEPTH_LIMIT:
            self._warn_of_limit(f"{path}: includes may nest {INCLUDE_DEPTH_LIMIT} deep")
            return False
        if self._budget < 0:
            return False
        try:
            data = read_limited(path, self._budget)
        except OSError as problem:
            if problem.errno == errno.EFBIG:
                self._give_up(path)
            return False
        self._budget -= max(len(data), _FILE_COST)
        if self._budget < 0:
            self._give_up(path)
        self.read(data, path, os.path.dirname(path), depth)
        return True

    def _give_up(self, path: str) -> None:
        self._budget = -1
        self._warn_of_limit(
            f"{path}: a resource file and its includes may have {SIZE_LIMIT >> 20} MB in all"
        )

    def _warn_of_limit(self, message: str) -> None:
        if not self._met_limit:
            self._met_limit = True
            warn(message)

    def read(
        self, data: bytes, source: str, folder: str = "", depth: int = 0, numbered: bool = True
    ) -> None:
        line = 1
        for found in _LINE.finditer(_plain_text(data)):
            directive, name, value = found.group("directive", "name", "value")
            number = line if numbered else 0
            if directive is not None:
                self._follow(directive.strip(), folder, depth)
            elif name and name.strip():
                self.needs_preprocessor |= name.startswith(b"/*") or b" /*" in (value or b"")
                text = decode(name).rstrip(" \t")
                entry = Entry(parse_specifier(text), _unescape(value or b""), source, number)
                if value is not None and len(entry.specifier) <= COMPONENT_LIMIT:
                    self.entries.append(entry)
                else:
                    self.bad_lines.append(BadLine(text, entry.place))
            elif value is not None:
                place = Entry((), "", source, number).place
                self.bad_lines.append(BadLine(decode(found[0]).strip(), place))
            line += found[0].count(b"\n")

    def _follow(self, directive: bytes, folder: str, depth: int) -> None:
        keyword, *quoted = directive.split(b'"', 2)
        if keyword.rstrip() == b"include" and len(quoted) == 2:
            self.read_file(os.path.join(folder, os.fsdecode(quoted[0])), depth + 1)
        elif directive.startswith((b"define", b"undef", b"if", b"include")):
            self.needs_preprocessor = True


def parse_specifier(text: str) -> Specifier:
    pairs = []
    binding, part = TIGHT, ""
    for character in text:
        if character not in (LOOSE, TIGHT):
            part += character
        elif part and part[-1] not in " \t":  # in libX11, "a .b" is one component
            pairs.append((binding, part))
            binding, part = character, ""
        elif character == LOOSE:
            binding = LOOSE
    return (*pairs, (binding, part))


def _plain_text(data: bytes) -> bytes:
    """Undo what editors on other systems add. As in libX11, a NUL ends the text."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        data = data.decode("utf-16", "replace").encode()
    newline = b"\r\n" if b"\n" in data else b"\r"
    return data.partition(b"\0")[0].replace(newline, b"\n")


def _unescape(value: bytes) -> str:
    def replacement(found: re.Match[bytes]) -> bytes:
        code = found[1]
        return bytes([int(code, 8) & 0xFF]) if len(code) == 3 else _SPECIAL_ESCAPES.get(code, code)

    return decode(_ESCAPE.sub(replacement, value))
