"""The words of a sweeper's status: a few short sentences, of which some may be empty."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING

from xpygames.play.session import Session
from xpygames.rules.board import Board
from xpygames.rules.outcome import Outcome
from xpygames.rules.sweep import Sweep

if TYPE_CHECKING:
    from xpygames.rules.replay import Replay

PAUSED = "Paused. The same key goes on."

_three_bv = lru_cache(maxsize=1)(Board.three_bv)  # a won game asks at each repaint


def during_play(session: Session[Sweep], advice: str, notice: str) -> list[str]:
    """`notice` says why the game sets no record."""
    game, played = session.game, session.current
    if session.is_paused:
        return [PAUSED]
    if session.is_dealing:
        return ["Dealing a no-guess field..."]
    news = notice if played.fairness.is_news and not played.is_replay else ""
    if advice:
        return [advice, news]
    if played.is_unfair:
        return ["No fair field was found.", news or "This one may need a guess."]
    title = f"{game.level}, no guessing" if game.rules.no_guess else str(game.level)
    if session.is_watching:
        return [f"Replay: {title}"]
    note = notice or "The last game can still be resumed." * session.has_left_game
    return [f"{title}.", note] if note else [title]  # the two may share a line


def after_play(session: Session[Sweep], advice: str, notice: str) -> list[str]:
    game, played = session.game, session.current
    remark = "" if played.is_replay else played.remark or notice
    if game.outcome is Outcome.LOST:
        cause = "Boom! A flag was wrong." if game.lost_by_chord else "Boom! That was a mine."
        return [cause, advice, remark]
    return summarise(played.replay(), Outcome.WON, remark) if played.is_settled else ["You won!"]


def summarise(replay: Replay[object], outcome: Outcome, remark: str) -> list[str]:
    """The remark, and for a win the score."""
    if outcome is Outcome.LOST:
        return remark.splitlines()
    seconds, three_bv = replay.milliseconds / 1000, _three_bv(replay.board)
    speed = f"{three_bv / seconds:.2f}" if seconds else "-"
    return [
        f"Won in {seconds:.3f} s. {remark}".strip(),
        f"3BV {three_bv}, 3BV/s {speed}, efficiency {three_bv / len(replay.moves):.0%}",
    ]
