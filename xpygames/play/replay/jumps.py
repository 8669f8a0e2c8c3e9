"""Going from one unproven move of a replay to the next, with a word on each."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any, Protocol

from xpygames.play.coach.answers import pointing_at_better
from xpygames.play.coach.review import Gamble, review, survival
from xpygames.play.coach.risks import Judgement, risk_in_words
from xpygames.play.coach.scene import Advice, Scene
from xpygames.play.inputqueue import Cells, Step, no_step
from xpygames.play.replay.playback import Playback
from xpygames.sentences import sentence
from xpygames.solvers.search import Search


class Speaker(Protocol):
    """What shows advice: the coach."""

    advice: Advice | None

    def say(self, advice: Advice | None) -> None: ...


class Jumps:
    """The review of one replay. It starts with the first jump, and goes on while one waits."""

    def __init__(
        self, playback: Playback, coach: Speaker, scene_of: Callable[[Any], Scene]
    ) -> None:
        self._playback, self._coach = playback, coach
        self._search = review(playback.replay, scene_of)
        self._gambles: list[Gamble] | None = None
        self._last_place: int | None = None

    def find(self, place: int, is_forward: bool, is_shown: Callable[[], bool]) -> Search[Step]:
        """Returns the jump from `place`, for the session to make. Other steering calls it off."""
        playback, waiting = self._playback, Advice.saying(sentence("reviewing"))
        while is_shown() and playback.place == place and not playback.is_running:
            if self._gambles is not None:
                return partial(self._jump, self._gambles, is_forward)
            self._coach.say(waiting)
            try:
                yield next(self._search)
            except StopIteration as end:
                self._gambles = end.value
        if self._coach.advice is waiting:
            self._coach.say(None)
        return no_step

    def _jump(self, gambles: list[Gamble], is_forward: bool) -> Cells:
        place = self._playback.place
        if is_forward:
            first = place + (place == self._last_place)
            gamble = next((each for each in gambles if each.place >= first), None)
        else:
            gamble = next((each for each in reversed(gambles) if each.place < place), None)
        if gamble is None:
            self._coach.say(_summary(gambles))
            return ()
        self._last_place = gamble.place
        changed = self._playback.seek_before(gamble.place)
        text, brief = (
            sentence("gamble", number=gambles.index(gamble) + 1, count=len(gambles), verdict=each)
            for each in _wordings(gamble.judgement)
        )
        advice = pointing_at_better(gamble.judgement, text, brief)
        tried = frozenset(gamble.cells)
        if gamble.judgement.kind in ("needless", "riskier"):
            tried -= {advice.cell}  # the better move may be one cell of a chord
        else:
            advice = Advice(text, brief, gamble.cells[0], "guess")  # to scroll there
        self._coach.say(advice._replace(tried=tried))
        return changed


def _wordings(judgement: Judgement) -> tuple[str, str]:
    """Word a judgement in full, and in brief."""
    risk = sentence("unknownRisk") if judgement.risk is None else risk_in_words(judgement.risk)
    best = risk_in_words(judgement.best_risk or 0)
    if judgement.safe_move:
        text = sentence("needlessGamble", risk=risk, why=judgement.safe_move.why)
        return text, sentence("needlessGambleBrief", risk=risk)
    if judgement.kind == "unknown":
        return sentence("tooHardToJudge"), sentence("tooHardToJudgeBrief")
    if judgement.kind == "forced":
        return sentence("forcedGuess", risk=risk), sentence("forcedGuessBrief", risk=risk)
    if judgement.kind == "sound":
        return sentence("soundGuess", risk=risk), sentence("soundGuessBrief", risk=risk)
    brief = sentence("riskierGuessBrief", risk=risk, best=best)
    return sentence("riskierGuess", risk=risk, best=best), brief


def _summary(gambles: list[Gamble]) -> Advice:
    if not gambles:
        return Advice.saying(sentence("allProven"))
    chance = risk_in_words(survival(gambles))
    if any(each.judgement.risk is None for each in gambles):
        chance = sentence("atMost", chance=chance)
    needless = sum(each.judgement.kind == "needless" for each in gambles)
    return Advice(
        sentence("gambleSummary", count=len(gambles), needless=needless, chance=chance),
        sentence("gambleSummaryBrief", count=len(gambles), chance=chance),
    )
