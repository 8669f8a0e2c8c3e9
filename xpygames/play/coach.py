"""What the coach has to show. The solvers load only when a first question is asked."""

from collections.abc import Callable, Collection
from itertools import islice
from typing import NamedTuple, Self

from xpygames.play.tasks import Tasks
from xpygames.rules.grid import Grid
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


class Advice(NamedTuple):
    text: str
    brief: str
    """For a status that has no room for the text."""
    cell: int | None = None
    kind: str = ""
    """What the cell is: "safe", "mine" or "guess"."""
    lit: frozenset[int] = frozenset()

    @classmethod
    def saying(cls, text: str) -> Self:
        return cls(text, text)


class Coach:
    """A face runs `tasks` while there are any, and paints the cells from take_changes()."""

    def __init__(self, scene: Callable[[], Scene]) -> None:
        self._scene = scene
        self.tasks = Tasks()
        self.advice: Advice | None = None
        self.shows_odds = False
        self.percents: dict[int, int] = {}
        """For the covered cells next to a number. 0 and 100 are proven."""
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
            if each and each.cell is not None:
                self._changes.update(each.lit, [each.cell])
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
            self.tasks.start("odds", self._find_odds())

    def switch_odds(self, is_over: bool) -> None:
        self.shows_odds = not self.shows_odds
        if not is_over:
            self.follow()
            self.say(Advice.saying(f"Odds are {'on, in percent' if self.shows_odds else 'off'}."))

    def hint(self, near: int, about: int | None = None) -> None:
        """Explain the cell `about` if it is proven, and else the easiest one."""
        from xpygames.play.answers import hint

        self._ask(hint(self._scene()._replace(near=near), about))

    def judge(self, before: Scene, fatal: int) -> None:
        self._ask(self._verdict(before, fatal))

    def _verdict(self, before: Scene, fatal: int) -> Search[Advice]:
        from xpygames.play.answers import verdict  # once the explosion is painted

        return (yield from verdict(before._replace(near=fatal, flags=())))

    def _ask(self, question: Search[Advice]) -> None:
        def answer() -> Search[None]:
            self.say((yield from question))

        self.say(None)
        self.tasks.start("advice", answer())

    def _drop_odds(self) -> None:
        self.tasks.cancel("odds")
        self._show_odds({})

    def _show_odds(self, percents: dict[int, int]) -> None:
        self._changes.update(cell for cell, _ in self.percents.items() ^ percents.items())
        self.percents = percents

    def _find_odds(self) -> Search[None]:
        from xpygames.play.answers import percents

        found = yield from percents(self._scene())
        self._show_odds(found or {})
        if found is None and "advice" not in self.tasks:
            self.say(Advice.saying("The odds are too hard to work out."))
