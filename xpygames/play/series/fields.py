"""What each day and each stage deals. Any change here changes fields that players have compared."""

from contextlib import suppress
from datetime import date
from typing import NamedTuple

from xpygames.play.series import daily_name, stage_name
from xpygames.rules.chance import Chance
from xpygames.rules.crossing import Crossing, CrossingRules, deal
from xpygames.rules.grid import Grid
from xpygames.rules.sweep import Level, Rules, Sweep
from xpygames.solvers.grades import NoFairDealError, deal_graded_crossing, deal_graded_sweep
from xpygames.solvers.search import finish

DAILY_LEVEL = Level(Grid(16, 16), 40)
_GRADES_FROM_MONDAY = ("easy", "easy", "medium", "medium", "medium", "hard", "hard")
_SEED_OFFSETS = {"xmines": 10**8, "xsweeper": 2 * 10**8}


class Stage(NamedTuple):
    """One field of the ladder."""

    columns: int
    rows: int
    mines: int
    grade: str
    """Empty for the first stage, which asks for no reasoning at all."""
    seed: int

    @property
    def level(self) -> Level:
        return Level(Grid(self.rows, self.columns), self.mines)


# On each of the first six seeds, the way across needs that stage's lesson and no later one.
STAGES = (
    Stage(5, 5, 2, "", 1),
    Stage(5, 5, 3, "easy", 83),
    Stage(6, 6, 5, "easy", 13),
    Stage(8, 8, 8, "easy", 876),
    Stage(8, 8, 10, "medium", 100),
    Stage(8, 8, 11, "medium", 105),
    Stage(9, 9, 12, "easy", 7),
    Stage(10, 10, 16, "easy", 8),
    Stage(11, 11, 20, "easy", 9),
    Stage(12, 12, 25, "easy", 10),
    Stage(12, 12, 25, "medium", 11),
    Stage(13, 12, 27, "medium", 12),
    Stage(13, 13, 30, "medium", 13),
    Stage(14, 13, 32, "medium", 14),
    Stage(14, 14, 35, "medium", 15),
    Stage(15, 14, 38, "medium", 16),
    Stage(15, 15, 41, "medium", 17),
    Stage(16, 15, 44, "medium", 18),
    Stage(16, 16, 47, "medium", 19),
    Stage(18, 16, 53, "medium", 20),
    Stage(18, 16, 54, "hard", 21),
    Stage(19, 16, 58, "hard", 22),
    Stage(20, 16, 62, "hard", 23),
    Stage(21, 16, 66, "hard", 24),
    Stage(22, 16, 70, "hard", 25),
    Stage(24, 16, 77, "hard", 26),
    Stage(25, 16, 81, "hard", 27),
    Stage(26, 16, 85, "hard", 28),
    Stage(28, 16, 92, "hard", 29),
    Stage(30, 16, 99, "hard", 30),
)


def grade_of(day: date) -> str:
    return _GRADES_FROM_MONDAY[day.weekday()]


def deal_day(game_name: str, day: date) -> Crossing | Sweep:
    """Deal a day's field of xmines or xsweeper, under rules that no setting changes."""
    chance = Chance(_SEED_OFFSETS[game_name] + day.toordinal())
    grade, series, grid = grade_of(day), daily_name(day), DAILY_LEVEL.grid
    while True:  # a day must have a field, so a dealer that gives up goes on with the next draws
        with suppress(NoFairDealError):
            if game_name == "xmines":
                mines = finish(deal_graded_crossing(*DAILY_LEVEL, grade, chance))
                return _crossing(grid, mines, grade, series)
            rules = Rules(
                "opening", no_guess=True, given_start=grid.centre, grade=grade, series=series
            )
            return rules.start(finish(deal_graded_sweep(DAILY_LEVEL, grid.centre, grade, chance)))


def deal_stage(number: int) -> Crossing:
    stage = STAGES[number - 1]
    level, grade, chance = stage.level, stage.grade, Chance(stage.seed)
    mines = finish(deal_graded_crossing(*level, grade, chance)) if grade else deal(*level, chance)
    return _crossing(level.grid, mines, grade, stage_name(number))


def _crossing(grid: Grid, mines: frozenset[int], grade: str, series: str) -> Crossing:
    rules = CrossingRules(no_guess=True, grade=grade, series=series, is_rated=True)
    return Crossing(grid, mines, rules)
