"""`xpygames deal`: print or save a minesweeper board."""

from __future__ import annotations

import argparse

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
from xpygames.rules.board import Board
from xpygames.rules.chance import LARGEST_SEED, Chance
from xpygames.rules.grid import LARGEST_SIDE
from xpygames.rules.sweep import FIRST_CLICKS, Level, Rules, Sweep
from xpygames.solvers.noguess import NoFairDealError, deal_sweep
from xpygames.solvers.search import finish
from xpygames.store.formats.boards import write_board
from xpygames.store.formats.layouts import cells_of


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_level(parser)
    add_number(parser, "seed", "deal the same board every time", 0, LARGEST_SEED)
    add_word(parser, "firstclick", FIRST_CLICKS, "safe")
    add_option(parser, "noguess", "deal a board that reasoning alone wins", action="store_true")
    add_option(
        parser,
        "cell",
        "the first click, counted from 0 (default the centre)",
        metavar="ROW,COLUMN",
        type=_parse_place,
    )
    add_option(parser, "output", "save it: as MBF if the name ends in .mbf", metavar="FILE")
    add_force(parser)


def run(arguments: argparse.Namespace) -> int:
    level = level_of(arguments)
    rows, columns = level.grid
    row, column = arguments.cell or level.grid.place_of(level.grid.centre)
    cell = level.grid.cell_at(row, column)
    if cell is None:
        arguments.refuse(f"-cell goes from 0,0 to {rows - 1},{columns - 1}, not {row},{column}")
        return 2
    chance = Chance(arguments.seed)
    if arguments.noguess:
        board = _deal_fairly(level, cell, chance)
    else:
        game = Sweep(level, Rules(arguments.firstclick), chance)
        game.open(cell)
        assert game.board
        board = game.board
    if arguments.output is None:
        cells = cells_of(board).decode()
        show("\n".join(cells[at : at + columns] for at in range(0, len(cells), columns)))
    else:
        refuse_to_replace(arguments.output, arguments)
        write_board(arguments.output, board, cell if arguments.noguess else None)
    if arguments.noguess and not arguments.cell:
        say(f"Start at row {row}, column {column}, counted from 0.")
    return 0


def _parse_place(text: str) -> tuple[int, int]:
    try:
        row, column = map(number_from(0, LARGEST_SIDE**2), text.split(","))
    except (ValueError, argparse.ArgumentTypeError):
        raise argparse.ArgumentTypeError(
            f'must be a row and a column, such as 3,4, not "{excerpt(text)}"'
        ) from None
    return row, column


def _deal_fairly(level: Level, cell: int, chance: Chance) -> Board:

    try:
        return finish(deal_sweep(level, cell, chance))
    except NoFairDealError as problem:
        raise FatalError(str(problem)) from None
