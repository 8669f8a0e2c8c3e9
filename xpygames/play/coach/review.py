"""The moves of a replay that were not proven safe, each with its judgement, and its hesitations."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from heapq import nlargest
from itertools import pairwise
from math import prod
from statistics import median
from typing import Any, NamedTuple

from xpygames.play.coach.risks import Judgement, is_in_reach, judge, position_of
from xpygames.play.coach.scene import Scene
from xpygames.rules.outcome import Outcome
from xpygames.rules.replay import Replay
from xpygames.solvers.budget import Budget, TooHardError
from xpygames.solvers.explaining.kinds import Knowledge
from xpygames.solvers.explaining.reasons import Reason, find_reason
from xpygames.solvers.frontier import Frontier, places_of_ones
from xpygames.solvers.odds import Odds, analyse
from xpygames.solvers.search import Search

HESITATIONS = 3
"""How many of a game's longest are worth a look."""
_SHORTEST_HESITATION = 1500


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


class Hesitation(NamedTuple):
    """A long wait for a move, while a safe one was there."""

    place: int
    """The index of the move that ended it."""
    milliseconds: int
    kind: str
    """The kind of proof of the easiest safe move."""
    safe_move: Reason


def hesitation_limit(waits: Sequence[int]) -> float:
    """Work out from how many milliseconds on a wait is long, among those of one game."""
    return max(_SHORTEST_HESITATION, 3 * median(waits or [0]))


def hesitations(replay: Replay[Any], scene_of: Callable[[Any], Scene]) -> Search[list[Hesitation]]:
    """Find the longest of a win, in the order of play. Thought before a forced guess is none."""
    game, moves, found = replay.start(), replay.moves, list[Hesitation]()
    waits = [0, *(now.milliseconds - before.milliseconds for before, now in pairwise(moves))]
    limit = hesitation_limit(waits)
    for place, (_, move, cell) in enumerate(moves):
        if waits[place] >= limit:
            scene = scene_of(game)._replace(near=cell, given=game.given_cells)
            with suppress(TooHardError):
                if waiting := (yield from _waiting_proof(scene)):
                    found.append(Hesitation(place, waits[place], *waiting))
                    found = nlargest(HESITATIONS, found, key=lambda each: each.milliseconds)
                    limit = found[-1].milliseconds + 1 if len(found) == HESITATIONS else limit
        game.play(move, cell)
        yield
    return sorted(found) if game.outcome is Outcome.WON else []


def _waiting_proof(scene: Scene) -> Search[tuple[str, Reason] | None]:
    position, mines, safe = position_of(scene), set[int](), set[int]()
    kind = ""
    for finding in Knowledge(position).search():
        if safe and (finding is None or finding.kind != kind):
            break
        if finding is None:
            yield
        elif finding.is_mine:
            mines.update([finding.cell] * (finding.kind == "one"))
        elif is_in_reach(scene, finding.cell):
            safe.add(finding.cell)
            kind = finding.kind
    if not safe:
        return None
    known = frozenset(mines)
    reason = yield from find_reason(position, scene.near, lambda cell, _: cell in safe, (), known)
    return reason and (kind, reason)
