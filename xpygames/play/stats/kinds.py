"""What each game tells the history: its categories, its figures and its lists of bests."""

from abc import ABC, abstractmethod
from typing import Any

from xpygames.play.fairness import Help
from xpygames.play.series import series_figures
from xpygames.play.stats.statistics import Statistics
from xpygames.rules.crossing import CrossingRules, is_walkover
from xpygames.rules.cubes import PuzzleReplay
from xpygames.rules.replay import Replay
from xpygames.rules.supermine import RoundSetup
from xpygames.rules.sweep import Level, Rules
from xpygames.solvers.search import finish
from xpygames.store.history import Category, Entry
from xpygames.store.unfinished import Ending

_MOST_CELLS_FOR_ZINI = 10_000
"""A larger field takes seconds, so its ZiNi waits until it is asked for."""


class GameKind(ABC):
    """One game, as the history sees it."""

    name: str
    rankings: tuple[str, ...] = ()
    """Its lists of bests, from store.records.RANKINGS. The first holds "the best game"."""
    record_rankings: tuple[str, ...] = ()
    """A game that heads one of these is a record."""

    @abstractmethod
    def entry_of(self, replay: Any, game_id: str, ending: Ending) -> Entry:
        """Work out the figures of an ended game."""


class MineKind(GameKind):
    """A game whose replay is a Replay."""

    def category_of(self, level: Level, rules: Any) -> Category:
        (rows, columns), mines = level
        return Category(self.name, columns, rows, mines)

    def entry_of(self, replay: Replay[Any], game_id: str, ending: Ending) -> Entry:
        return Entry(
            game_id,
            self.category_of(replay.level, replay.rules),
            ending.ended,
            ending.result,
            replay.milliseconds,
            help=(replay.help or Help.UNKNOWN.value) * replay.is_helped,
            recovered=replay.is_recovered,
            player=ending.player,
            figures=series_figures(replay.rules),
        )


def _switches(rules: Rules | CrossingRules, **others: bool) -> tuple[str, ...]:
    """List, sorted, the words that set the category of these rules apart."""
    words = [rules.grade, rules.series.partition(" ")[0], "noguess" * rules.no_guess]
    return tuple(sorted([*filter(None, words), *filter(others.get, others)]))


class Crossings(MineKind):
    """xmines."""

    name = "xmines"
    rankings = record_rankings = ("overPar", "time")

    def category_of(self, level: Level, rules: CrossingRules) -> Category:
        switches = _switches(rules, rated=rules.is_rated)
        return super().category_of(level, rules)._replace(switches=switches)

    def entry_of(self, replay: Replay[CrossingRules], game_id: str, ending: Ending) -> Entry:
        from xpygames.play.stats.rating import rate  # it loads the solvers

        game, entry = replay.end(), super().entry_of(replay, game_id, ending)
        par, stars, is_dash = finish(rate(replay))
        figures: dict[str, float] = {**entry.figures, "hints": game.hints}
        if stars is not None:
            figures |= {"stars": stars, "dash": int(is_dash)}
            figures["walkover"] = int(is_walkover(replay.board))
            figures |= {"shortest": len(game.route)} if par else {}
        return entry._replace(par=par, moves=game.moves, figures=figures)


class Sweeps(MineKind):
    """xsweeper and ttysweeper."""

    name = "xsweeper"
    rankings, record_rankings = ("time", "flagless", "speed", "ioe"), ("time",)

    def category_of(self, level: Level, rules: Rules) -> Category:
        on = _switches(rules, flagswin=rules.flags_win, safechord=rules.safe_chord)
        return (
            super().category_of(level, rules)._replace(first_click=rules.first_click, switches=on)
        )

    def entry_of(self, replay: Replay[Rules], game_id: str, ending: Ending) -> Entry:
        found, entry = Statistics(replay), super().entry_of(replay, game_id, ending)
        figures = sweep_figures(found, replay.board.grid.size <= _MOST_CELLS_FOR_ZINI)
        figures.update(entry.figures)
        return entry._replace(
            par=found.three_bv, moves=found.clicks, flagless=found.is_flagless, figures=figures
        )


def sweep_figures(found: Statistics, with_zini: bool = True) -> dict[str, float]:
    return {
        "solved_three_bv": found.solved,
        "left_clicks": found.left,
        "right_clicks": found.right,
        "double_clicks": found.double,
        "effective_clicks": found.effective,
        "flags": found.flags,
        "openings": found.openings,
        "islands": found.islands,
        "path": round(found.path, 3),
        **({"zini": finish(found.find_zini())} if with_zini else {}),
    }


class Rounds(MineKind):
    """xsupermine, which ranks nothing. Its moves are the attempts."""

    name = "xsupermine"

    def entry_of(self, replay: Replay[RoundSetup], game_id: str, ending: Ending) -> Entry:
        return super().entry_of(replay, game_id, ending)._replace(moves=replay.end().attempts)


class Puzzles(GameKind):
    """xcubes."""

    name = "xcubes"
    rankings, record_rankings = ("single", "moves"), ("moves",)

    def entry_of(self, replay: PuzzleReplay, game_id: str, ending: Ending) -> Entry:
        timing = replay.timing
        marks = {"paused": timing.was_paused, "averaged": timing.is_averaged} if timing else {}
        return Entry(
            game_id,
            Category.of_box(replay.puzzle.box),
            ending.ended,
            ending.result,
            replay.milliseconds,
            moves=len(replay.puzzle.moves),
            help=replay.help,
            recovered=replay.is_recovered,
            player=ending.player,
            figures={name: 1 for name, is_on in marks.items() if is_on},
        )


MINE_KINDS: dict[str, MineKind] = {kind.name: kind for kind in (Crossings(), Sweeps(), Rounds())}
KINDS: dict[str, GameKind] = {**MINE_KINDS, Puzzles.name: Puzzles()}
