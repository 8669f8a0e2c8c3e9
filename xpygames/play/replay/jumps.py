"""Going from one unproven move or hesitation of a replay to the next, with a word on each."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any, Protocol

from xpygames.play.coach.answers import pointing_at_better
from xpygames.play.coach.review import Gamble, Hesitation, hesitations, review, survival
from xpygames.play.coach.risks import Judgement, risk_in_words
from xpygames.play.coach.scene import Advice, Scene
from xpygames.play.inputqueue import Cells, Step, no_step
from xpygames.play.replay.playback import Playback
from xpygames.rules.replay import Replay
from xpygames.sentences import sentence
from xpygames.solvers.explaining.kinds import kind_in_words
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
        self._search = _stops_of(playback.replay, scene_of)
        self._stops: list[Gamble | Hesitation] | None = None
        self._last_place: int | None = None

    def find(self, place: int, is_forward: bool, is_shown: Callable[[], bool]) -> Search[Step]:
        """Returns the jump from `place`, for the session to make. Other steering calls it off."""
        playback, waiting = self._playback, Advice.saying(sentence("reviewing"))
        while is_shown() and playback.place == place and not playback.is_running:
            if self._stops is not None:
                return partial(self._jump, self._stops, is_forward)
            self._coach.say(waiting)
            try:
                yield next(self._search)
            except StopIteration as end:
                self._stops = end.value
        if self._coach.advice is waiting:
            self._coach.say(None)
        return no_step

    def _jump(self, stops: list[Gamble | Hesitation], is_forward: bool) -> Cells:
        place = self._playback.place
        gambles = [each for each in stops if isinstance(each, Gamble)]
        if is_forward:
            first = place + (place == self._last_place)
            stop = next((each for each in stops if each.place >= first), None)
        else:
            stop = next((each for each in reversed(stops) if each.place < place), None)
        if stop is None:
            self._coach.say(_summary(gambles))
            return ()
        self._last_place = stop.place
        changed = self._playback.seek_before(stop.place)
        self._coach.say(_on_gamble(stop, gambles) if isinstance(stop, Gamble) else _on_wait(stop))
        return changed


def _stops_of(
    replay: Replay[Any], scene_of: Callable[[Any], Scene]
) -> Search[list[Gamble | Hesitation]]:
    """List where the jumps stop. A hesitation that ended in a gamble is shown as the gamble."""
    waits, gambles = (
        (yield from hesitations(replay, scene_of)),
        (yield from review(replay, scene_of)),
    )
    stops: list[Gamble | Hesitation] = [*waits, *gambles]
    return [stop for _, stop in sorted({each.place: each for each in stops}.items())]


def _on_wait(wait: Hesitation) -> Advice:
    seconds, kind, safe = (
        f"{wait.milliseconds / 1000:.1f}",
        kind_in_words(wait.kind),
        wait.safe_move,
    )
    text = sentence("hesitation", seconds=seconds, kind=kind, why=safe.why)
    brief = sentence("hesitationBrief", seconds=seconds, kind=kind)
    return Advice(text, brief, safe.cell, "safe", frozenset(safe.numbers))


def _on_gamble(gamble: Gamble, gambles: list[Gamble]) -> Advice:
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
    return advice._replace(tried=tried)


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
