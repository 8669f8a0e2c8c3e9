"""The coach's questions to the solvers, and the answers in words."""

from __future__ import annotations

from collections.abc import Callable

from xpygames.play.coach import Advice, Scene
from xpygames.sentences import sentence
from xpygames.solvers.budget import TooHardError
from xpygames.solvers.odds import Odds, analyse
from xpygames.solvers.position import HIDDEN, Position
from xpygames.solvers.reasons import Reason, find_reason
from xpygames.solvers.search import Search

_FROM_SHOWN = bytes(min(value, HIDDEN) for value in range(256))
_CELLS_PER_PAUSE = 2000


def _position(scene: Scene) -> Position:
    safe = frozenset(() if scene.goal is None else [scene.goal])
    return Position(scene.grid, scene.mines, scene.shown.translate(_FROM_SHOWN), safe)


def _prove(scene: Scene, is_wanted: Callable[[int, bool], bool]) -> Search[Reason | None]:
    def is_news(cell: int, is_mine: bool) -> bool:
        return is_wanted(cell, is_mine) and (
            scene.goal is None
            or any(scene.shown[each] < HIDDEN for each in scene.grid.neighbours(cell))
        )

    return find_reason(_position(scene), scene.near, is_news, scene.flags)


def _risk(chance: float) -> str:
    """Of a cell that is not proven."""
    percent = round(100 * chance)
    if percent < 1:
        return sentence("tinyRisk")
    return sentence("hugeRisk") if percent > 99 else sentence("risk", percent=percent)


def percents(scene: Scene) -> Search[dict[int, int] | None]:
    """None if the position is too hard."""
    try:
        odds = yield from analyse(_position(scene))
    except TooHardError:
        return None
    found = {}
    for count, (cell, chance) in enumerate(odds.frontier.items(), 1):
        found[cell] = min(99, max(1, round(100 * chance)))
        if not count % _CELLS_PER_PAUSE:
            yield
    for percent, cells in ((0, odds.safe), (100, odds.mined)):
        found.update(dict.fromkeys(found.keys() & cells, percent))
        yield
    return found


def safe_cells(scene: Scene) -> Search[list[int]]:
    """Those that are proven. In a position that is too hard, an easy one next to the player."""
    try:
        return (yield from analyse(_position(scene))).safe
    except TooHardError:
        around = scene.grid.neighbours(scene.near)
    try:
        reason = yield from _prove(scene, lambda cell, is_mine: cell in around and not is_mine)
    except TooHardError:
        return []
    return [reason.cell] if reason else []


def hint(scene: Scene, about: int | None) -> Search[Advice]:
    reason = None
    try:
        if about is not None and about in (yield from safe_cells(scene)):
            reason = yield from _prove(scene, lambda cell, _: cell == about)
        reason = reason or (
            yield from _prove(scene, lambda cell, is_mine: not (is_mine and cell in scene.flags))
        )
        return _explain(reason, scene) if reason else (yield from _guess(scene))
    except TooHardError:
        return Advice(sentence("hintTooHard"), sentence("hintTooHardBrief"))


def _explain(reason: Reason, scene: Scene) -> Advice:
    kind = "mine" if reason.is_mine else "safe"
    if reason.cell in scene.flags:
        claim = sentence("wrongFlagClaim")
    else:
        claim = sentence("mineClaim") if reason.is_mine else sentence("safeClaim")
    text = sentence("proof", claim=claim, why=reason.why)
    return Advice(text, _in_brief(reason, claim), reason.cell, kind, frozenset(reason.numbers))


def _in_brief(reason: Reason, claim: str) -> str:
    count = len(reason.numbers)
    if count and reason.uses_total:
        return sentence("byBothBrief", claim=claim, count=count)
    if count:
        return sentence("byNumbersBrief", claim=claim, count=count)
    if reason.uses_total:
        return sentence("byTotalBrief", claim=claim)
    return sentence("byRulesBrief", claim=claim)


def _guess(scene: Scene) -> Search[Advice]:
    odds = yield from analyse(_position(scene))
    if scene.goal is None:
        from xpygames.solvers.guess import best_guess

        cell = yield from best_guess(odds)
    else:
        choices = odds.frontier.keys() - odds.mined
        if not choices:
            return Advice.saying(sentence("onlyMinesInReach"))
        cell = min(choices, key=lambda cell: _rank_as_step(odds, scene, cell))
    risk = _risk(odds.chance(cell))
    text = sentence("bestGuess", risk=risk)
    return Advice(text, sentence("bestGuessBrief", risk=risk), cell, "guess")


def _rank_as_step(odds: Odds, scene: Scene, cell: int) -> tuple[float, int, int]:
    """The safest first, and of those the nearest to the goal."""
    return round(odds.chance(cell), 9), -sum(scene.grid.place_of(cell)), cell


def verdict(before: Scene) -> Search[Advice]:
    """On the position before the fatal move, which was at `before.near`."""
    try:
        if reason := (yield from _prove(before, lambda _, is_mine: not is_mine)):
            text, lit = sentence("safeMoveExisted"), frozenset(reason.numbers)
            return Advice(text, sentence("safeMoveExistedBrief"), reason.cell, "safe", lit)
        odds = yield from analyse(_position(before))
    except TooHardError:
        return Advice(sentence("tooHardToJudge"), sentence("tooHardToJudgeBrief"))
    if before.near in odds.mined:
        return Advice(sentence("mineWasProven"), sentence("mineWasProvenBrief"))
    risk = _risk(odds.chance(before.near))
    return Advice(sentence("forcedGuess", risk=risk), sentence("forcedGuessBrief", risk=risk))
