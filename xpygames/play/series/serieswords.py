"""What the status says on a daily field or a stage: before its first move, and at its end."""

from typing import Any

from xpygames.play.coach.scene import Advice
from xpygames.play.playthrough import Playthrough
from xpygames.play.series import daily, day_in, series_of, stage_in
from xpygames.play.series.fields import STAGES
from xpygames.play.series.lessons import LESSONS, next_lesson
from xpygames.rules.crossing import Crossing
from xpygames.rules.outcome import Outcome
from xpygames.sentences import sentence
from xpygames.store import warning_only


def guidance(played: Playthrough[Any]) -> Advice | None:
    """Give a lesson, or else name the field while it is untouched."""
    game, series = played.game, series_of(played.game.setup)
    stage = stage_in(series)
    if 0 < stage <= len(LESSONS) and isinstance(game, Crossing):
        return next_lesson(game, stage)
    if game.is_started or not game.setup.grade:
        return None
    grade = sentence(f"{game.setup.grade}Rule")
    if stage:
        return Advice.saying(sentence("stageTitle", stage=stage, last=len(STAGES), grade=grade))
    title = sentence("dayTitle", day=day_in(series), grade=grade)
    rule = "" if played.fairness.help else sentence("firstTryCounts")
    start = getattr(game.setup, "given_start", None)
    if start is None:
        return Advice(f"{title} {rule}".strip(), title)
    brief = f"{title} {sentence('startHere')}"
    return Advice(f"{brief} {rule}".strip(), brief, start, "safe")


def closing_note(game_name: str, played: Playthrough[Any]) -> str:
    """Say what an ended game has brought, once the history has it."""
    series = series_of(played.game.setup)
    if stage := stage_in(series):
        if played.game.outcome is not Outcome.WON:
            return ""
        return sentence("nextStage") if stage < len(STAGES) else sentence("ladderClimbed")
    with warning_only():
        if not played.fairness.help:
            streak, _ = daily.streaks(daily.first_tries(game_name), daily.date_of(series))
            return sentence("dayEnded", streak=streak)
    return ""
