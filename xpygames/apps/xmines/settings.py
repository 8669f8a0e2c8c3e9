"""The options and resources of xmines."""

from __future__ import annotations

from xpygames.apps.options.sweeper import DAILY_OPTION, GRADE_OPTION, USER_NAME_OPTION
from xpygames.rules.crossing import SMALLEST_SIDE
from xpygames.rules.grades import GRADE_WORDS, NO_GRADE
from xpygames.ui.fieldprogram import (
    CELL_SIZE_OPTION,
    LARGEST_X_SIDE,
    RESUME_OPTION,
    SEED_OPTION,
    status_text,
)
from xpygames.ui.levelprogram import DRILL_OPTION
from xpygames.ui.seriesprogram import LadderProgram
from xpygames.xt.converters import BOOLEAN, FILE_NAME, INT, OPTIONAL_INT, words
from xpygames.xt.options import Option
from xpygames.xt.resources import Resource

LEVEL_NAMES = ("beginner", "intermediate", "expert")

_SIDES = (SMALLEST_SIDE, LARGEST_X_SIDE)


class XMinesResources(LadderProgram):
    """What the user can set, apart from the program that obeys it."""

    command = "xmines"
    class_name = "XMines"
    summary = "Walk the man from the top left corner to the bottom right one, and step on no mine."
    level_names = LEVEL_NAMES
    options = (
        CELL_SIZE_OPTION,
        Option("-rows", ".rows", "N", "height of the field"),
        Option("-columns", ".columns", "N", "width of the field"),
        Option("-mines", ".mines", "N", "number of mines"),
        SEED_OPTION,
        Option("-noguess", ".noGuess", "", "deal fields that reasoning alone can cross"),
        GRADE_OPTION,
        Option("-level", ".difficulty", "NAME", ", ".join(LEVEL_NAMES)),
        Option("-board", ".boardFile", "FILE", "cross this field: a text grid, or MBF"),
        DAILY_OPTION,
        Option("-ladder", ".ladder", "", "climb 30 fields, of which the first teach the game"),
        DRILL_OPTION,
        RESUME_OPTION,
        Option("-replay", ".replayFile", "FILE", 'watch a file, "last" or "best"'),
        USER_NAME_OPTION,
    )

    rows = Resource("rows", "ArraySize", INT, 16, limits=_SIDES)
    columns = Resource("columns", "ArraySize", INT, 16, limits=_SIDES)
    mines = Resource("mines", "Mines", OPTIONAL_INT, None, limits=(0, None))
    no_guess = Resource("noGuess", "NoGuess", BOOLEAN, False)
    grade = Resource("grade", "Grade", words("Grade", *GRADE_WORDS), NO_GRADE)
    show_zeros = Resource("showZeros", "ShowZeros", BOOLEAN, True)
    # Not "level": a line *level that was written for xsweeper must leave this game as it is.
    difficulty = Resource("difficulty", "Difficulty", words("Level", *LEVEL_NAMES), "intermediate")
    board_file = Resource("boardFile", "BoardFile", FILE_NAME, "")
    replay_file = Resource("replayFile", "ReplayFile", FILE_NAME, "")

    no_mines_status = status_text("noMines", "d")
    one_mine_status = status_text("oneMine", "d")
    mines_status = status_text("mines", "d")
    impossible_status = status_text("impossible")
    dealing_status = status_text("dealing")
    unfair_status = status_text("unfair")
    won_status = status_text("won")
    score_status = status_text("score", "mpst")
    brief_score_status = status_text("briefScore", "mpst")
    one_star_status = status_text("oneStar")
    first_move_status = status_text("firstMove")
    first_mark_status = status_text("firstMark")
    waiting_status = status_text("waiting")
    no_grade_status = status_text("noGrade")
    record_status = status_text("record")
    not_kept_status = status_text("notKept")
    replay_status = status_text("replay")
    jump_status = status_text("jump")
    no_walk_status = status_text("noWalk")
    lost_status = status_text("lost")
    too_far_status = status_text("tooFar")
    marked_status = status_text("marked")
    visited_status = status_text("visited")
    edge_status = status_text("edge")
    no_hint_status = status_text("noHint")
    bad_count_status = status_text("badCount")
