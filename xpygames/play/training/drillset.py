"""A set of drills being played: the answers, their times, and the words for the player."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from datetime import datetime
from statistics import median
from typing import NamedTuple

from xpygames.play.background import FILING
from xpygames.play.clock import Clock
from xpygames.play.coach.answers import explain
from xpygames.play.coach.scene import Advice, Scene
from xpygames.play.tasks import Tasks
from xpygames.play.training.drillmoments import needs_of
from xpygames.play.training.drillplan import SET_SIZE, Task, make, plan
from xpygames.play.training.drills import GRID, Drill
from xpygames.play.training.study import Moment
from xpygames.rules.chance import Chance
from xpygames.sentences import sentence
from xpygames.solvers.explaining.kinds import PROOF_KINDS, kind_in_words
from xpygames.solvers.search import Search
from xpygames.store import warning_only
from xpygames.store.training import Answer, add_answers, answers

_TASK = "drills"
_DRILLS_UNTIL_REPEAT = 3
_RIGHT_FOR_STARS = (10, 16, 19)
_EARLIER_SHOWN = 3
_TIPS = ("one", "oneOne", "oneTwo", "oneTwoOne", "oneTwoTwoOne", "pair", "many", "total")


class Miss(NamedTuple):
    """An answer that was not proven, and what would have been."""

    cell: int | None
    """None if the player asked for the proof."""
    proof: Advice


class Score(NamedTuple):
    """How a whole set went."""

    right: int
    milliseconds: float
    """The median of the right answers, or 0 if there are none."""

    @classmethod
    def of(cls, given: Sequence[Answer]) -> Score:
        times = [each.milliseconds for each in given if each.is_right]
        return cls(len(times), median(times or [0]))

    def beats(self, other: Score) -> bool:
        return (self.right, other.milliseconds) > (other.right, self.milliseconds)


class DrillSet:
    """The drills are made ahead, in `tasks`. `drill` is None while the player waits for one."""

    grid = GRID

    def __init__(
        self, game_name: str, kind: str, chance: Chance, tasks: Tasks, now: Callable[[], float]
    ) -> None:
        """`kind` is one of PROOF_KINDS, or "" for what the player needs."""
        self._game_name, self.kind, self._chance, self._tasks = game_name, kind, chance, tasks
        self._name = f"{datetime.now().isoformat()} {kind or 'mixed'}"
        self.clock = Clock(now)
        """It runs only while a drill waits for its answer."""
        self._shown_at = 0
        self._is_hidden = False
        self._plan: list[Task] = []
        self._made: list[tuple[Drill, str]] = []
        self._earlier: list[Score] = []
        self.answers: list[Answer] = []
        self.drill: Drill | None = None
        self._origin = ""
        self.marks: set[int] = set()
        """The player's own flags, which are only notes."""
        self.miss: Miss | None = None
        tasks.start(_TASK, self._prepare())

    def close(self) -> None:
        self._tasks.cancel(_TASK)

    # Making the drills

    def _prepare(self) -> Search[None]:
        earlier: list[Answer] = []
        own: list[Moment] = []
        weakest: list[str] = []
        while FILING.is_busy:  # with the game just lost, or the answers of the set before
            yield
        with warning_only():
            earlier = answers(self._game_name)
            own, weakest = yield from needs_of(self._game_name, self.kind)
        sets = defaultdict(list)
        for answer in earlier:
            if answer.drill_set.split()[1:] == self._name.split()[1:]:
                sets[answer.drill_set].append(answer)
        self._earlier = [Score.of(each) for each in sets.values() if len(each) == SET_SIZE]
        self._plan = plan(self.kind, earlier, own, weakest, datetime.now(), self._chance)
        yield from self._make_all()

    def _make_all(self) -> Search[None]:
        while self._plan:
            self._made.append((yield from make(self._plan[0], self._chance)))
            del self._plan[0]
            if not self.drill:
                self.go_on()
            yield

    def _bring_back(self, drill: Drill) -> None:
        def search() -> Search[None]:
            again = yield from make(Task(drill.kind, "again", drill.key), self._chance)
            self._made.insert(_DRILLS_UNTIL_REPEAT, again)
            yield from self._make_all()

        self._tasks.start(_TASK, search())

    # Playing

    @property
    def is_over(self) -> bool:
        return len(self.answers) == SET_SIZE and not self.miss

    @property
    def mines_left(self) -> int:
        """Those without a given flag. A proof by the total counts the same."""
        return len(self.drill.mines - self.drill.flags) if self.drill else 0

    def go_on(self) -> None:
        self.drill, self.miss, self.marks = None, None, set()
        if self._made and not self.is_over:
            self.drill, self._origin = self._made.pop(0)
            self._shown_at = self.clock.milliseconds
        self.hold_clock(self._is_hidden)

    def hold_clock(self, is_hidden: bool) -> None:
        self._is_hidden = is_hidden
        (self.clock.run_on if self.drill and not (self.miss or is_hidden) else self.clock.stop)()

    def _is_choice(self, cell: int | None) -> bool:
        drill = self.drill
        return bool(drill and cell is not None and cell not in drill.opened | drill.flags)

    def mark(self, cell: int | None) -> None:
        if cell is not None and self._is_choice(cell) and not self.miss:
            self.marks ^= {cell}

    def answer(self, cell: int | None) -> None:
        """Open a cell. One that is open or flagged is no answer."""
        if self._is_choice(cell) and cell not in self.marks:
            self._judge(cell)

    def give_up(self) -> None:
        self._judge(None)

    def _judge(self, cell: int | None) -> None:
        if not (drill := self.drill) or self.miss:
            return
        self.clock.stop()
        spent, when = (
            self.clock.milliseconds - self._shown_at,
            str(datetime.now().replace(microsecond=0)),
        )
        is_right = cell in drill.safe
        answer = Answer(when, self._game_name, drill.kind, drill.key, is_right, spent, self._name)
        self.answers.append(answer)
        FILING.start(lambda: add_answers([answer]))
        if is_right:
            self.go_on()
        else:
            scene = Scene(GRID, len(drill.mines), drill.position.cells, flags=drill.flags)
            self.miss = Miss(cell, explain(drill.reason, scene, drill.flags))
            if self._origin != "again":  # or a few hard ones would fill the set
                self._bring_back(drill)

    # Words

    @property
    def stars(self) -> int:
        return sum(Score.of(self.answers).right >= least for least in _RIGHT_FOR_STARS)

    def title(self) -> str:
        if self.is_over:
            right = Score.of(self.answers).right
            return sentence(
                "setResult", right=right, count=SET_SIZE, percent=100 * right // SET_SIZE
            )
        place = {"number": len(self.answers) + (not self.miss), "count": SET_SIZE}
        if not self.drill:
            return sentence("findingDrill")
        if self._origin == "again" and not self.miss:
            return sentence("repeatedDrill", **place)
        if self._origin == "own" and not self.miss:
            return sentence("ownDrill", **place)
        if self._origin == "lesson" or self.miss:
            return sentence("drillOfKind", **place, kind=kind_in_words(self.drill.kind))
        return sentence("mixedDrill", **place)

    def button(self) -> str:
        if self.is_over:
            return sentence("newSetButton")
        return sentence("nextDrillButton") if self.miss else sentence("showProofButton")

    def note(self) -> list[str]:
        """Give a few sentences: the result, the proof, or else what to do."""
        if self.is_over:
            return self._result()
        if not (drill := self.drill):
            return []
        if miss := self.miss:
            fault = (
                sentence("drillWasMine") if miss.cell in drill.mines else sentence("drillWasLuck")
            )
            return [fault] * (miss.cell is not None) + [miss.proof.text, sentence("drillGoOn")]
        words = [sentence("drillTask", mines=self.mines_left)]
        if self._origin == "lesson":
            words.append(sentence(f"{_TIPS[PROOF_KINDS.index(drill.kind)]}DrillTip"))
        if self.answers and (last := self.answers[-1]).is_right:
            seconds = _seconds(last.milliseconds)
            words.insert(0, sentence("drillWasRight", seconds=seconds))
        return words

    def _result(self) -> list[str]:
        score, earlier = Score.of(self.answers), self._earlier
        words = [sentence("setMedian", seconds=_seconds(score.milliseconds))] * bool(score.right)
        if earlier and all(map(score.beats, earlier)):
            words[0] += " " + sentence("bestSet")
        last = (
            sentence("earlierSet", right=each.right, seconds=_seconds(each.milliseconds))
            if each.right
            else sentence("noneRight")
            for each in earlier[::-1][:_EARLIER_SHOWN]
        )
        words.append(
            sentence("earlierSets", sets=", ".join(last)) if earlier else sentence("firstSet")
        )
        missed = Counter(answer.kind for answer in self.answers if not answer.is_right)
        if not missed:
            return [*words, sentence("flawlessSet")]
        return [*words, sentence("mostMissed", kind=kind_in_words(missed.most_common(1)[0][0]))]


def _seconds(milliseconds: float) -> str:
    return f"{milliseconds / 1000:.1f}"
