"""How one seed serves all the no-guess deals of a run."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import count

from xpygames.rules.chance import Chance


def chance_per_deal(seed: int | None) -> Iterator[Chance]:
    """Give each deal a Chance of its own: one that is given up has drawn an unknown amount."""
    return (Chance(None if seed is None else seed + number) for number in count())
