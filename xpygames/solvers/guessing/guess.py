"""What to open next. A guess aims at winning the game, not only at surviving the click."""

from __future__ import annotations

from contextlib import suppress
from math import log

from xpygames.solvers.budget import Budget, TooHardError
from xpygames.solvers.frontier import Frontier, places_of_ones
from xpygames.solvers.guessing.endgame import best_of_all
from xpygames.solvers.guessing.lookahead import Lookahead
from xpygames.solvers.guessing.tossups import tossup_shares
from xpygames.solvers.odds import Odds, analyse
from xpygames.solvers.position import Position
from xpygames.solvers.search import Search, finish

ENDGAME_LAYOUTS = 2000
_ENDGAME_STEPS = 300_000
_LOOKAHEAD_STEPS = 200_000
_OUTSIDE_CONTENDERS, _MOST_OUTSIDE_SCANNED = 7, 2000
# A mine that is part of a toss-up, or makes one by hiding a number, would cost a guess anyway.
_TOSSUP_CREDIT, _WITNESS_CREDIT = 0.7, 0.45
_ROUNDING = 1e-9


def next_moves(position: Position) -> list[tuple[int, int]]:
    """The cells that are proven safe, or else the one best guess, if any is left."""
    odds = finish(analyse(position))
    cells = odds.safe
    if not cells and len(odds.mined) < position.mines:
        cells = [finish(best_guess(odds))]
    return list(map(position.grid.place_of, cells))


def best_guess(odds: Odds) -> Search[int]:
    """The cell to open for the best chance of winning. One must be left that can be safe."""
    field = odds.field
    if odds.safe:
        return odds.safe[0]
    if len(odds.mined) > field.mined.count(1):
        # Take out the mines that only counting has shown, so that shapes see them too.
        odds = yield from odds.without_mines()
    for choose in (_endgame_choice, _lookahead_choice):
        with suppress(TooHardError):
            if spot := (yield from choose(odds)):
                return field.cell_of(spot)
    return field.cell_of(min((*odds.linked, *outside_contenders(odds)), key=odds.chance_at))


def _endgame_choice(odds: Odds) -> Search[int | None]:
    """The perfect guess, if the layouts are few enough to try them all."""
    field, layouts, budget = odds.field, odds.layouts, Budget(_ENDGAME_STEPS)
    if layouts.log_count <= log(ENDGAME_LAYOUTS):
        outside = [spot for spot in places_of_ones(field.unknown) if spot not in odds.linked]
        return (yield from best_of_all(field, layouts.parts, outside, layouts.mines, budget))
    # Nothing elsewhere can help with a walled-in part whose number of mines is known.
    for part in layouts.parts:
        if len(part.counts) == 1 and part.counts[0] <= ENDGAME_LAYOUTS:
            spots = {spot for group in part.groups for spot in group}
            if all(spots.issuperset(field.unknown_around(spot)) for spot in spots):
                return (yield from best_of_all(field, [part], [], part.fewest, budget))
    return None


def _lookahead_choice(odds: Odds) -> Search[int | None]:
    """A toss-up that cannot be avoided, or else the best guess by looking ahead."""
    budget, field = Budget(_LOOKAHEAD_STEPS), odds.field
    tossups, witnesses = yield from tossup_shares(odds, budget)
    forced = [spot for spot, share in tossups.items() if odds.chance_at(spot) - share < _ROUNDING]
    if forced:
        return min(forced, key=odds.chance_at)
    outside = outside_contenders(odds)
    safety = {spot: 1 - odds.chance_at(spot) for spot in (*odds.linked, *outside)}
    for spot in safety:
        safety[spot] += _TOSSUP_CREDIT * tossups.get(spot, 0)
        safety[spot] += _WITNESS_CREDIT * witnesses.get(spot, 0)
    corners = [spot for spot in _corners(field) if field.unknown[spot]]
    return (yield from Lookahead(odds, outside + corners, budget).best(safety))


def _corners(field: Frontier) -> list[int]:
    rows, columns = field.position.grid
    cells = (0, columns - 1, (rows - 1) * columns, rows * columns - 1)
    return list(map(field.spot_of, cells))


def outside_contenders(odds: Odds) -> list[int]:
    """Spots that touch no number, and have few such neighbours: their numbers tell the most."""
    field, linked = odds.field, odds.linked
    near = {other for spot in linked for other in field.unknown_around(spot)}
    near.update(_corners(field))
    if odds.layouts.outside <= _MOST_OUTSIDE_SCANNED:
        near.update(places_of_ones(field.unknown))
    kinds: dict[tuple[int, int, tuple[int, ...]], int] = {}
    for spot in sorted(near.difference(linked)):
        if field.unknown[spot]:
            around = field.unknown_around(spot)
            touched = tuple([other for other in around if other in linked])
            if around or not kinds:
                kinds.setdefault((len(around) - len(touched), len(around), touched), spot)
    spots = [kinds[kind] for kind in sorted(kinds)[:_OUTSIDE_CONTENDERS]]
    far_from_numbers = [kinds[kind] for kind in sorted(kinds) if not kind[2]][:1]
    others = [field.unknown.find(1)] if not kinds and not linked else []
    return list(dict.fromkeys(spots + far_from_numbers + others))
