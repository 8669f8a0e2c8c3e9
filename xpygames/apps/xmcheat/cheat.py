"""Cheat: after the secret word, the screen's top left pixel is white over each safe cell."""

from __future__ import annotations

from xpygames.apps.xmcheat.outcome import Ending, StopError, already_lost, won
from xpygames.apps.xmcheat.sweepertarget import SweeperTarget
from xpygames.apps.xmcheat.target import UNOPENED, is_fresh, is_lost
from xpygames.rules.sweep import COVERED, QUESTION
from xpygames.sentences import sentence
from xpygames.solvers.search import Search


def cheat(target: SweeperTarget) -> Search[Ending]:
    """Type the secret word, then point at each cell and open or flag it by that pixel."""
    shown = yield from target.look_now()
    if is_lost(shown):
        return already_lost()
    yield from target.type_secret()
    rows, columns = target.game.grid
    is_dealt, mines = not is_fresh(shown), set()
    for row in range(rows):
        for cell, value in enumerate(target.look_at_row(row), row * columns):
            if value not in UNOPENED:
                continue
            if not (yield from target.play_by_pixel(cell)):
                mines.add(cell)
            elif not is_dealt:
                yield from target.wait_for_deal()
                is_dealt = True
    shown = yield from target.look_now()
    if is_lost(shown):
        return Ending(sentence("lostByButtons"))
    unopened = {cell for cell, value in enumerate(shown) if value in UNOPENED}
    if unopened != mines or COVERED in shown or QUESTION in shown:
        raise StopError(sentence("movesMissed"))
    return won(has_played=bool(target.clicks))
