"""Numbers and words as typed for the commands that have no resources to convert them.

The text of a ValueError reads on from the name of the option.
"""

from __future__ import annotations

from collections.abc import Collection

from xpygames.messages import excerpt


def number_between(text: str, low: int, high: int) -> int:
    digits = text.strip()
    is_number = digits.isascii() and digits.isdigit() and len(digits) < 100
    if not (is_number and low <= int(digits) <= high):
        raise ValueError(f'must be a number from {low} to {high}, not "{excerpt(text)}"')
    return int(digits)


def word_among(text: str, words: Collection[str]) -> str:
    word = text.strip().lower()
    if word not in words:
        raise ValueError(f'must be one of {", ".join(words)}, not "{excerpt(text)}"')
    return word
