"""What people write around their data: titles and comments."""

from __future__ import annotations

import re

_COMMENT = re.compile(r'[\s"]*(?:#|//)')
_COMMENT_AT_END = re.compile(r"\s(?:#|//)")
_TWO_LETTERS = re.compile(r"[^\W\d_]{2}")
_RULE = re.compile(r"\s*(?:={3,}|```\w*)\s*")


def is_comment(line: str) -> bool:
    return bool(_COMMENT.match(line))


def without_comment(line: str) -> str:
    """For formats in which # is no data."""
    return "" if is_comment(line) else _COMMENT_AT_END.split(line, maxsplit=1)[0]


def is_title(line: str, signs: str = "") -> bool:
    """Whether it is words, or a rule under them. One wrong letter among `signs` is a slip."""
    letters = {each.lower() for each in set(line).difference(signs) if each.isalpha()}
    return bool((len(letters) > 1 and _TWO_LETTERS.search(line)) or _RULE.fullmatch(line))
