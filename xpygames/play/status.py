"""The words of a sweeper's status: a few short sentences, of which some may be empty."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from xpygames.play import doors
from xpygames.play.playthrough import Playthrough
from xpygames.play.series import day_in
from xpygames.play.session import Session
from xpygames.rules.outcome import Outcome
from xpygames.rules.sweep import Sweep
from xpygames.sentences import sentence, with_stop

if TYPE_CHECKING:
    from xpygames.play.stats.statistics import Statistics


def during_play(session: Session[Sweep], advice: str, notice: str) -> list[str]:
    """`notice` says why the game sets no record."""
    game, played = session.game, session.current
    if session.is_paused:
        return [sentence("paused")]
    if session.is_dealing:
        return [sentence("dealing")]
    news = notice if played.fairness.is_news and not played.is_replay else ""
    if advice:
        return [advice, news]
    if played.is_unfair:
        return [sentence("noFairField"), news or sentence("mayNeedGuess")]
    if played.missed_grade:
        missed = sentence("noGradedField", grade=sentence(f"{played.missed_grade}Rule"))
        return [missed, news or sentence("needsNoGuess")]
    title = sentence("noGuessLevel", level=game.level) if game.rules.no_guess else str(game.level)
    if grade := game.rules.grade:
        title = sentence("gradedLevel", level=game.level, grade=sentence(f"{grade}Rule"))
    if day := day_in(session.series):
        title = sentence("dayTitle", day=day, grade=sentence(f"{grade}Rule"))
    if session.is_watching:
        return [sentence("replay", level=title)]
    note = notice or sentence("canResume") * session.has_left_game
    return [with_stop(title), note] if note else [title]  # the two may share a line


def after_play(
    played: Playthrough[Sweep], statistics: Callable[[], Statistics], advice: str, notice: str
) -> list[str]:
    game = played.game
    remark = "" if played.is_replay else sentence(played.remark) if played.remark else notice
    if game.outcome is Outcome.LOST:
        cause = sentence("lostByChord") if game.lost_by_chord else sentence("lostByMine")
        return [cause, advice, remark]
    if not played.is_settled:
        return [sentence("won")]
    time = sentence("wonTime", seconds=f"{statistics().milliseconds / 1000:.3f}")
    return [f"{time} {remark}".strip(), advice or doors.figures.score_lines(statistics())[0]]


def with_loss_figures(wordings: list[list[str]], statistics: Statistics) -> list[list[str]]:
    """The figures join each way to put a loss. They go only if the briefest leaves no room."""
    lines = doors.figures.score_lines(statistics)
    with_all = [[*wording, lines[0]] for wording in wordings[:2]]
    return [*with_all, *([*wording, lines[-1]] for wording in wordings), *wordings]
