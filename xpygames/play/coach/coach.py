"""The hint, the verdict and the odds that are on show, and the searches for them."""

from collections.abc import Callable
from itertools import islice
from time import monotonic

from xpygames.play import doors
from xpygames.play.coach.scene import Advice, Scene
from xpygames.play.tasks import Tasks
from xpygames.sentences import sentence
from xpygames.solvers.search import Search

_CELLS_PER_PAINT = 300
_SECONDS_TO_READ = 4


class Coach:
    """Hints, odds and verdicts. The session runs `tasks`, and passes on take_changes()."""

    def __init__(self, scene: Callable[[], Scene], now: Callable[[], float] = monotonic) -> None:
        self._scene, self._now = scene, now
        self.offer: Callable[[], str] = lambda: ""
        """Words what the player can do after a loss, in the front end's own keys."""
        self._turns: list[tuple[float, Advice]] = []
        """What the status says next, and when. It has no room for verdict and offer at once."""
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
        self._turns = []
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
        self._ask(doors.answers.hint(self._scene()._replace(near=near), about))

    def judge(self, before: Search[Scene], is_own_game: bool) -> None:
        """Give the verdict on a loss. The scene's `near` is the fatal cell."""

        def answer() -> Search[None]:
            scene = yield from before  # the explosion is painted before the solvers are loaded
            self.say(verdict := (yield from doors.answers.verdict(scene)))
            if is_own_game and (text := self.offer()):
                soon, offer = (
                    self._now() + _SECONDS_TO_READ,
                    verdict._replace(text=text, brief=text),
                )
                self._turns = [(soon, offer), (soon + _SECONDS_TO_READ, verdict)]

        self.say(None)
        self.tasks.start("advice", answer())

    @property
    def seconds_to_turn(self) -> float | None:
        return max(0, self._turns[0][0] - self._now()) if self._turns else None

    def work(self) -> None:
        """Do a slice of the searches, and go on to the next words if their time has come."""
        self.tasks.work()
        if self.seconds_to_turn == 0:
            self.advice = self._turns.pop(0)[1]

    def _ask(self, question: Search[Advice]) -> None:
        def answer() -> Search[None]:
            self.say((yield from question))

        self.say(None)
        self.tasks.start("advice", answer())

    def _drop_odds(self) -> None:
        self.tasks.cancel("odds")
        self.is_reviewing = False
        self.show_odds({})

    def show_odds(self, percents: dict[int, int]) -> None:
        self._changes.update(cell for cell, _ in self.percents.items() ^ percents.items())
        self.percents = percents

    def _find_odds(self, scene: Search[Scene]) -> Search[None]:
        found = yield from doors.answers.percents((yield from scene))
        self.show_odds(found or {})
        if found is None and "advice" not in self.tasks:
            self.say(Advice.saying(sentence("oddsTooHard")))
