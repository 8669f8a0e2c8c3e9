"""The options and resources of xmines."""

from __future__ import annotations

from xpygames.ui.fieldprogram import (
    CELL_SIZE_OPTION,
    LARGEST_X_SIDE,
    SEED_OPTION,
    FieldProgram,
    status_text,
)
from xpygames.xt.converters import BOOLEAN, INT, OPTIONAL_INT
from xpygames.xt.options import Option
from xpygames.xt.resources import Resource

_SIDES = (3, LARGEST_X_SIDE)


class XMinesResources(FieldProgram):
    command = "xmines"
    class_name = "XMines"
    summary = "Walk the man from the top left corner to the bottom right one, and step on no mine."
    options = (
        CELL_SIZE_OPTION,
        Option("-rows", ".rows", "N", "height of the field"),
        Option("-columns", ".columns", "N", "width of the field"),
        Option("-mines", ".mines", "N", "number of mines"),
        SEED_OPTION,
        Option("-noguess", ".noGuess", "", "deal fields that reasoning alone can cross"),
    )

    rows = Resource("rows", "ArraySize", INT, 16, limits=_SIDES)
    columns = Resource("columns", "ArraySize", INT, 16, limits=_SIDES)
    mines = Resource("mines", "Mines", OPTIONAL_INT, None, limits=(0, None))
    no_guess = Resource("noGuess", "NoGuess", BOOLEAN, False)

    no_mines_status = status_text("noMines")
    one_mine_status = status_text("oneMine")
    mines_status = status_text("mines")
    impossible_status = status_text("impossible")
    dealing_status = status_text("dealing")
    unfair_status = status_text("unfair")
    won_status = status_text("won")
    lost_status = status_text("lost")
    too_far_status = status_text("tooFar")
    marked_status = status_text("marked")
    visited_status = status_text("visited")
    edge_status = status_text("edge")
    no_hint_status = status_text("noHint")
    bad_count_status = status_text("badCount")
