"""The coach's questions to the solvers, and the answers in words."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from math import dist

from xpygames.play.coach.risks import (
    Judgement,
    guess_in,
    is_in_reach,
    judge,
    position_of,
    risk_in_words,
)
from xpygames.play.coach.scene import Advice, Scene
from xpygames.sentences import sentence
from xpygames.solvers.budget import TooHardError
from xpygames.solvers.explaining.patterns import name_of
from xpygames.solvers.explaining.proofs import Prover
from xpygames.solvers.explaining.reasons import Reason, find_reason, proven_flags
from xpygames.solvers.odds import Odds, analyse
from xpygames.solvers.search import Search

_CELLS_PER_PAUSE = 2000


def _prove(
    scene: Scene, is_wanted: Callable[[int, bool], bool], known: frozenset[int] = frozenset()
) -> Search[Reason | None]:
    def is_news(cell: int, is_mine: bool) -> bool:
        return is_wanted(cell, is_mine) and is_in_reach(scene, cell)

    return find_reason(position_of(scene), scene.near, is_news, scene.flags, known)


def percents(scene: Scene) -> Search[dict[int, int] | None]:
    """None if the position is too hard."""
    try:
        odds = yield from analyse(position_of(scene))
    except TooHardError:
        return None
    return (yield from percents_of(odds))


def percents_of(odds: Odds) -> Search[dict[int, int]]:
    """Round the odds of the cells next to a number. Only what is proven is 0 or 100."""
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
    """List the proven safe cells. If the position is too hard, find an easy one near the player."""
    try:
        return (yield from analyse(position_of(scene))).safe
    except TooHardError:
        around = scene.grid.neighbours(scene.near)
    try:
        reason = yield from _prove(scene, lambda cell, is_mine: cell in around and not is_mine)
    except TooHardError:
        return []
    return [reason.cell] if reason else []


def hint(scene: Scene, about: int | None) -> Search[Advice]:
    reason, known = None, (yield from proven_flags(position_of(scene), scene.flags))
    try:
        if about is not None and about in (yield from safe_cells(scene)):
            reason = yield from _prove(scene, lambda cell, _: cell == about, known)
        reason = reason or (
            yield from _prove(
                scene, lambda cell, is_mine: not (is_mine and cell in scene.flags), known
            )
        )
        return explain(reason, scene, known) if reason else (yield from _guess(scene))
    except TooHardError:
        return Advice(sentence("hintTooHard"), sentence("hintTooHardBrief"))


def explain(reason: Reason, scene: Scene, known: frozenset[int] = frozenset()) -> Advice:
    """A reason as a hint. `known` are the proven flags that it was found with."""
    kind = "mine" if reason.is_mine else "safe"
    if reason.cell in scene.flags:
        claim = sentence("wrongFlagClaim")
    else:
        claim = sentence("mineClaim") if reason.is_mine else sentence("safeClaim")
    text = sentence("proof", claim=claim, why=reason.why)
    if _passes_over_a_flag(reason, scene, known):
        text = sentence("unprovenFlags", proof=text)
    prover = Prover(position_of(scene), known)
    pattern = "" if reason.uses_total else name_of(prover, reason.numbers)
    if pattern and any(map(prover.known_at, reason.numbers)):
        brief = sentence("byReducedPatternBrief", claim=claim, pattern=pattern)
    elif pattern:
        brief = sentence("byPatternBrief", claim=claim, pattern=pattern)
    else:
        brief = _in_brief(reason, claim)
    return Advice(text, brief, reason.cell, kind, frozenset(reason.numbers))


def _passes_over_a_flag(reason: Reason, scene: Scene, known: frozenset[int]) -> bool:
    """Whether the player, who counts every flag, would come to other figures than the reason."""
    unproven = set(scene.flags) - known - {reason.cell}
    around = {cell for number in reason.numbers for cell in scene.grid.neighbours(number)}
    if reason.uses_total:
        return bool(unproven)
    return bool(around & unproven and around & known)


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
    odds = yield from analyse(position_of(scene))
    cell = yield from guess_in(scene, odds)
    if cell is None:
        return Advice.saying(sentence("onlyMinesInReach"))
    risk = risk_in_words(odds.chance(cell))
    text = sentence("bestGuess", risk=risk)
    return Advice(text, sentence("bestGuessBrief", risk=risk), cell, "guess")


def verdict(before: Scene) -> Search[Advice]:
    """Explain the move that met the mine at `before.near`, and then show a better one."""
    # The loss shows the wrong flags itself, so they must not draw the proof to them.
    known = yield from proven_flags(position_of(before), before.flags)
    before = before._replace(flags=known)
    judgement = yield from judge(before)
    if judgement.risk is None and not judgement.safe_move:
        return Advice(sentence("tooHardToJudge"), sentence("tooHardToJudgeBrief"))
    proof = (yield from _proof_of_mine(before, known)) if judgement.risk == 1 else None
    if proof or judgement.safe_move:
        return (yield from _needless_loss(before, judgement, proof))
    risk, best = (risk_in_words(each or 0) for each in (judgement.risk, judgement.best_risk))
    if judgement.kind == "forced":
        return Advice(sentence("forcedGuess", risk=risk), sentence("forcedGuessBrief", risk=risk))
    if judgement.kind == "sound":
        return Advice(sentence("soundGuess", risk=risk), sentence("soundGuessBrief", risk=risk))
    text = sentence("riskierGuess", risk=risk, best=best)
    return pointing_at_better(judgement, text, sentence("riskierGuessBrief", risk=risk, best=best))


def _proof_of_mine(before: Scene, known: frozenset[int]) -> Search[Reason | None]:
    tried = before.tried or [before.near]
    with suppress(TooHardError):
        return (yield from _prove(before, lambda cell, is_mine: is_mine and cell in tried, known))
    return None


def _needless_loss(before: Scene, judgement: Judgement, proof: Reason | None) -> Search[Advice]:
    """Word a step on a proven mine, or a guess where a move was safe."""
    if proof:
        brief = sentence("mineWasProvenBrief")
        # Beside a defused mine, the numbers of a proof are not those that the player sees.
        text = brief if before.defused else sentence("mineWasProven", why=proof.why)
    else:
        risk = sentence("unknownRisk") if judgement.risk is None else risk_in_words(judgement.risk)
        text, brief = sentence("ownRisk", risk=risk), sentence("ownRiskBrief", risk=risk)
    if not judgement.safe_move:
        return Advice(text, brief, lit=frozenset(proof.numbers if proof else ()))
    safe = yield from _nearest_safe_move(before, judgement.safe_move)
    text = f"{text} {sentence('safeMoveExisted')}"
    brief = f"{brief} {sentence('safeMoveExistedBrief')}"
    return Advice(text, brief, safe.cell, "safe", frozenset((proof or safe).numbers))


def _nearest_safe_move(before: Scene, easiest: Reason) -> Search[Reason]:
    place = before.grid.place_of(before.near)

    def distance(cell: int) -> tuple[float, bool]:
        return dist(place, before.grid.place_of(cell)), cell != easiest.cell

    safe = (cell for cell in (yield from safe_cells(before)) if is_in_reach(before, cell))
    nearest, reason = min([easiest.cell, *safe], key=distance), None
    if nearest != easiest.cell:
        with suppress(TooHardError):
            reason = yield from _prove(before, lambda cell, _: cell == nearest)
    return reason or easiest


def pointing_at_better(judgement: Judgement, text: str, brief: str) -> Advice:
    """Advice that shows the safe move with its numbers, or else the best guess."""
    if reason := judgement.safe_move:
        return Advice(text, brief, reason.cell, "safe", frozenset(reason.numbers))
    return Advice(text, brief, judgement.best_guess, "guess")
