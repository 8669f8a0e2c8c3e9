"""The moves of a replay that were not proven safe, each with its judgement."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from math import prod
from typing import Any, NamedTuple

from xpygames.play.coach.risks import Judgement, judge, position_of
from xpygames.play.coach.scene import Scene
from xpygames.rules.replay import Replay
from xpygames.solvers.budget import Budget, TooHardError
from xpygames.solvers.explaining.reasons import find_reason
from xpygames.solvers.frontier import Frontier, places_of_ones
from xpygames.solvers.odds import Odds, analyse
from xpygames.solvers.search import Search


class Gamble(NamedTuple):
    """A move that opened a cell which was not proven safe."""

    place: int
    """Its index in the replay's moves."""
    cells: tuple[int, ...]
    """All that it opened directly: a chord may have several."""
    judgement: Judgement
    is_fatal: bool


def review(replay: Replay[Any], scene_of: Callable[[Any], Scene]) -> Search[list[Gamble]]:
    """`scene_of` tells what the player of this kind of game sees."""
    game, gambles = replay.start(), []
    proven: set[int] = set()  # a proof holds for good, so most moves need no solver
    for place, (_, kind, cell) in enumerate(replay.moves):
        cells, judgement = tuple(game.cells_at_risk(kind, cell)), None
        if not proven.issuperset(cells):
            scene = scene_of(game)._replace(near=cell, tried=cells, given=game.given_cells)
            odds: Odds | None = None
            try:
                odds = yield from analyse(position_of(scene))
                proven.update(odds.safe)
            except TooHardError:
                proven.update((yield from _safe_without_odds(scene)))
            if not proven.issuperset(cells):
                judgement = yield from judge(scene, odds)
        game.play(kind, cell)
        if judgement:
            gambles.append(Gamble(place, cells, judgement, game.fatal_cell is not None))
        yield
    return gambles


def _safe_without_odds(scene: Scene) -> Search[Collection[int]]:
    """What can still be proven of the move, in a position that is too hard to count whole."""
    position, safe = position_of(scene), set[int]()

    def is_wanted(cell: int, is_mine: bool) -> bool:
        return not is_mine and cell in scene.tried and cell not in safe

    with suppress(TooHardError):
        field = Frontier(position)
        yield from field.settle(Budget())
        safe.update(map(field.cell_of, places_of_ones(field.safe)))
        while not safe.issuperset(scene.tried) and (
            reason := (yield from find_reason(position, scene.near, is_wanted))
        ):
            safe.add(reason.cell)
    return safe


def survival(gambles: Sequence[Gamble]) -> float:
    """The chance of getting past them all. One whose risk is not known counts as safe."""
    return prod(1 - (each.judgement.risk or 0) for each in gambles)
