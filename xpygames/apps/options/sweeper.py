"""The options that xsweeper and ttysweeper share, and the game that they ask for."""

from __future__ import annotations

from xpygames.messages import FatalError
from xpygames.rules.grid import Grid
from xpygames.rules.sweep import LEVELS, Level
from xpygames.xt.options import Option

USER_NAME_OPTION = Option("-username", ".userName", "NAME", "your name, for exported replays")
GRADE_OPTION = Option("-grade", ".grade", "NAME", "no-guess fields that are easy, medium or hard")
DAILY_OPTION = Option("-daily", ".daily", "", "play today's field, the same for everyone")
SWEEPER_OPTIONS = (
    Option("-level", ".level", "NAME", ", ".join(LEVELS)),
    Option("-rows", ".rows", "N", "height of the field"),
    Option("-columns", ".columns", "N", "width of the field"),
    Option("-mines", ".mines", "N", "number of mines"),
    Option("-seed", ".seed", "N", "deal the same fields every time"),
    Option("-firstclick", ".firstClick", "KIND", "safe, opening or any"),
    Option("-noguess", ".noGuess", "", "deal fields that reasoning alone wins"),
    GRADE_OPTION,
    Option("-flagswin", ".flagsWin", "", "flags exactly on the mines win"),
    Option("-noflagswin", ".flagsWin", "", "only opening every safe cell wins", "off"),
    Option("-safechord", ".safeChord", "", "a chord on wrong flags does nothing"),
    Option("-nosafechord", ".safeChord", "", "a chord on wrong flags loses", "off"),
    Option("-figures", ".liveFigures", "", "show 3BV/s and IOE during play"),
    Option("-board", ".boardFile", "FILE", "play this board: a text grid, or MBF"),
    DAILY_OPTION,
    Option("-resume", ".resume", "", "go on with the last unfinished game"),
    Option("-replay", ".replayFile", "FILE", 'watch a replay: a file, "last" or "best"'),
    Option("-historylimit", ".historyLimit", "MB", "most disk space for replays; 0 is any"),
    USER_NAME_OPTION,
)
HISTORY_LIMITS = (0, 1_000_000)


def level_for(base: Level, rows: int | None, columns: int | None, mines: int | None) -> Level:
    """A level with some of its numbers changed. Another size keeps the share of mines."""
    grid = Grid(rows or base.grid.rows, columns or base.grid.columns)
    if mines is None:
        mines = max(1, base.mine_count * grid.size // base.grid.size)
    if not 0 <= mines < grid.size:
        raise FatalError(
            f"mines must be from 0 to {grid.size - 1} on {grid.columns} columns "
            f"and {grid.rows} rows, not {mines}"
        )
    return Level(grid, mines)
