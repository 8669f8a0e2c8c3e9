"""-read: the position on the screen as text, with no input to the game."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress

from xpygames.apps.xmcheat.outcome import Ending, StopError
from xpygames.apps.xmcheat.solve import make_plan
from xpygames.apps.xmcheat.target import Target, is_lost
from xpygames.rules.sweep import FLAG
from xpygames.rules.text.positiontext import format_position
from xpygames.sentences import sentence
from xpygames.solvers.budget import TooHardError
from xpygames.solvers.search import Search
from xpygames.xt.text.fontloader import Fonts


def read(
    target: Target, font_names: Iterable[str], fonts: Fonts, total: int | None
) -> Search[Ending]:
    """The text of a .mine file, without its size line if the number of mines is not known."""
    shown = yield from target.look()
    if is_lost(shown):
        raise StopError(sentence("lostGameNotRead"))
    if total is None:
        total = yield from target.read_total(font_names, fonts)
    else:
        with suppress(TooHardError):  # too hard to check, but no sign of a wrong total
            yield from make_plan(target.grid, shown, total)
    flags = [cell for cell, value in enumerate(shown) if value == FLAG]
    lines = format_position(target.grid, total or 0, shown, flags).splitlines()
    return Ending("\n".join(lines[1:] if total is None else lines))
