"""The analyses of a player's games. Each is made once, and kept in the history."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from xpygames.play import background
from xpygames.play.training.analysis import METHOD, Analysis, analyse_game
from xpygames.play.training.skills import Skills, skills_of
from xpygames.solvers.search import Search
from xpygames.store import history, warning_only
from xpygames.store.historyreplays import replay_of
from xpygames.store.training import add_analyses, studied_games

MOST_GAMES = 2000
"""Older games tell little of today's player."""

_BATCH = 25
_MOMENTS = {
    "hesitation": "hesitation",
    "guess": "guess",
    "fatalGuess": "death",
    "fatalBlunder": "death",
}


class Moment(NamedTuple):
    """A move of the player's own that is worth another look."""

    number: int
    """Of the game in the history."""
    place: int
    """The move's index in the replay. The position is the one before it."""
    kind: str
    """The proof that was missed, or slow to come. A blunder has that of its mine."""
    cause: str
    """One of "death", "guess" and "hesitation"."""


def analysis_of(number: int) -> Search[Analysis | None]:
    """Analyse a game of the history. One that cannot be read gets a warning and None."""
    with warning_only():
        return (yield from analyse_game(replay_of(history.entry(number))))
    return None


class Study:
    """The newest games of one program that were played without help."""

    def __init__(self, game: str, most: int = MOST_GAMES) -> None:
        self._games = studied_games(game, METHOD, most)
        self._analyses = {
            each.number: analysis
            for each in self._games
            if (analysis := Analysis.unpack(each.analysis or b""))
        }
        self.waiting = dict.fromkeys(
            each.number
            for each in self._games
            if each.has_replay and each.number not in self._analyses
        )
        """The numbers of the games that are still to be analysed, the newest first."""
        self._unsaved: dict[int, bytes] = {}

    def add(self, number: int, analysis: Analysis | None) -> None:
        del self.waiting[number]
        if analysis:
            self._analyses[number], self._unsaved[number] = analysis, analysis.pack()
        if len(self._unsaved) >= _BATCH or not self.waiting:
            self._save()

    def _save(self) -> None:
        if self._unsaved:
            background.FILING.start(partial(add_analyses, METHOD, self._unsaved))
            self._unsaved = {}

    def catch_up(self) -> Search[None]:
        """Analyse the games that wait. What is done is kept, also if the search is closed."""
        try:
            for number in list(self.waiting):
                self.add(number, (yield from analysis_of(number)))
                yield
        finally:
            self._save()

    def skills(self) -> Skills:
        games = (each for each in reversed(self._games) if each.number in self._analyses)
        return skills_of([(self._analyses[each.number], each.milliseconds) for each in games])

    def weakest_kinds(self) -> list[str]:
        """Name the kinds that stand out as weak, the costliest first. There may be none."""
        return [each.kind for each in self.skills().weak]

    def moments(self) -> Iterator[Moment]:
        """List those of the analysed games that still have a replay, the newest game first."""
        for game in self._games:
            if game.has_replay and (analysis := self._analyses.get(game.number)):
                for place, kind, event, *_ in analysis.encounters:
                    if event in _MOMENTS:
                        yield Moment(game.number, place, kind, _MOMENTS[event])
