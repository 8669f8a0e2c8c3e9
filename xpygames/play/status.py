"""The words of a sweeper's status: a few short sentences, of which some may be empty."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING

from xpygames.play.session import Session
from xpygames.rules.board import Board
from xpygames.rules.outcome import Outcome
from xpygames.rules.sweep import Sweep
from xpygames.sentences import sentence, with_stop

if TYPE_CHECKING:
    from xpygames.rules.replay import Replay

_three_bv = lru_cache(maxsize=1)(Board.three_bv)  # a won game asks at each repaint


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
    title = sentence("noGuessLevel", level=game.level) if game.rules.no_guess else str(game.level)
    if session.is_watching:
        return [sentence("replay", level=title)]
    note = notice or sentence("canResume") * session.has_left_game
    return [with_stop(title), note] if note else [title]  # the two may share a line


def after_play(session: Session[Sweep], advice: str, notice: str) -> list[str]:
    game, played = session.game, session.current
    remark = "" if played.is_replay else sentence(played.remark) if played.remark else notice
    if game.outcome is Outcome.LOST:
        cause = sentence("lostByChord") if game.lost_by_chord else sentence("lostByMine")
        return [cause, advice, remark]
    return (
        summarise(played.replay(), Outcome.WON, remark) if played.is_settled else [sentence("won")]
    )


def summarise(replay: Replay[object], outcome: Outcome, remark: str) -> list[str]:
    """The remark, and for a win the score."""
    if outcome is Outcome.LOST:
        return remark.splitlines()
    seconds, three_bv = replay.milliseconds / 1000, _three_bv(replay.board)
    speed = f"{three_bv / seconds:.2f}" if seconds else "-"
    return [
        " ".join([sentence("wonTime", seconds=f"{seconds:.3f}"), remark]).strip(),
        sentence(
            "wonScore",
            threeBV=three_bv,
            speed=speed,
            efficiency=f"{three_bv / len(replay.moves):.0%}",
        ),
    ]
