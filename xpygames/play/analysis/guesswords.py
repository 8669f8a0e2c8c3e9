"""A comparison of guesses in words, for the analysis board and for `xpygames odds`."""

from __future__ import annotations

from xpygames.rules.grid import Grid
from xpygames.sentences import sentence
from xpygames.solvers.guessing.comparison import Guess, safest_of

NUMBER_COLUMNS = range(5)
"""Those of the table that are aligned on the right."""

_LEAST_SHOWN = 0.001


def heads() -> list[str]:
    return [
        sentence("guessRowHead"),
        sentence("guessColumnHead"),
        sentence("guessRiskHead"),
        sentence("guessProgressHead"),
        sentence("guessWinHead"),
        sentence("guessNoteHead"),
    ]


def table(grid: Grid, guesses: list[Guess]) -> list[list[str]]:
    """Make a row for each guess. Rows and columns count from 0."""
    rows = []
    for guess in guesses:
        notes = [
            sentence("bestNote") * (guess is guesses[0]),
            sentence("safestNote") * (guess is safest_of(guesses)),
            sentence("fiftyFiftyNote") * guess.is_fifty_fifty,
            sentence("tellsNothingNote") * (guess.tells_nothing and not guess.is_fifty_fifty),
        ]
        figures = map(percent, (guess.risk, guess.progress, guess.win))
        rows.append(
            [*map(str, grid.place_of(guess.cell)), *figures, ", ".join(filter(None, notes))]
        )
    return rows


def percent(chance: float | None) -> str:
    """Write a chance so that a small one does not look like none."""
    if chance is None:
        return "-"
    shown = min(max(chance, _LEAST_SHOWN), 1 - _LEAST_SHOWN) if chance else 0
    return sentence("risk", percent=f"{100 * shown:.1f}")


def why_best(guesses: list[Guess]) -> str:
    """Say why the first guess is better than the safest."""
    best, safest = guesses[0], safest_of(guesses)
    if best.is_fifty_fifty:
        return sentence("bestIsFiftyFifty")
    if best is safest:
        return sentence("bestIsSafest")
    if best.win is not None and safest.win is not None:
        if best.win > safest.win:
            return sentence("bestWinsMore", best=percent(best.win), safest=percent(safest.win))
        if best.win == safest.win:
            return sentence("bestWinsAsOften", best=percent(best.win))
    if safest.tells_nothing:
        return sentence("safestTellsNothing")
    if safest.progress is not None and (best.progress or 0) > safest.progress + _LEAST_SHOWN:
        figures = {"best": percent(best.progress), "safest": percent(safest.progress)}
        return sentence("bestLeadsOn", **figures)
    return sentence("bestLooksAhead")
