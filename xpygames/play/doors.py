"""The features that a game's first picture does not need. Each is imported when first used.

Write `doors.noguess.deal_sweep(...)` for `deal_sweep` of that module.
"""

from importlib import import_module
from typing import TYPE_CHECKING

_MODULES = {
    "answers": "play.coach.answers",
    "boards": "store.formats.boards",
    "choices": "store.choices",
    "crossing": "solvers.crossing",
    "cubefiles": "store.formats.cubefiles",
    "cubes": "solvers.cubes",
    "daily": "play.series.daily",
    "drillset": "play.training.drillset",
    "fields": "play.series.fields",
    "figures": "play.stats.figures",
    "filing": "play.filing",
    "grades": "solvers.grades",
    "jumps": "play.replay.jumps",
    "ladder": "play.series.ladder",
    "livefigures": "play.replay.livefigures",
    "noguess": "solvers.noguess",
    "puzzleplayback": "play.cubes.playback",
    "serieswords": "play.series.serieswords",
    "rating": "play.stats.rating",
    "skillspage": "play.training.skillspage",
    "statistics": "play.stats.statistics",
    "stored": "play.stored",
    "unfinished": "store.unfinished",
}

if TYPE_CHECKING:
    from xpygames.play import filing as filing
    from xpygames.play import stored as stored
    from xpygames.play.coach import answers as answers
    from xpygames.play.cubes import playback
    from xpygames.play.replay import jumps as jumps
    from xpygames.play.replay import livefigures as livefigures
    from xpygames.play.series import daily as daily
    from xpygames.play.series import fields as fields
    from xpygames.play.series import ladder as ladder
    from xpygames.play.series import serieswords as serieswords
    from xpygames.play.stats import figures as figures
    from xpygames.play.stats import rating as rating
    from xpygames.play.stats import statistics as statistics
    from xpygames.play.training import drillset as drillset
    from xpygames.play.training import skillspage as skillspage
    from xpygames.solvers import crossing as crossing
    from xpygames.solvers import cubes as cubes
    from xpygames.solvers import grades as grades
    from xpygames.solvers import noguess as noguess
    from xpygames.store import choices as choices
    from xpygames.store import unfinished as unfinished
    from xpygames.store.formats import boards as boards
    from xpygames.store.formats import cubefiles as cubefiles

    puzzleplayback = playback
else:

    def __getattr__(name: str) -> object:
        if name not in _MODULES:
            raise AttributeError(name)
        return import_module(f"xpygames.{_MODULES[name]}")
