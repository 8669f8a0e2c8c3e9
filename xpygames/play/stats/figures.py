"""A game's statistics in words."""

from __future__ import annotations

from xpygames.play.stats.statistics import Statistics
from xpygames.rules.outcome import Outcome
from xpygames.sentences import sentence


def _ratio(value: float | None, form: str) -> str:
    return "-" if value is None else format(value, form)


def score_lines(statistics: Statistics) -> list[str]:
    """Ways to put the few figures that matter in a status, the longest first."""
    three_bv, solved = statistics.three_bv, statistics.solved
    speed, efficiency = _ratio(statistics.speed, ".2f"), _ratio(statistics.efficiency, ".0%")
    if statistics.outcome is Outcome.WON:
        return [sentence("wonScore", threeBV=three_bv, speed=speed, efficiency=efficiency)]
    if not (estimate := statistics.estimated_seconds):
        return [sentence("lostScoreUntimed", solved=solved, threeBV=three_bv)]
    brief = sentence("lostScoreBrief", solved=solved, threeBV=three_bv, speed=speed)
    seconds = f"{estimate:.1f}"
    whole = sentence("lostScore", solved=solved, threeBV=three_bv, speed=speed, seconds=seconds)
    return [whole, brief]


def figure_rows(statistics: Statistics, zini: int | None) -> list[tuple[str, str]]:
    """The name and value of every figure. `zini` is None while it is being worked out."""
    results = {
        Outcome.WON: sentence("figureWon"),
        Outcome.LOST: sentence("figureLost"),
        None: sentence("figureUnfinished"),
    }
    replay = statistics.replay
    rows: list[tuple[str, object]] = [
        (sentence("figurePlayer"), replay.player),
        (sentence("figureDate"), replay.ended),
        (sentence("figureField"), replay.level),
        (sentence("figureResult"), results[statistics.outcome]),
        (sentence("figureTime"), _seconds(statistics.milliseconds / 1000)),
        (sentence("figureEstimate"), _seconds(statistics.estimated_seconds)),
        (sentence("figureThreeBV"), statistics.three_bv),
        (sentence("figureSolved"), statistics.solved),
        (sentence("figureSpeed"), _ratio(statistics.speed, ".3f")),
        (sentence("figureLeft"), statistics.left),
        (sentence("figureRight"), statistics.right),
        (sentence("figureDouble"), statistics.double),
        (sentence("figureEffective"), statistics.effective),
        (sentence("figureEfficiency"), _ratio(statistics.efficiency, ".3f")),
        (sentence("figureZini"), sentence("figureComing") if zini is None else zini),
        (sentence("figureFlags"), statistics.flags),
        (sentence("figureOpenings"), statistics.openings),
        (sentence("figureIslands"), statistics.islands),
        (sentence("figurePath"), sentence("figurePixels", pixels=f"{statistics.path:.0f}")),
    ]
    return [(name, str(value)) for name, value in rows if value != ""]


def _seconds(value: float | None) -> str:
    return "-" if value is None else sentence("figureSeconds", seconds=f"{value:.3f}")
