"""The syntax of resource files."""

import errno
import os
import re
from typing import NamedTuple

from xpygames.files import decode, encoding_of, read_limited
from xpygames.messages import excerpt, warn
from xpygames.xt.xrm.database import LOOSE, TIGHT, Entry, Specifier, place_of

INCLUDE_DEPTH_LIMIT = 100
SIZE_LIMIT = 16 << 20
LINE_LIMIT = 1 << 20
NAME_LIMIT = 4096
COMPONENT_LIMIT = 100
TOTAL_COMPONENT_LIMIT = 400_000
"""In all names together, which bounds the database. A directive or a bad line counts as one."""
# Each file counts at least this many bytes toward SIZE_LIMIT. Otherwise a tiny file that includes
# itself twice would be read millions of times before the limit stopped it.
_FILE_COST = 4096

_LINE = re.compile(
    rb"(?:[ \t\n]++|\xef\xbb\xbf|![^\n]*+)*+"
    rb"(?P<line>\#(?P<directive>[^\n]*+)"
    rb"|(?P<name>[^:\n]*+)(?::(?:[ \t]++|\\\n)*+(?P<value>(?:[^\\\n]++|\\.?)*+))?)",
    re.DOTALL,
)
_ESCAPE = re.compile(rb"(?s)\\([0-7]{3}|.?)")
_SPECIAL_ESCAPES = {b"n": b"\n", b"\n": b""}


class BadLine(NamedTuple):
    """A line of a resource file that could not be read, and where it stands."""

    text: str
    place: str


class ResourceText:
    """The entries of one file or property, and of the files that it includes."""

    def __init__(self) -> None:
        self.entries: list[Entry] = []
        self.bad_lines: list[BadLine] = []
        self.missing_includes: list[BadLine] = []
        """The path of each included file that could not be read, and who included it."""
        self.files_with_macros: dict[str, None] = {}
        """The files with lines such as #define, which are skipped. It is an ordered set."""
        self.needs_preprocessor = False
        """Whether there are such lines, or C comments, which only xrdb reads rightly."""
        self._budget = SIZE_LIMIT
        self._components = 0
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
            elif problem.errno == errno.ETIMEDOUT:
                self._budget = -1  # or each further include could take as long
                warn(f"{path} is left out: {problem.strerror}")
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
        if len(data) > SIZE_LIMIT:
            warn(f"{source} is left out: resources may have {SIZE_LIMIT >> 20} MB")
            return
        data, line, counted = _plain_text(data), 1, 0
        for found in _LINE.finditer(data):
            start, end = found.span("line")
            if start == end:
                return
            line += data.count(b"\n", counted, start)
            counted = start
            number = line if numbered else 0
            self._components += 1
            if self._components > TOTAL_COMPONENT_LIMIT:
                self._warn_of_limit(
                    f"{place_of(source, number)}: the rest is left out: "
                    f"names may have {TOTAL_COMPONENT_LIMIT:,} components in all"
                )
                return
            if end - start > LINE_LIMIT:
                place = place_of(source, number)
                warn(f"{place}: skipped a line of more than {LINE_LIMIT >> 20} MB")
            elif found["directive"] is not None:
                self._follow(found["directive"].strip(), folder, depth, source, number)
            else:
                self._add(found, source, number)

    def _add(self, found: re.Match[bytes], source: str, line: int) -> None:
        name, value = found.group("name", "value")
        if not name.strip():
            if value is not None:
                self._add_bad(decode(found["line"]).strip(), source, line)
            return
        self.needs_preprocessor |= name.startswith(b"/*") or b" /*" in (value or b"")
        text = decode(name).rstrip(" \t")
        specifier = parse_specifier(text) if value is not None and len(text) <= NAME_LIMIT else ()
        self._components += len(specifier[1:])
        if 0 < len(specifier) <= COMPONENT_LIMIT:
            self.entries.append(Entry(specifier, _unescape(value), source, line))
        else:
            self._add_bad(text, source, line)

    def _add_bad(self, text: str, source: str, line: int) -> None:
        self.bad_lines.append(BadLine(excerpt(text), place_of(source, line)))

    def _follow(self, directive: bytes, folder: str, depth: int, source: str, line: int) -> None:
        keyword, *quoted = directive.split(b'"', 2)
        if keyword.rstrip() == b"include" and len(quoted) == 2:
            path = os.path.join(folder, os.fsdecode(quoted[0]))
            if not self.read_file(path, depth + 1) and not self._met_limit:
                self.missing_includes.append(BadLine(path, place_of(source, line)))
        elif directive.startswith((b"define", b"undef", b"if", b"include")):
            self.files_with_macros[source] = None
            self.needs_preprocessor = True


def parse_specifier(text: str) -> Specifier:
    pairs = []
    binding = TIGHT
    part, *pieces = text.replace(LOOSE, TIGHT + LOOSE).split(TIGHT)
    for piece in pieces:
        mark = LOOSE if piece[:1] == LOOSE else TIGHT
        if part and part[-1] not in " \t":  # in libX11, "a .b" is one component
            pairs.append((binding, part))
            binding, part = mark, ""
        elif mark == LOOSE:
            binding = LOOSE
        part += piece.removeprefix(LOOSE)
    return (*pairs, (binding, part))


def _plain_text(data: bytes) -> bytes:
    """Undo what editors on other systems add. As in libX11, a NUL ends the text."""
    if b"\0" in data[:4]:  # UTF-16, which would end before its first line
        data = data.decode(encoding_of(data), "replace").encode()
    newline = b"\r\n" if b"\n" in data else b"\r"
    return data.partition(b"\0")[0].replace(newline, b"\n")


def _unescape(value: bytes) -> str:
    return decode(_ESCAPE.sub(_escaped, value))


def _escaped(found: re.Match[bytes]) -> bytes:
    code = found[1]
    return bytes([int(code, 8) & 0xFF]) if len(code) == 3 else _SPECIAL_ESCAPES.get(code, code)
