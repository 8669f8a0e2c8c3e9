"""What people write around their data: titles and comments."""

import re

_COMMENT = re.compile(r'[\s"]*(?:#|//)')
_COMMENT_AT_END = re.compile(r"\s(?:#|//)")
_TWO_LETTERS = re.compile(r"[^\W\d_]{2}")
_UNDERLINE_OR_FENCE = re.compile(r"\s*(?:={3,}|```\w*)\s*")


def is_comment(line: str) -> bool:
    return bool(_COMMENT.match(line))


def without_comment(line: str) -> str:
    """Cut a line at its # or //. This suits only formats in which # is no data."""
    return "" if is_comment(line) else _COMMENT_AT_END.split(line, maxsplit=1)[0]


def is_title(line: str, signs: str = "") -> bool:
    """Tell whether a line is words or their underline. One letter outside `signs` is a typo."""
    letters = {each.lower() for each in set(line).difference(signs) if each.isalpha()}
    has_words = len(letters) > 1 and _TWO_LETTERS.search(line)
    return bool(has_words or _UNDERLINE_OR_FENCE.fullmatch(line))
