"""What many games say of each kind of proof, and which kinds stand out as weak.

A kind is held against the same player's other kinds, never against other players.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import combinations
from math import exp, log, sqrt
from statistics import median
from typing import NamedTuple

from xpygames.play.training.analysis import Analysis, Encounter
from xpygames.solvers.explaining.kinds import PROOF_KINDS

FEWEST_GAMES = 10

_HARDNESS = dict(zip(PROOF_KINDS, (1, 1.6, 2, 2, 2.2, 3, 5, 5), strict=True))
"""Assumed, not measured. How much it slows a player is fitted to that player."""
_REASONED = ("pair", "many", "total")
"""These cannot be learnt by sight, so they always get the whole allowance for their hardness."""
_FEWEST_TIMES, _FEWEST_SLIPS, _FEWEST_MOVES = 10, 4, 200
_SURE = 3
"""Standard errors. There are sixteen chances of a false alarm."""
_MARGIN = 1.6
"""A weak kind takes, or fails, at least this many times what its other kinds lead one to expect."""
_USUAL_SLIPS = 0.01
_SHORTEST = 50


class Skill(NamedTuple):
    """One kind of proof."""

    kind: str
    met: int
    blunders: int
    guesses: int
    """The needless ones."""
    milliseconds: float | None
    """The median time to find it, less the pointer's way."""
    trend: str | None
    """Whether the newer half of the times is "faster" or "slower" than the older, or "steady"."""
    is_slow: bool = False
    is_missed: bool = False
    cost: float = 0
    """If it is weak, the milliseconds a game that go to its delay, or to games that it lost."""


class Skills(NamedTuple):
    """The figures of all eight kinds."""

    games: int
    kinds: list[Skill]

    @property
    def is_enough(self) -> bool:
        return self.games >= FEWEST_GAMES and sum(k.met for k in self.kinds) >= _FEWEST_MOVES

    @property
    def unjudged(self) -> list[str]:
        """The kinds that were met too seldom to tell."""
        return [k.kind for k in self.kinds if k.met < _FEWEST_TIMES and not k.is_missed]

    @property
    def weak(self) -> list[Skill]:
        found = (each for each in self.kinds if each.is_slow or each.is_missed)
        return sorted(found, key=lambda each: -each.cost) if self.is_enough else []


def skills_of(games: Sequence[tuple[Analysis, int]]) -> Skills:
    """Sum up games, the oldest first, each with its milliseconds."""
    met, blunders, guesses, lost = (Counter[str]() for _ in range(4))
    found: dict[str, list[Encounter]] = {kind: [] for kind in PROOF_KINDS}
    for analysis, milliseconds in games:
        met.update(analysis.met)
        for each in analysis.encounters:
            if each.event == "found":
                found[each.kind].append(each)
            elif each.event != "hesitation":
                (guesses if each.event in ("guess", "fatalGuess") else blunders)[each.kind] += 1
                lost[each.kind] += milliseconds * each.event.startswith("fatal")
    times, slips = _less_travel(found), blunders + guesses
    medians = {kind: median(each) for kind, each in times.items() if len(each) >= _FEWEST_TIMES}
    rates = {kind: slips[kind] / count for kind, count in met.items() if count >= _FEWEST_TIMES}
    count, kinds = sum(analysis.met.total() > 0 for analysis, _ in games), []
    for kind in PROOF_KINDS:
        delay = _delay(kind, times[kind], medians)
        is_missed = _is_missed(kind, slips[kind], met[kind], rates)
        cost = (delay * (met[kind] - slips[kind]) + lost[kind] * is_missed) / max(count, 1)
        time = median(times[kind]) if times[kind] else None
        figures = met[kind], blunders[kind], guesses[kind], time, _trend(times[kind])
        kinds.append(Skill(kind, *figures, delay > 0, is_missed, cost))
    return Skills(count, kinds)


def _less_travel(found: Mapping[str, list[Encounter]]) -> dict[str, list[float]]:
    """Take off each time what a way of that length adds to the player's moves by one number."""
    by_way = defaultdict(list)
    for each in found["one"]:
        by_way[each.way].append(each.milliseconds)
    usual = {way: median(times) for way, times in by_way.items() if len(times) >= _FEWEST_TIMES}
    travel = dict.fromkeys(range(256), 0.0)
    for way in sorted(usual):
        travel |= dict.fromkeys(range(way, 256), max(0, usual[way] - usual[min(usual)]))
    return {
        kind: [max(each.milliseconds - travel[each.way], _SHORTEST) for each in encounters]
        for kind, encounters in found.items()
    }


def _median_range(times: Sequence[float], errors: float) -> tuple[float, float]:
    """Bound the true median, whatever the shape of the distribution."""
    ordered = sorted(times)
    outside = max(0, int((len(times) - errors * sqrt(len(times))) / 2))
    return ordered[outside], ordered[-1 - outside]


def _trend(times: Sequence[float]) -> str | None:
    if (half := len(times) // 2) < _FEWEST_TIMES:
        return None
    older, newer = _median_range(times[:half], 2), _median_range(times[half:], 2)
    if newer[1] * 1.05 < older[0]:
        return "faster"
    return "slower" if older[1] * 1.05 < newer[0] else "steady"


def _delay(kind: str, times: Sequence[float], medians: Mapping[str, float]) -> float:
    """Work out how much longer than expected a kind takes, or 0 if that may be chance."""
    others = {other: time for other, time in medians.items() if other != kind}
    if kind not in medians or not others:
        return 0
    # A line through the other kinds by medians, so that a second weakness does not bend it.
    points = [(log(_HARDNESS[other] / _HARDNESS[kind]), log(t)) for other, t in others.items()]
    slopes = [(y - v) / (x - u) for (x, y), (u, v) in combinations(points, 2) if abs(x - u) > 0.2]
    slope = max(0, median(slopes)) if slopes else float(kind != "one")
    if kind in _REASONED:
        slope, points = max(slope, 1), [each for each in points if each[0] < 0] or points
    expected = exp(median(y - slope * x for x, y in points))
    if kind == "one":  # only what is slower than harder proofs is no matter of nature
        expected = max(expected, min(others.values()))
    is_slow = medians[kind] > _MARGIN * expected and _median_range(times, _SURE)[0] > expected
    return medians[kind] - expected if is_slow else 0


def _is_missed(kind: str, slips: int, met: int, rates: Mapping[str, float]) -> bool:
    if slips < _FEWEST_SLIPS or met < slips:
        return False
    hardness = _HARDNESS[kind]
    others = [rate * max(1, hardness / _HARDNESS[k]) for k, rate in rates.items() if k != kind]
    expected = max(_USUAL_SLIPS * hardness, median(others or [0]))
    spread = _SURE * sqrt(slips * (met - slips) / met + _SURE**2 / 4)
    least_rate = (slips + _SURE**2 / 2 - spread) / (met + _SURE**2)  # Wilson's bound
    return least_rate > _MARGIN * expected
