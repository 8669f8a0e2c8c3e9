"""What a move risked, and what the player could have done instead."""

from __future__ import annotations

from contextlib import suppress
from math import expm1, nextafter
from typing import NamedTuple

from xpygames.play.coach.scene import Scene
from xpygames.sentences import sentence
from xpygames.solvers.budget import Budget, TooHardError
from xpygames.solvers.crossing.guess import ranked_guesses
from xpygames.solvers.explaining.reasons import Reason, find_reason, proven_flags
from xpygames.solvers.guessing.guess import best_guess
from xpygames.solvers.odds import Odds, analyse
from xpygames.solvers.position import HIDDEN, Position
from xpygames.solvers.search import Search

_FROM_SHOWN = bytes(min(value, HIDDEN) for value in range(256))
_UNPROVEN = nextafter(1, 0)
"""The highest risk without a proof, where a float would round to 1."""


class Judgement(NamedTuple):
    """A move that was not proven safe, beside the best that could have been done."""

    risk: float | None
    """The chance that it met a mine: 1 if that was proven, and None if it is too hard to tell."""
    safe_move: Reason | None = None
    best_guess: int | None = None
    """Only if no move was safe."""
    best_risk: float | None = None
    """0 if a move was safe."""
    least_risk: float | None = None
    """The best guess aims at winning, so another cell may have been safer still."""

    @property
    def kind(self) -> str:
        """Needless, riskier than the best guess, as sound as that, forced, or unknown.

        Risks that show as the same percent count as equal.
        """
        if self.safe_move:
            return "needless"
        if self.risk is None or self.best_risk is None or self.least_risk is None:
            return "unknown"
        if _percent(self.risk) > _percent(self.best_risk):
            return "riskier"
        return "sound" if _percent(self.risk) > _percent(self.least_risk) else "forced"


def _percent(chance: float) -> int:
    """A proven mine is worse than any guess."""
    return round(100 * round(chance, 9)) + (chance == 1)


def risk_in_words(chance: float) -> str:
    """Write a chance as a percentage. Only what is proven reads as 0% or 100%."""
    percent = round(100 * round(chance, 9))
    if chance in (0, 1) or 0 < percent < 100:
        return sentence("risk", percent=percent)
    return sentence("hugeRisk") if percent else sentence("tinyRisk")


def position_of(scene: Scene) -> Position:
    safe = frozenset(() if scene.goal is None else [scene.goal]).union(scene.given)
    cells = bytearray(scene.shown.translate(_FROM_SHOWN))
    for mine in scene.defused:  # the solver knows no open mines, so it sees the field without them
        for cell in scene.grid.neighbours(mine):
            cells[cell] -= cells[cell] != HIDDEN
    mines = scene.mines - len(scene.defused)
    return Position(scene.grid, mines, bytes(cells), safe.union(scene.defused))


def is_in_reach(scene: Scene, cell: int) -> bool:
    if cell in scene.defused:
        return False
    around = scene.grid.neighbours(cell)
    return scene.goal is None or any(scene.shown[each] < HIDDEN for each in around)


def guess_in(scene: Scene, odds: Odds) -> Search[int | None]:
    """The best guess. None if every cell within reach is a mine."""
    if scene.goal is None:
        return (yield from best_guess(odds))
    return next(iter((yield from ranked_guesses(odds))), None)


def judge(scene: Scene, odds: Odds | None = None) -> Search[Judgement]:
    """Judge the opening of `scene.tried`. `odds` are the scene's, if they are at hand."""
    risk = safe_move = None
    with suppress(TooHardError):
        odds = odds or (yield from analyse(position_of(scene)))
        risk = yield from _risk_of(odds, scene)
    if odds is None or any(is_in_reach(scene, cell) for cell in odds.safe):
        with suppress(TooHardError):
            safe_move = yield from _safe_move(scene)
        if odds and not safe_move:
            cell = next(cell for cell in odds.safe if is_in_reach(scene, cell))
            safe_move = Reason(cell, False, (), sentence("countedReason"))
        return Judgement(risk, safe_move, None, 0, 0) if safe_move else Judgement(risk)
    if scene.defused:
        covered = (cell for cell, value in enumerate(scene.shown) if value >= HIDDEN)
        best = min((c for c in covered if c not in scene.defused), key=odds.chance, default=None)
    else:
        best = yield from guess_in(scene, odds)
    if best is None:
        return Judgement(risk, None, None, 1, 1)
    if scene.defused:
        least = odds.chance(best)
    elif scene.goal is None and odds.layouts.outside:
        least = min([odds.elsewhere, *odds.linked.values()])
    else:
        least = min(odds.frontier.values())
    return Judgement(risk, None, best, odds.chance(best), least)


def _risk_of(odds: Odds, scene: Scene) -> Search[float]:
    """The cells of a chord depend on each other, so their layouts are counted together."""
    cells = [cell for cell in scene.tried or [scene.near] if odds.chance(cell)]
    if not set(cells).isdisjoint(odds.mined):
        return 1
    highest = min(max(map(odds.chance, cells), default=0), _UNPROVEN)
    if len(cells) < 2:
        return highest
    spots = list(map(odds.field.spot_of, cells))
    clear = yield from odds.layouts.assuming(spots, (), Budget())
    if not clear.total:
        return 1
    return min(max(highest, -expm1(clear.log_count - odds.layouts.log_count)), _UNPROVEN)


def _safe_move(scene: Scene) -> Search[Reason | None]:
    def is_safe_move(cell: int, is_mine: bool) -> bool:
        return not is_mine and is_in_reach(scene, cell)

    position = position_of(scene)
    known = yield from proven_flags(position, scene.flags)
    reason = yield from find_reason(position, scene.near, is_safe_move, scene.flags, known)
    if reason and reason.cell in scene.given:
        why = sentence("startReason") if scene.goal is None else sentence("hintedReason")
        return reason._replace(why=why)
    return reason
