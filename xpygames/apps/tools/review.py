"""`xpygames review`: list the moves of a replay that were not proven safe."""

from __future__ import annotations

import argparse
import json
from collections.abc import Iterator
from textwrap import indent
from typing import Any

from xpygames.apps.tools.complaints import Complaints
from xpygames.apps.tools.options import add_option
from xpygames.apps.tools.puzzlereview import review_puzzle
from xpygames.messages import printable, show
from xpygames.play.coach.review import Gamble, Hesitation, hesitations, review, survival
from xpygames.play.crossing import CrossingSession
from xpygames.play.fairness import Help
from xpygames.play.stored import expose, read_source
from xpygames.play.sweeping import SweepSession
from xpygames.rules.grid import Grid
from xpygames.rules.replay import Replay
from xpygames.solvers.explaining.kinds import kind_in_words
from xpygames.solvers.explaining.reasons import Reason
from xpygames.solvers.search import finish
from xpygames.store.files import StoreError
from xpygames.store.formats.replayfiles import is_folder, replay_files

_GAMES = ("xmines", "xsweeper")
_VERDICTS = {
    "forced": "Forced: no cell was safer.",
    "sound": "No move was safe, and this was no riskier than the best guess.",
    "riskier": "No move was safe, but the best guess had less risk.",
    "unknown": "The position is too hard to judge.",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files",
        metavar="PATH",
        nargs="+",
        help="a replay, ours or a club's; a folder of them; last; or history:N",
    )
    add_option(parser, "json", "print a JSON object for each file", action="store_true")


def run(arguments: argparse.Namespace) -> int:

    complaints = Complaints()
    is_one = len(arguments.files) == 1 and not is_folder(arguments.files[0])
    for path in replay_files(arguments.files, _GAMES, complaints.report):
        try:
            found, text = _review(path)
        except StoreError as problem:
            complaints.report(problem)
            continue
        if arguments.json:
            show(json.dumps(({} if is_one else {"file": path}) | found))
            continue
        show(text if is_one else f"{printable(path)}:\n{indent(text, '  ')}")
    return complaints.status


def _review(source: str) -> tuple[dict[str, object], str]:
    """Return the review as an object and as text."""
    game, replay = read_source(source)
    if game == "xcubes":
        return review_puzzle(replay)
    if game not in _GAMES:
        raise StoreError(f"{source}: a game of {game} cannot be reviewed")
    expose([replay.board], Help.REPLAY)  # a review is full of hints
    scene = CrossingSession.scene if game == "xmines" else SweepSession.scene
    gambles, waits = finish(review(replay, scene)), finish(hesitations(replay, scene))
    text = "\n".join((*_lines(replay, gambles), *_hesitation_lines(replay, waits)))
    return _as_object(replay, gambles, waits), text


def _as_object(
    replay: Replay[Any], gambles: list[Gamble], waits: list[Hesitation]
) -> dict[str, object]:

    place_of = replay.board.grid.place_of

    def safe_move(safe: Reason) -> dict[str, object]:
        numbers = list(map(place_of, safe.numbers))
        return {"cell": place_of(safe.cell), "numbers": numbers, "text": safe.why}

    def entry(gamble: Gamble) -> dict[str, object]:
        move, judgement = replay.moves[gamble.place], gamble.judgement
        safe, best = judgement.safe_move, judgement.best_guess
        return {
            "move": gamble.place + 1,
            "seconds": move.milliseconds / 1000,
            "kind": move.kind,
            "cell": place_of(move.cell),
            "opened": list(map(place_of, gamble.cells)),
            "fatal": gamble.is_fatal,
            "verdict": judgement.kind,
            "risk": judgement.risk,
            "best_risk": judgement.best_risk,
            "least_risk": judgement.least_risk,
            "best_guess": None if best is None else place_of(best),
            "safe_move": safe and safe_move(safe),
        }

    return {
        "moves": len(replay.moves),
        "unproven": list(map(entry, gambles)),
        "survival": survival(gambles),
        "hesitations": [
            {"move": place + 1, "waited": time / 1000, "proof": kind, "safe_move": safe_move(safe)}
            for place, time, kind, safe in waits
        ],
    }


def _hesitation_lines(replay: Replay[Any], waits: list[Hesitation]) -> Iterator[str]:
    if waits:
        yield "\nThe longest hesitations:"
    for place, milliseconds, kind, safe in sorted(waits, key=lambda each: -each.milliseconds):
        yield f"{milliseconds / 1000:.2f} s before move {place + 1}. Proof: {kind_in_words(kind)}."
        yield f"  Safe: {_place(replay.board.grid, safe.cell)}: {safe.why}"
        if safe.numbers:
            yield f"  {_numbers(replay.board.grid, safe)}"


def _lines(replay: Replay[Any], gambles: list[Gamble]) -> Iterator[str]:

    grid, outcome = replay.board.grid, replay.end().outcome
    result = outcome.name.lower() if outcome else "unfinished"
    yield f"{replay.level}: {result}, {replay.milliseconds / 1000:.2f} s."
    for gamble in gambles:
        milliseconds, kind, cell = replay.moves[gamble.place]
        risk = gamble.judgement.risk
        yield (
            f"\nMove {gamble.place + 1}, {milliseconds / 1000:.2f} s: {kind} at "
            f"{_place(grid, cell)}. Risk: {'not known' if risk is None else _percent(risk)}."
            f"{' It lost the game.' * gamble.is_fatal}"
        )
        yield from (f"  {line}" for line in _verdict(grid, gamble))
    if not gambles:
        yield "Every move was proven safe."
        return
    kinds = [each.judgement.kind for each in gambles]
    yield f"\nMoves not proven: {len(gambles)}, of which needless: {kinds.count('needless')}."
    bound = "at most " * any(each.judgement.risk is None for each in gambles)
    yield f"Chance of surviving them all: {bound}{_percent(survival(gambles))}."


def _verdict(grid: Grid, gamble: Gamble) -> Iterator[str]:
    judgement = gamble.judgement
    if safe := judgement.safe_move:
        yield f"Needless: {_place(grid, safe.cell)} was safe: {safe.why}"
        if safe.numbers:
            yield _numbers(grid, safe)
        return
    yield _VERDICTS[judgement.kind]
    if judgement.best_guess is not None and judgement.best_risk is not None:
        is_same = gamble.cells == (judgement.best_guess,)
        best = "this one" if is_same else _place(grid, judgement.best_guess)
        yield f"Best guess: {best}. Risk: {_percent(judgement.best_risk)}."
    least = judgement.least_risk
    if least is not None and _percent(least) != _percent(judgement.best_risk or 0):
        yield f"The best guess aims at winning. The safest cell's risk: {_percent(least)}."


def _numbers(grid: Grid, safe: Reason) -> str:
    return f"Lit numbers: {'; '.join(_place(grid, number) for number in safe.numbers)}."


def _place(grid: Grid, cell: int) -> str:
    return "row {}, column {}".format(*grid.place_of(cell))


def _percent(chance: float) -> str:
    """Write a chance as a percentage. Only what is proven reads as 0% or 100%."""
    if chance in (0, 1):
        return f"{chance:.0%}"
    return "under 0.1%" if chance < 0.001 else "over 99.9%" if chance > 0.999 else f"{chance:.1%}"
