"""From the player's own games to the moves that are worth a drill."""

from __future__ import annotations

from collections.abc import Collection
from contextlib import closing
from itertools import islice
from math import dist
from time import monotonic
from typing import Any, NamedTuple

from xpygames.play.coach.risks import position_of
from xpygames.play.coach.scene import crossing_scene
from xpygames.play.training.study import Moment, Study
from xpygames.rules.board import Board
from xpygames.rules.crossing import Crossing
from xpygames.rules.replay import Replay
from xpygames.solvers.explaining.kinds import Knowledge
from xpygames.solvers.position import HIDDEN, Position
from xpygames.solvers.search import Search
from xpygames.store import history, warning_only
from xpygames.store.historyreplays import replay_of

_SECONDS_TO_STUDY = 1
"""The first drill waits for it. Older games are left for the next set, or the skills page."""
_NEWEST = 30


class OwnMove(NamedTuple):
    """A safe cell that the player missed in a game, or was slow to find."""

    board: Board
    opened: Collection[int]
    cell: int
    kind: str


def needs_of(game_name: str, kind: str) -> Search[tuple[list[Moment], list[str]]]:
    """Find the player's newest moments, of one kind or of all, and the weakest kinds."""
    study, end = Study(game_name), monotonic() + _SECONDS_TO_STUDY
    with closing(study.catch_up()) as work:
        for _ in work:
            if monotonic() > end:
                break
            yield
    found = [each for each in study.moments() if kind in ("", each.kind)]
    # Nearly every game has hesitations, which would crowd out the rarer slips.
    slips = islice((each for each in found if each.cause != "hesitation"), _NEWEST)
    hesitations = islice((each for each in found if each.cause == "hesitation"), _NEWEST)
    return [*slips, *hesitations], study.weakest_kinds()


def move_at(moment: Moment) -> Search[OwnMove | None]:
    """Find the safe cell of the moment's kind that was nearest to the move, if there was one."""
    with warning_only():
        return (yield from _move_in(replay_of(history.entry(moment.number)), moment))
    return None


def _move_in(replay: Replay[Any], moment: Moment) -> Search[OwnMove | None]:
    if moment.place >= len(replay.moves):
        return None
    game, grid = replay.start(), replay.board.grid
    for _, move, cell in replay.moves[: moment.place]:
        game.play(move, cell)
        yield
    seen = position_of(crossing_scene(game)) if isinstance(game, Crossing) else Position.seen(game)
    cells = []
    for finding in Knowledge(seen).search():
        if finding is None:
            yield
        elif finding.kind == moment.kind and not finding.is_mine:
            cells.append(finding.cell)
    if not cells:
        return None
    place = grid.place_of(replay.moves[moment.place].cell)
    opened = {cell for cell, value in enumerate(seen.cells) if value != HIDDEN}
    nearest = min(cells, key=lambda cell: dist(place, grid.place_of(cell)))
    return OwnMove(replay.board, opened, nearest, moment.kind)
