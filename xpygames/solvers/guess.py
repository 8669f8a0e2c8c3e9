"""What to open next. A guess aims at winning the game, not only at surviving the click."""

from __future__ import annotations

from contextlib import suppress
from heapq import nsmallest
from math import exp, log

from xpygames.solvers.budget import Budget, TooHardError
from xpygames.solvers.endgame import best_of_all
from xpygames.solvers.frontier import places_of_ones
from xpygames.solvers.layouts import Layouts
from xpygames.solvers.odds import Odds, analyse
from xpygames.solvers.position import Position
from xpygames.solvers.search import Search, finish
from xpygames.solvers.tossups import tossup_chances

_ENDGAME_LAYOUTS = 3000
_ENDGAME_STEPS = 600_000
_LOOKAHEAD_STEPS = 600_000
# A spot is considered if it is at least this safe, as a share of the safest.
_CONTENDER = 0.9
_OUTSIDE_CONTENDERS, _MOST_OUTSIDE_SCANNED = 5, 2000
# What a guess gains by leading to a safe move, and by having a second good move after it.
_PROGRESS_BONUS = 0.05
_SECOND_BEST_SHARE = 0.2
_TOSSUP_CREDIT = 0.9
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
    return field.cell_of(min((*odds.linked, *_outside_contenders(odds)), key=odds.chance_at))


def _endgame_choice(odds: Odds) -> Search[int | None]:
    """The perfect guess, if the layouts are few enough to try them all."""
    field, layouts, budget = odds.field, odds.layouts, Budget(_ENDGAME_STEPS)
    if layouts.log_count <= log(_ENDGAME_LAYOUTS):
        outside = [spot for spot in places_of_ones(field.unknown) if spot not in odds.linked]
        return (yield from best_of_all(field, layouts.parts, outside, layouts.mines, budget))
    # Nothing elsewhere can help with a walled-in part whose number of mines is known.
    for part in layouts.parts:
        if len(part.counts) == 1 and part.counts[0] <= _ENDGAME_LAYOUTS:
            spots = {spot for group in part.groups for spot in group}
            if all(spots.issuperset(field.unknown_around(spot)) for spot in spots):
                return (yield from best_of_all(field, [part], [], part.fewest, budget))
    return None


def _lookahead_choice(odds: Odds) -> Search[int | None]:
    """A toss-up that cannot be avoided, or else the best guess by looking one move ahead."""
    budget = Budget(_LOOKAHEAD_STEPS)
    tossups = yield from tossup_chances(odds, budget)
    forced = [spot for spot, share in tossups.items() if odds.chance_at(spot) - share < _ROUNDING]
    if forced:
        return min(forced, key=odds.chance_at)
    safety = {
        spot: 1 - odds.chance_at(spot) + _TOSSUP_CREDIT * tossups.get(spot, 0)
        for spot in (*odds.linked, *_outside_contenders(odds))
    }
    best, best_spot, safest = 0.0, None, 0.0
    try:
        for spot in sorted(safety, key=safety.__getitem__, reverse=True):
            if safety[spot] < _CONTENDER * safest or safety[spot] * (1 + _PROGRESS_BONUS) <= best:
                break
            score = yield from _expected_score(odds, spot, best / safety[spot], budget)
            if score is not None:
                safest = safest or safety[spot]
                if safety[spot] * score > best + _ROUNDING:
                    best, best_spot = safety[spot] * score, spot
    except TooHardError:
        pass
    return best_spot


def _expected_score(odds: Odds, spot: int, to_beat: float, budget: Budget) -> Search[float | None]:
    """How well the next move will go if this spot is safe. None if its number tells nothing."""
    layouts, around = odds.layouts, odds.field.unknown_around(spot)
    safe = 1 - odds.chance_at(spot)
    expected = sum(map(odds.chance_at, around))
    score, unseen = 0.0, 1.0
    for number in sorted(range(len(around) + 1), key=lambda number: abs(number - expected)):
        after = yield from layouts.assuming([spot], (), budget, (around, number))
        if not after.total:
            continue
        share = exp(after.log_count - layouts.log_count) / safe
        if share > 1 - _ROUNDING:
            return None
        score += share * _next_move_score(after)
        unseen -= share
        if unseen < _ROUNDING or score + unseen * (1 + _PROGRESS_BONUS) <= to_beat:
            break
    return score


def _next_move_score(layouts: Layouts) -> float:
    """How safe the two safest spots are, with a bonus if one is proven."""
    chances = [mines / whole for group, mines, whole in layouts.group_odds() for _ in group[:2]]
    mines, whole = layouts.outside_odds()
    chances += [mines / whole] * min(2, layouts.outside)
    least, second = [*nsmallest(2, chances), 1, 1][:2]
    if least == 1:
        return 1 + _PROGRESS_BONUS
    safety = 1 - least - _SECOND_BEST_SHARE * (second - least)
    return safety + (_PROGRESS_BONUS if least == 0 else 0)


def _outside_contenders(odds: Odds) -> list[int]:
    """Spots that touch no number, and have few such neighbours: their numbers tell the most."""
    field, linked = odds.field, odds.linked
    rows, columns = field.position.grid
    corners = (0, columns - 1, (rows - 1) * columns, rows * columns - 1)
    near = {other for spot in linked for other in field.unknown_around(spot)}
    near.update(map(field.spot_of, corners))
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
