"""What `xpygames stats` and `xpygames review` print for a puzzle of xcubes."""

from __future__ import annotations

from xpygames.messages import warn
from xpygames.play import doors
from xpygames.play.cubes.review import can_find_waste, rises, splits
from xpygames.play.cubes.words import pace_of, solve_text
from xpygames.rules.cubes import Puzzle, PuzzleReplay
from xpygames.solvers.search import finish
from xpygames.store import StoreError


def puzzle_figures(replay: PuzzleReplay) -> tuple[dict[str, object], str]:
    """Return what needs no solver, as an object and as text."""
    puzzle, parts, pace = replay.puzzle, splits(replay), pace_of(replay)
    found: dict[str, object] = {
        **puzzle.box._asdict(),
        "solved": puzzle.is_solved,
        "milliseconds": replay.milliseconds or None,
        "moves": len(puzzle.moves),
        "moves_per_second": pace and round(pace, 3),
        "splits": [part._asdict() for part in parts],
    }
    head = f"{puzzle.box}: {'solved' if puzzle.is_solved else 'unsolved'}, {solve_text(replay)}"
    return found, "\n".join((head, *map(str, parts)))


def review_puzzle(replay: PuzzleReplay) -> tuple[dict[str, object], str]:
    """Add the shortest solution and the wasted moves to those figures."""
    found, text = puzzle_figures(replay)
    if not can_find_waste(replay.puzzle):
        return found | {"shortest": None, "wasted": None}, text
    wasted = _wasted_moves(replay.puzzle)
    shortest = len(replay.puzzle.moves) - 2 * len(wasted)
    numbers = ", ".join(f"move {number}" for number in wasted) or "none"
    text += f"\nShortest solution: {shortest}\nWasted, at a cost of two moves each: {numbers}"
    return found | {"shortest": shortest, "wasted": wasted}, text


def _wasted_moves(puzzle: Puzzle) -> list[int]:
    """List their numbers, the first move being 1."""
    shares: list[float] = []

    def tell(share: float) -> None:
        if not shares:
            warn("building the solver's tables, which is done once")
        shares.append(share)

    try:
        lengths = finish(doors.cubes.shortest_lengths(puzzle.box, puzzle.start, puzzle.moves, tell))
    except doors.cubes.ProofError as problem:
        raise StoreError(str(problem)) from None
    return [at + 1 for at in rises(lengths)]
