"""What the coach has to show. The solvers load only when a first question is asked."""

from collections.abc import Callable, Collection
from itertools import islice
from typing import NamedTuple, Self

from xpygames.play.tasks import Tasks
from xpygames.rules.grid import Grid
from xpygames.sentences import sentence
from xpygames.solvers.search import Search

_CELLS_PER_PAINT = 300


class Scene(NamedTuple):
    """All that the player knows."""

    grid: Grid
    mines: int
    shown: bytes
    """For each cell its number, or anything above 8 if it is covered."""
    near: int = 0
    flags: Collection[int] = ()
    goal: int | None = None
    """In a crossing. It is safe, and only cells next to a number can be reached."""
    given: Collection[int] = ()
    """Covered cells that a hint or the board marked as safe. Only a judgement is told of them."""
    tried: Collection[int] = ()
    """The cells that a move is about to open, for a judgement. By default `near`."""


class Advice(NamedTuple):
    """A hint or a verdict, and the cells that it points at."""

    text: str
    brief: str
    """For a status that has no room for the text."""
    cell: int | None = None
    kind: str = ""
    """What the cell is: "safe", "mine" or "guess"."""
    lit: frozenset[int] = frozenset()
    tried: frozenset[int] = frozenset()
    """The cells that a replay's next move opens without a proof."""

    @classmethod
    def saying(cls, text: str) -> Self:
        return cls(text, text)


class Coach:
    """Hints, odds and verdicts. The session runs `tasks`, and passes on take_changes()."""

    def __init__(self, scene: Callable[[], Scene]) -> None:
        self._scene = scene
        self.tasks = Tasks()
        self.advice: Advice | None = None
        self.shows_odds = False
        self.percents: dict[int, int] = {}
        """For the covered cells next to a number. 0 and 100 are proven."""
        self.is_reviewing = False
        """The percents are those from before the move that lost the game."""
        self._changes: set[int] = set()

    @property
    def is_busy(self) -> bool:
        return bool(self.tasks or self._changes)

    def take_changes(self, most: int | None = _CELLS_PER_PAINT) -> list[int]:
        cells = list(islice(self._changes, most))
        self._changes.difference_update(cells)
        return cells

    def say(self, advice: Advice | None) -> None:
        self.tasks.cancel("advice")
        for each in (self.advice, advice):
            if each:
                self._changes.update(each.lit, each.tried, () if each.cell is None else [each.cell])
        self.advice = advice

    def clear(self) -> None:
        self.say(None)
        self._drop_odds()

    def follow(self, is_over: bool = False) -> None:
        """Cells have been opened."""
        self.say(None)
        if is_over or not self.shows_odds:
            self._drop_odds()
        else:
            self.tasks.start("odds", self._find_odds(self._present_scene()))

    def _present_scene(self) -> Search[Scene]:
        yield  # the move is painted first
        return self._scene()

    def switch_odds(self, is_over: bool = False) -> None:
        self.shows_odds = not self.shows_odds
        if not is_over:
            self.follow()
            self.say(Advice.saying(sentence("oddsOn") if self.shows_odds else sentence("oddsOff")))

    def review(self, before: Search[Scene] | None) -> None:
        """Show or hide the odds before a loss. Either way the next game starts without odds."""
        was_reviewing, self.shows_odds = self.is_reviewing, False
        self._drop_odds()
        if before and not was_reviewing:
            self.is_reviewing = True
            self.tasks.start("odds", self._find_odds(before))

    def hint(self, near: int, about: int | None = None) -> None:
        """Explain the cell `about` if it is proven, and else the easiest one."""
        from xpygames.play.coach.answers import hint

        self._ask(hint(self._scene()._replace(near=near), about))

    def judge(self, before: Search[Scene]) -> None:
        """Give the verdict on a loss. The scene's `near` is the fatal cell."""
        self._ask(self._verdict(before))

    def _verdict(self, before: Search[Scene]) -> Search[Advice]:
        from xpygames.play.coach.answers import verdict  # once the explosion is painted

        return (yield from verdict((yield from before)))

    def _ask(self, question: Search[Advice]) -> None:
        def answer() -> Search[None]:
            self.say((yield from question))

        self.say(None)
        self.tasks.start("advice", answer())

    def _drop_odds(self) -> None:
        self.tasks.cancel("odds")
        self.is_reviewing = False
        self._show_odds({})

    def _show_odds(self, percents: dict[int, int]) -> None:
        self._changes.update(cell for cell, _ in self.percents.items() ^ percents.items())
        self.percents = percents

    def _find_odds(self, scene: Search[Scene]) -> Search[None]:
        from xpygames.play.coach.answers import percents

        found = yield from percents((yield from scene))
        self._show_odds(found or {})
        if found is None and "advice" not in self.tasks:
            self.say(Advice.saying(sentence("oddsTooHard")))
