"""Asking fc-match which files a font's name stands for, and how to draw them."""

import subprocess
from os import environ, fsdecode
from typing import NamedTuple

from xpygames.messages import excerpt
from xpygames.xt.text.outline.glyph import UnavailableError

_PATIENCE_SECONDS = 20  # its first run may have to read every font
_FIELDS = (
    *("outline", "color", "file", "index", "fullname", "pixelsize"),
    *("antialias", "hinting", "hintstyle", "autohint", "charset"),
)
_FORMAT = "".join(f"%{{{field}[0]}}\t" for field in _FIELDS) + "\n"


class Match(NamedTuple):
    """A font file, with the settings that the name and the user's configuration give it."""

    file: str
    face_index: int
    title: str
    pixel_size: float
    antialias: bool
    hint_style: int
    """From 0 for none to 3 for full."""
    autohint: bool
    charset: str
    """Ranges in hexadecimal, such as "20-7e a0"."""

    def has(self, code: int) -> bool:
        spans = (span.partition("-") for span in self.charset.split())
        return any(int(low, 16) <= code <= int(high or low, 16) for low, _, high in spans)


def best_match(pattern: str) -> Match:
    """Ask fontconfig for a pattern's best font. Raises ValueError or UnavailableError."""
    found = _matches(pattern) or ranked_matches(pattern)
    if not found:
        raise UnavailableError("fontconfig knows no outline font")
    return found[0]


def ranked_matches(pattern: str) -> list[Match]:
    """Every outline font that has a character which the better ones lack, the best first."""
    return _matches(pattern, "--sort")


def _environment() -> dict[str, str]:
    """Keep the user's language, which chooses the font, but ask for C's numbers and messages."""
    language = environ.get("LC_ALL") or environ.get("LC_CTYPE") or environ.get("LANG", "")
    others = {name: value for name, value in environ.items() if not name.startswith("LC_")}
    return others | {"LANG": "C", "LC_CTYPE": language}


def _matches(pattern: str, *options: str) -> list[Match]:
    command = ["fc-match", *options, "--format", _FORMAT, "--", pattern]
    try:
        done = subprocess.run(
            command,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=_PATIENCE_SECONDS,
            env=_environment(),
        )
    except OSError as problem:
        raise UnavailableError(f"fontconfig's fc-match cannot be run: {problem.strerror}") from None
    except subprocess.TimeoutExpired:
        raise UnavailableError(f"fc-match took more than {_PATIENCE_SECONDS} seconds") from None
    complaint = fsdecode(done.stderr).strip()
    if done.returncode and "parse" in complaint:
        raise ValueError("fontconfig cannot read this name")
    if done.returncode and complaint:
        raise UnavailableError(f"fontconfig knows no outline font ({excerpt(complaint)})")
    rows = (line.split("\t")[:-1] for line in fsdecode(done.stdout).split("\n"))
    fonts = (dict(zip(_FIELDS, row, strict=True)) for row in rows if len(row) == len(_FIELDS))
    return [_match(font) for font in fonts if font["outline"] == "True" != font["color"]]


def _match(font: dict[str, str]) -> Match:
    return Match(
        font["file"],
        int(font["index"] or 0),
        font["fullname"],
        float(font["pixelsize"] or 0),
        font["antialias"] != "False",
        0 if font["hinting"] == "False" else int(float(font["hintstyle"] or 3)),
        font["autohint"] == "True",
        font["charset"],
    )
