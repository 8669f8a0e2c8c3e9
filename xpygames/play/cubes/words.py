"""The words for the times and averages of xcubes."""

from __future__ import annotations

from xpygames.rules.cubes import PuzzleReplay
from xpygames.sentences import sentence
from xpygames.store.averages import GIVEN_UP, Average


def seconds_text(milliseconds: float) -> str:
    return f"{milliseconds / 1000:.3f}"


def pace_of(replay: PuzzleReplay) -> float | None:
    """Work out the moves in a second, unless it is untimed."""
    return 1000 * len(replay.puzzle.moves) / replay.milliseconds if replay.milliseconds else None


def solve_text(replay: PuzzleReplay) -> str:
    moves, seconds = len(replay.puzzle.moves), seconds_text(replay.milliseconds)
    if (pace := pace_of(replay)) is None:
        return sentence("untimedSolve", moves=moves)
    return sentence("timedSolve", seconds=seconds, moves=moves, pace=f"{pace:.2f}")


def average_text(average: Average) -> str:
    if average.milliseconds == GIVEN_UP:
        return sentence("noAverage", size=average.size)
    seconds = seconds_text(average.milliseconds)
    if average.is_best:
        return sentence("bestAverage", size=average.size, seconds=seconds)
    return sentence("average", size=average.size, seconds=seconds)


def route_text(moves: int, is_shortest: bool) -> str:
    if is_shortest:
        return sentence("shortestSolution", moves=moves)
    return sentence("bestFoundSolution", moves=moves)


def tables_text(share: float) -> str:
    return sentence("buildingTables", percent=int(100 * share))
