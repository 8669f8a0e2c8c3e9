"""How far up the ladder the player is: a query on the history."""

from xpygames.play import background
from xpygames.play.series import LADDER
from xpygames.play.series.fields import STAGES
from xpygames.store import history

MOST_STARS = 3


def best_stars() -> dict[int, int]:
    """Find the most stars of each stage that was won here. A win with help has one."""
    background.wait()
    best: dict[int, int] = {}
    for win in history.wins_with_switch("xmines", LADDER):
        stage = int(win.figures.get("stage", 0))
        stars = 1 if win.help else min(int(win.figures.get("stars", 1)), MOST_STARS)
        if 1 <= stage <= len(STAGES):
            best[stage] = max(stars, best.get(stage, 1))
    return best


def highest_open(stars: dict[int, int]) -> int:
    """Find the first stage that is not won, or else the last."""
    return next((stage for stage in range(1, len(STAGES)) if stage not in stars), len(STAGES))
