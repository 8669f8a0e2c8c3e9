"""Fitting text into columns."""

from __future__ import annotations

from xpygames.xt.fonts import Font

_HAIR_SPACE = "\u200a"


def align_columns(text: str, font: Font) -> str:
    """Within each paragraph, turn tabs into as many spaces as line the columns up."""
    space = max(1, font.width(" "))
    paragraphs = []
    for paragraph in text.split("\n\n"):
        lines = paragraph.split("\n")
        while heads := [line.partition("\t")[0] for line in lines if "\t" in line]:
            column = max(map(font.width, heads)) + 2 * space
            for number, line in enumerate(lines):
                gap = column - font.width(line.partition("\t")[0])
                lines[number] = line.replace("\t", _blank(gap, font), 1)
        paragraphs.append("\n".join(lines))
    return "\n\n".join(paragraphs)


def _blank(width: int, font: Font) -> str:
    """Make spaces of this width. An outline font's hair spaces fill what whole ones leave."""
    space = max(1, font.width(" "))
    count, rest = divmod(width, space)
    if rest and font.is_outline and font.has_glyphs(_HAIR_SPACE):
        return " " * count + _HAIR_SPACE * round(rest / max(1, font.width(_HAIR_SPACE)))
    return " " * round(width / space)


def shorten(text: str, font: Font, width: int) -> str:
    """Put "..." for the middle of a text that is too wide. Names often differ only at the end."""
    kept, short = len(text), text
    while kept and font.width(short) > width:
        kept -= 1
        short = f"{text[: kept - kept // 2]}...{text[len(text) - kept // 2 :]}"
    return short
