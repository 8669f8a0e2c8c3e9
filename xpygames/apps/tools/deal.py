"""`xpygames deal`: print or save a board of minesweeper or of xmines."""

from __future__ import annotations

import argparse
from datetime import date

from xpygames.apps.tools.options import (
    add_force,
    add_level,
    add_number,
    add_option,
    add_word,
    level_of,
    number_from,
    refuse_to_replace,
)
from xpygames.messages import FatalError, excerpt, say, show
from xpygames.play import doors
from xpygames.rules import crossing
from xpygames.rules.board import Board
from xpygames.rules.chance import LARGEST_SEED, Chance
from xpygames.rules.grades import GRADES
from xpygames.rules.grid import LARGEST_SIDE
from xpygames.rules.sweep import FIRST_CLICKS, Level, Rules, Sweep
from xpygames.solvers.grades import deal_graded_crossing, deal_graded_sweep
from xpygames.solvers.noguess import NoFairDealError, deal_crossing, deal_sweep
from xpygames.solvers.search import finish
from xpygames.store.formats.boards import write_board
from xpygames.store.formats.layouts import cells_of


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_word(parser, "game", ("xsweeper", "xmines"), "xsweeper")
    add_level(parser)
    add_number(parser, "seed", "deal the same board every time", 0, LARGEST_SEED)
    add_word(parser, "firstclick", FIRST_CLICKS, "safe")
    add_option(parser, "noguess", "deal a board that reasoning alone wins", action="store_true")
    add_word(parser, "grade", GRADES, None)
    add_option(
        parser,
        "cell",
        "the first click, counted from 0 (default the centre)",
        metavar="ROW,COLUMN",
        type=_parse_place,
    )
    add_option(
        parser, "daily", "that day's field of the game", metavar="YYYY-MM-DD", type=_parse_day
    )
    add_option(parser, "output", "save it: as MBF if the name ends in .mbf", metavar="FILE")
    add_force(parser)


def run(arguments: argparse.Namespace) -> int:
    level, chance = level_of(arguments), Chance(arguments.seed)
    deal = _deal_crossing if arguments.game == "xmines" else _deal_sweep
    if arguments.output is not None:
        refuse_to_replace(arguments.output, arguments)
    try:
        board, start = _deal_day(arguments) if arguments.daily else deal(level, chance, arguments)
    except NoFairDealError as problem:
        raise FatalError(str(problem)) from None
    if arguments.output is None:
        cells, columns = cells_of(board).decode(), board.grid.columns
        show("\n".join(cells[at : at + columns] for at in range(0, len(cells), columns)))
    else:
        write_board(arguments.output, board, start)
    if start is not None and not arguments.cell:
        row, column = board.grid.place_of(start)
        say(f"Start at row {row}, column {column}, counted from 0.")
    return 0


def _deal_day(arguments: argparse.Namespace) -> tuple[Board, int | None]:
    """Return a day's field and its start. Whoever has seen it has no first try at it left."""
    names = ("rows", "columns", "mines", "seed", "grade", "cell")
    is_set = any(getattr(arguments, name) is not None for name in names)
    if is_set or arguments.noguess or (arguments.level, arguments.firstclick) != ("expert", "safe"):
        arguments.refuse("-daily fixes the field, so it goes only with -game, -output and -force")
    game = doors.fields.deal_day(arguments.game, arguments.daily)
    assert game.board
    if doors.daily.give_away(arguments.game, game):
        say(f"Your try at the {arguments.game} field of {arguments.daily} is now practice.")
    return game.board, min(game.given_cells, default=None)


def _deal_sweep(
    level: Level, chance: Chance, arguments: argparse.Namespace
) -> tuple[Board, int | None]:
    """Return a board of minesweeper and, if it needs no guess, the cell to start at."""
    rows, columns = level.grid
    row, column = arguments.cell or level.grid.place_of(level.grid.centre)
    cell = level.grid.cell_at(row, column)
    if cell is None:
        arguments.refuse(f"-cell goes from 0,0 to {rows - 1},{columns - 1}, not {row},{column}")
    assert cell is not None
    if arguments.grade:
        return finish(deal_graded_sweep(level, cell, arguments.grade, chance)), cell
    if arguments.noguess:
        return finish(deal_sweep(level, cell, chance)), cell
    game = Sweep(level, Rules(arguments.firstclick), chance)
    game.open(cell)
    assert game.board
    return game.board, None


def _deal_crossing(
    level: Level, chance: Chance, arguments: argparse.Namespace
) -> tuple[Board, None]:
    """Return a field of xmines, which needs no cell to start at."""
    grid, count = level
    if arguments.cell or arguments.firstclick != "safe":
        arguments.refuse("-cell and -firstclick are not for xmines, which starts at the top left")
    if fault := crossing.fault_of(Board(grid, frozenset())):
        arguments.refuse(fault)
    if count > (most := crossing.most_mines(grid)):
        arguments.refuse(f"xmines has room for {most} mines on that field, not {count}")
    if arguments.grade:
        mines = finish(deal_graded_crossing(grid, count, arguments.grade, chance))
    elif arguments.noguess:
        mines = finish(deal_crossing(grid, count, chance))
    else:
        mines = crossing.deal(grid, count, chance)
    return Board(grid, mines), None


def _parse_day(text: str) -> date:
    try:
        return date.fromisoformat(text.strip())
    except ValueError:
        raise argparse.ArgumentTypeError(
            f'must be a date, such as 2026-01-31, not "{excerpt(text)}"'
        ) from None


def _parse_place(text: str) -> tuple[int, int]:
    try:
        row, column = map(number_from(0, LARGEST_SIDE**2), text.split(","))
    except (ValueError, argparse.ArgumentTypeError):
        raise argparse.ArgumentTypeError(
            f'must be a row and a column, such as 3,4, not "{excerpt(text)}"'
        ) from None
    return row, column
