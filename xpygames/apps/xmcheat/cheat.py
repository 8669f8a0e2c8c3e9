"""Cheat: after the secret word, the screen's top left pixel is white over each safe cell."""

from __future__ import annotations

from xpygames.apps.xmcheat.outcome import ALREADY_LOST, ALREADY_WON, WON, Ending, StopError
from xpygames.apps.xmcheat.seat import UNOPENED, Seat, is_fresh, is_lost
from xpygames.rules.sweep import COVERED, QUESTION
from xpygames.solvers.search import Search


def cheat(seat: Seat) -> Search[Ending]:
    """Type the secret word, then point at each cell and open or flag it by that pixel."""
    shown = yield from seat.look()
    if is_lost(shown):
        return ALREADY_LOST
    yield from seat.type_secret()
    rows, columns = seat.game.grid
    is_dealt, mines = not is_fresh(shown), set()
    for row in range(rows):
        for cell, value in enumerate(seat.look_at_row(row), row * columns):
            if value not in UNOPENED:
                continue
            if not (yield from seat.play_by_pixel(cell)):
                mines.add(cell)
            elif not is_dealt:
                yield from seat.wait_for_deal()
                is_dealt = True
    shown = yield from seat.look()
    if is_lost(shown):
        return Ending("Lost: are the game's buttons rebound?")
    unopened = {cell for cell, value in enumerate(shown) if value in UNOPENED}
    if unopened != mines or COVERED in shown or QUESTION in shown:
        raise StopError("the game did not take every move: is it showing a replay?")
    return WON if seat.clicks else ALREADY_WON
