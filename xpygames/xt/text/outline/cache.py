"""Glyphs kept on disk, so that a start needs neither FreeType nor fc-match.

Whatever goes wrong here costs only time: a file that cannot be trusted counts as none.
"""

from __future__ import annotations

import os
import struct
from binascii import crc32

from xpygames.files import make_private_folder, read_limited, xdg_folder
from xpygames.xt.text.outline.glyph import Glyph, Strike, row_bytes

MOST_FILES = 64

_MAGIC = b"xpygames glyphs 1\n"
_CHECKSUM = struct.Struct("<I")
_HEAD = struct.Struct("<IdhhI")
_GLYPH = struct.Struct("<IHHhhh?")
_MOST_BYTES = 2 << 20
_VARIABLES = (
    *("FONTCONFIG_FILE", "FONTCONFIG_PATH", "FONTCONFIG_SYSROOT", "FREETYPE_PROPERTIES"),
    *("FC_LANG", "LC_ALL", "LC_CTYPE", "LANG"),
)


def load(pattern: str) -> Strike | None:
    """What was saved for this pattern, unless a font or the configuration has changed since."""
    try:
        saved_pattern, strike = decode(read_limited(_path(pattern), _MOST_BYTES))
        return strike if (saved_pattern, strike.stamp) == (pattern, _stamp(strike.files)) else None
    except (OSError, ValueError, struct.error):
        return None


def save(pattern: str, strike: Strike, font_files: list[str]) -> None:
    """Keep a strike, whose newest glyphs came from these files."""
    if strike.stamp and strike.stamp != _stamp(strike.files):
        return  # the fonts changed while the program ran, so the older glyphs are stale
    strike.files = list(dict.fromkeys([*strike.files, *font_files]))
    strike.stamp = _stamp(strike.files)
    path = _path(pattern)
    draft = f"{path}.{os.getpid()}"
    try:
        data = encode(pattern, strike)
        if len(data) <= _MOST_BYTES:
            make_private_folder(os.path.dirname(path))
            with open(draft, "xb") as file:
                file.write(data)
            os.replace(draft, path)
            _prune(os.path.dirname(path))
    except (OSError, ValueError, struct.error):
        return


def encode(pattern: str, strike: Strike) -> bytes:
    words = os.fsencode("\0".join([pattern, strike.title, *strike.files]))
    head = _HEAD.pack(strike.stamp, strike.pixel_size, strike.ascent, strike.descent, len(words))
    parts = [head, words]
    for code, glyph in strike.glyphs.items():
        parts += [_GLYPH.pack(code, *glyph[:-1]), glyph.pixels]
    body = b"".join(parts)
    return _MAGIC + _CHECKSUM.pack(crc32(body)) + body


def decode(data: bytes) -> tuple[str, Strike]:
    """The pattern and the strike. Raises ValueError or struct.error."""
    start = len(_MAGIC) + _CHECKSUM.size
    body = data[start:]
    if data[:start] != _MAGIC + _CHECKSUM.pack(crc32(body)):
        raise ValueError("damaged, or of another version")
    stamp, pixel_size, ascent, descent, length = _HEAD.unpack_from(body)
    at = _HEAD.size + length
    pattern, title, *files = os.fsdecode(body[_HEAD.size : at]).split("\0")
    strike = Strike(title, pixel_size, ascent, descent)
    strike.files, strike.stamp = files, stamp
    while at < len(body):
        code, width, height, left, top, advance, is_known = _GLYPH.unpack_from(body, at)
        start = at + _GLYPH.size
        at = start + row_bytes(width) * height
        strike.glyphs[code] = Glyph(width, height, left, top, advance, is_known, body[start:at])
    if at != len(body):
        raise ValueError("cut short")
    return pattern, strike


def _path(pattern: str) -> str:
    name = f"{crc32(os.fsencode(pattern)):08x}"
    return os.path.join(xdg_folder("XDG_CACHE_HOME", ".cache"), "xpygames", "glyphs", name)


def _inside(folder: str) -> list[str]:
    try:
        return [f"{folder}/{name}" for name in sorted(os.listdir(folder))]
    except OSError:
        return []


def _prune(folder: str) -> None:
    for path in sorted(_inside(folder), key=os.path.getmtime)[:-MOST_FILES]:
        os.unlink(path)


def _stamp(font_files: list[str]) -> int:
    """A number that changes with these files, fontconfig's rules, or its list of fonts."""
    own = xdg_folder("XDG_CONFIG_HOME", ".config") + "/fontconfig"
    home = os.path.expanduser("~")
    rules = ["/etc/fonts", own, *filter(None, os.environ.get("FONTCONFIG_PATH", "").split(":"))]
    folders = [
        *rules,
        *(f"{folder}/conf.d" for folder in rules),
        *("/usr/share/fonts", "/usr/local/share/fonts", f"{home}/.fonts", f"{home}/.fonts.conf.d"),
        xdg_folder("XDG_DATA_HOME", ".local/share") + "/fonts",
    ]
    paths = [
        *font_files,
        *(path for folder in folders for path in _inside(folder)),
        *(f"{home}/.fonts.conf", os.environ.get("FONTCONFIG_FILE", "")),
        # fontconfig writes here when it finds a new font, however deep that lies.
        *("/var/cache/fontconfig", xdg_folder("XDG_CACHE_HOME", ".cache") + "/fontconfig"),
    ]
    facts: list[object] = [os.environ.get(variable) for variable in _VARIABLES]
    for path in paths:
        try:
            status = os.stat(path)
        except OSError:
            continue
        facts.append((path, status.st_mtime_ns, status.st_size, status.st_ino))
    return crc32(ascii(facts).encode())
