"""The boolean expressions that Xaw's actions set-values, get-values and the like take first."""

from __future__ import annotations

import re
from collections.abc import Callable

from xpygames.messages import excerpt

SIZE_LIMIT = 4096
DEPTH_LIMIT = 50

_OPERAND = re.compile(r"[$\\]?\w+", re.ASCII)
_TOKEN = re.compile(rf"{_OPERAND.pattern}|\S", re.ASCII)


def evaluate(text: str, truth_of: Callable[[str], bool]) -> bool:
    """Evaluate an expression, asking `truth_of` for each operand. Raises ValueError."""
    if len(text) > SIZE_LIMIT:
        raise ValueError(f"an expression may have {SIZE_LIMIT} characters")
    return _Expression(text, truth_of).whole()


class _Expression:
    """Evaluates while it parses. ~ binds tightest, then &, then | and ^ alike, from the left."""

    def __init__(self, text: str, truth_of: Callable[[str], bool]) -> None:
        self._tokens = ["", *reversed(_TOKEN.findall(text))]
        self._truth_of = truth_of

    def whole(self) -> bool:
        value = self._alternatives(0)
        self._expect("", "an operator")
        return value

    def _take(self, token: str) -> bool:
        is_next = self._tokens[-1] == token
        if is_next:
            self._tokens.pop()
        return is_next

    def _expect(self, token: str, description: str) -> None:
        if not self._take(token):
            raise self._missing(description)

    def _missing(self, description: str) -> ValueError:
        place = f'before "{excerpt(self._tokens[-1])}"' if self._tokens[-1] else "at the end"
        return ValueError(f"{description} is missing {place}")

    def _alternatives(self, depth: int) -> bool:
        value = self._conjunction(depth)
        while True:
            if self._take("|"):
                value |= self._conjunction(depth)
            elif self._take("^"):
                value ^= self._conjunction(depth)
            else:
                return value

    def _conjunction(self, depth: int) -> bool:
        value = self._operand(depth)
        while self._take("&"):
            value &= self._operand(depth)
        return value

    def _operand(self, depth: int) -> bool:
        if depth > DEPTH_LIMIT:
            raise ValueError(f"an expression may nest {DEPTH_LIMIT} deep")
        if self._take("~"):
            return not self._operand(depth + 1)
        if self._take("("):
            value = self._alternatives(depth + 1)
            self._expect(")", '")"')
            return value
        if not _OPERAND.fullmatch(self._tokens[-1]):
            raise self._missing("an operand")
        return self._truth_of(self._tokens.pop())
