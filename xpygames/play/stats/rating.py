"""How well a round of xmines was played: its par, and its stars."""

from __future__ import annotations

from math import prod
from typing import NamedTuple

from xpygames.play.coach.review import Gamble, review, survival
from xpygames.play.coach.scene import crossing_scene
from xpygames.rules.crossing import CrossingRules
from xpygames.rules.outcome import Outcome
from xpygames.rules.replay import Replay
from xpygames.solvers.crossing import reference_route
from xpygames.solvers.search import Search

_DASH_SHARE = 0.5
"""Guesses that survive less than half as often as the best ones would are a dash."""


class Rating(NamedTuple):
    """The measure of one round."""

    par: int | None
    """None if there is no way across."""
    stars: int | None = None
    """None for a round that began before there were stars, and 0 unless it was won."""
    is_dash: bool = False
    """It was won with a needless guess, or with far more luck than the field called for."""


def rate(replay: Replay[CrossingRules]) -> Search[Rating]:
    """Give a star for crossing, a second for no needless guess, and then a third for par."""
    game = replay.end()
    if not replay.rules.is_rated:
        return Rating(len(game.route) or None)
    route = yield from reference_route(replay.board)
    if route is None or game.outcome is not Outcome.WON:
        return Rating(len(route) if route else None, 0)
    gambles = yield from review(replay, crossing_scene)
    if any(each.judgement.kind == "needless" for each in gambles):
        return Rating(len(route), 1, is_dash=True)
    return Rating(len(route), 3 if game.moves <= len(route) else 2, _is_lucky(gambles))


def _is_lucky(gambles: list[Gamble]) -> bool:
    at_best = prod(1 - (each.judgement.best_risk or 0) for each in gambles)
    return survival(gambles) < _DASH_SHARE * at_best
