"""`xpygames odds`: print a position with its chances of mines and the best move."""

from __future__ import annotations

import argparse
import json

from xpygames.apps.tools.options import MOST_CELLS, add_number, add_option
from xpygames.messages import FatalError, show
from xpygames.play.analysis import guesswords
from xpygames.play.coach.answers import explain
from xpygames.play.coach.scene import Scene
from xpygames.rules.text.positiontext import read_flags
from xpygames.sight.screenshot import is_picture, read_screenshot
from xpygames.solvers.budget import TooHardError
from xpygames.solvers.explaining.reasons import find_reason, proven_flags
from xpygames.solvers.guessing.comparison import Guess, compare_guesses
from xpygames.solvers.odds import Odds, analyse
from xpygames.solvers.position import HIDDEN, NoTotalError, Position
from xpygames.solvers.search import finish
from xpygames.store.files import clean_text, read_bytes, trying_to
from xpygames.store.formats.boards import SIZE_LIMIT

_STANDARD_INPUT = "standard input"
_MOST_MOVES_NAMED = 3


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file",
        metavar="FILE",
        help="a PNG or JPEG screenshot, or a line a row: 0 to 8 for an open cell, . or F for a "
        "covered one; - is standard input",
    )
    add_number(
        parser, "mines", "all the mines, flagged or not, if FILE has no total", 0, MOST_CELLS
    )
    add_option(parser, "json", "print JSON", action="store_true")


def run(arguments: argparse.Namespace) -> int:

    is_piped = arguments.file == "-"
    name = _STANDARD_INPUT if is_piped else arguments.file
    data = _read_standard_input() if is_piped else read_bytes(name, SIZE_LIMIT)
    if len(data) > SIZE_LIMIT:
        raise FatalError(f"{name}: too large: the limit is {SIZE_LIMIT:,} bytes")
    try:
        position, flags, doubts = _read_position(data, arguments.mines)
        odds = finish(analyse(position))
        moves = [cell for cell in odds.safe if cell not in (doubts or ())] or odds.safe
        guesses = finish(compare_guesses(odds))
        moves = moves or [guess.cell for guess in guesses[:1]]
    except NoTotalError as problem:
        arguments.refuse(f"required: -mines/--mines, since {problem}")
        return 2
    except ValueError as problem:
        joint = "," if str(problem).startswith("line ") else ":"
        raise FatalError(f"{name}{joint} {problem}") from None
    chances = [
        odds.chance(cell) if value == HIDDEN else None for cell, value in enumerate(position.cells)
    ]
    if arguments.json:
        show(_as_json(position, odds, chances, moves, _reason(position, flags), doubts, guesses))
    else:
        show(_as_table(position, odds, chances, moves, doubts or [], guesses))
    return 0


def _read_standard_input() -> bytes:
    with trying_to("read", _STANDARD_INPUT), open(0, "rb", closefd=False) as file:
        return file.read(SIZE_LIMIT + 1)


def _read_position(
    data: bytes, mines: int | None
) -> tuple[Position, frozenset[int], list[int] | None]:
    """Give the position, its flags and, for a picture, the cells in doubt."""
    if not is_picture(data):
        text = clean_text(data)
        return Position.parse(text, mines), read_flags(text), None
    if mines is None:
        raise NoTotalError("a picture does not give the total")
    shot = read_screenshot(data)
    return Position(shot.grid, mines, shot.cells), shot.flags, sorted(shot.doubts)


def _reason(position: Position, flags: frozenset[int]) -> dict[str, object] | None:
    """The easiest proof of a safe cell, or else of a mine that has no flag yet."""

    grid = position.grid
    known = finish(proven_flags(position, flags))
    try:
        reason = finish(find_reason(position, 0, lambda _, is_mine: not is_mine, flags, known))
        if not reason or reason.uses_total:  # counting is easier once all proven mines have flags
            reason = finish(find_reason(position, 0, lambda *_: True, flags, known))
    except TooHardError:
        return None
    if not reason:
        return None
    around = {cell for number in reason.numbers for cell in grid.neighbours(number)}
    scene = Scene(grid, position.mines, position.cells, flags=flags)
    return {
        "cell": grid.place_of(reason.cell),
        "mine": reason.is_mine,
        "numbers": list(map(grid.place_of, sorted(reason.numbers))),
        "flags": list(map(grid.place_of, sorted(known if reason.uses_total else known & around))),
        "total": reason.uses_total,
        "text": explain(reason, scene, known).text,
    }


def _as_json(
    position: Position,
    odds: Odds,
    chances: list[float | None],
    moves: list[int],
    reason: object,
    doubts: list[int] | None,
    guesses: list[Guess],
) -> str:

    grid = position.grid
    return json.dumps(
        {
            "rows": grid.rows,
            "columns": grid.columns,
            "mines": position.mines,
            "odds": [chances[at : at + grid.columns] for at in range(0, grid.size, grid.columns)],
            "safe": list(map(grid.place_of, odds.safe)),
            "mined": list(map(grid.place_of, odds.mined)),
            "moves": list(map(grid.place_of, moves)),
            "reason": reason,
            "guesses": [_guess_as_json(position, guess) for guess in guesses],
            "why_best": guesswords.why_best(guesses) if guesses else None,
            **({} if doubts is None else {"doubts": list(map(grid.place_of, doubts))}),
        }
    )


def _guess_as_json(position: Position, guess: Guess) -> dict[str, object]:
    return {
        "cell": position.grid.place_of(guess.cell),
        "risk": guess.risk,
        "progress": guess.progress,
        "win": guess.win,
        "fifty_fifty": guess.is_fifty_fifty,
        "tells_nothing": guess.tells_nothing,
    }


def _comparison(position: Position, guesses: list[Guess]) -> list[str]:
    if not guesses:
        return []
    table = [guesswords.heads(), *guesswords.table(position.grid, guesses)]
    widths = [max(len(row[column]) for row in table) for column in guesswords.NUMBER_COLUMNS]
    lines = ("  ".join([*map(str.rjust, row, widths), row[-1]]).rstrip() for row in table)
    return [*lines, "", guesswords.why_best(guesses)]


def _as_table(
    position: Position,
    odds: Odds,
    chances: list[float | None],
    moves: list[int],
    doubts: list[int],
    guesses: list[Guess],
) -> str:
    rows, columns = position.grid
    # Only what is proven may look certain.
    signs = [
        str(value or ".") if chance is None else f"{min(max(round(chance * 100), 1), 99)}%"
        for value, chance in zip(position.cells, chances, strict=True)
    ]
    for cells, sign in (odds.safe, "ok"), (odds.mined, "*"), (doubts, "?"):
        for cell in cells:
            signs[cell] = sign
    table = [["", *map(str, range(columns))]]
    table += [[str(row), *signs[row * columns : (row + 1) * columns]] for row in range(rows)]
    heading, *lines = (
        f"{label:>3} |" + "".join(f"{sign:>4}" for sign in line) for label, *line in table
    )
    rule = "----+" + "----" * columns
    notes = [f"In doubt, and taken as covered: {_places(position, doubts)}."] if doubts else []
    return "\n".join(
        [
            heading,
            rule,
            *lines,
            "",
            *_comparison(position, guesses),
            *notes,
            _advice(position, odds, moves),
        ]
    )


def _places(position: Position, cells: list[int]) -> str:
    return "; ".join(
        f"row {row}, column {column}" for row, column in map(position.grid.place_of, cells)
    )


def _advice(position: Position, odds: Odds, moves: list[int]) -> str:
    if not moves:
        return "No move is left: every safe cell is open."
    places = _places(position, moves[:_MOST_MOVES_NAMED])
    if not odds.safe:
        chance = min(max(odds.chance(moves[0]), 0.001), 0.999)
        return (
            f"Nothing is proven safe. Best guess: {places}, a mine with a chance of {chance:.1%}."
        )
    more = len(moves) - _MOST_MOVES_NAMED
    return f"Proven safe: {places}{f'; and {more:,} more' if more > 0 else ''}."
