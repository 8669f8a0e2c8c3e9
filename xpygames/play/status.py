"""The words of a sweeper's status: a few short sentences."""

from __future__ import annotations

from xpygames.rules.outcome import Outcome
from xpygames.rules.replay import Replay
from xpygames.rules.sweep import Sweep


def during_play(
    game: Sweep, advice: str, *, is_dealing: bool, is_unfair: bool, is_watching: bool
) -> list[str]:
    if is_dealing:
        return ["Dealing a no-guess field..."]
    if advice:
        return [advice]
    if is_unfair:
        return ["No fair field was found.", "This one may need a guess."]
    title = f"{game.level}, no guessing" if game.rules.no_guess else str(game.level)
    return [f"Replay: {title}" if is_watching else title]


def after_play(game: Sweep, advice: str, summary: list[str]) -> list[str]:
    """`summary` is empty until the game is settled."""
    if game.outcome is Outcome.LOST:
        cause = "Boom! A flag was wrong." if game.lost_by_chord else "Boom! That was a mine."
        return [cause, *advice.splitlines(), *summary]
    return summary or ["You won!"]


def summarise(replay: Replay, outcome: Outcome, remark: str) -> list[str]:
    """The remark, and for a win the score."""
    if outcome is Outcome.LOST:
        return remark.splitlines()
    seconds, three_bv = replay.milliseconds / 1000, replay.board.three_bv()
    speed = f"{three_bv / seconds:.2f}" if seconds else "-"
    return [
        f"Won in {seconds:.3f} s. {remark}".strip(),
        f"3BV {three_bv}, 3BV/s {speed}, efficiency {three_bv / len(replay.moves):.0%}",
    ]
