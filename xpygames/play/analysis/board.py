"""The edits of one analysis, and the searches that follow each of them."""

from __future__ import annotations

from collections import deque
from contextlib import suppress

from xpygames.play.analysis.clashes import smallest_clash
from xpygames.play.analysis.sketch import IN_DOUBT, Sketch
from xpygames.play.coach.answers import explain, percents_of
from xpygames.play.coach.coach import Coach
from xpygames.play.coach.risks import position_of, risk_in_words
from xpygames.play.coach.scene import Advice, Scene
from xpygames.play.playthrough import Playthrough
from xpygames.play.sweeping import SweepSession
from xpygames.rules.sweep import COVERED, FLAG, Sweep
from xpygames.sentences import sentence
from xpygames.solvers.budget import TooHardError
from xpygames.solvers.explaining.reasons import find_reason, proven_flags
from xpygames.solvers.guessing.comparison import Guess, compare_guesses
from xpygames.solvers.odds import Odds, TotalError, analyse
from xpygames.solvers.search import Search

_MOST_UNDOS = 1000


class AnalysisBoard:
    """The game of `played` is the present sketch. The coach shows the odds and the reasons."""

    def __init__(self, played: Playthrough[Sweep], coach: Coach) -> None:
        self.played, self._coach = played, coach
        self.earlier: deque[Sketch] = deque(maxlen=_MOST_UNDOS)
        self.undone: list[Sketch] = []
        self.odds: Odds | None = None
        """None while they are worked out, and if there are none."""
        self.guesses: list[Guess] | None = []
        """None while they are worked out."""
        self.summary = ""
        self.news = ""
        """What the status adds until the next edit."""
        self._search: Search[None] | None = None

    @property
    def sketch(self) -> Sketch:
        assert isinstance(self.played.game, Sketch)
        return self.played.game

    @property
    def notes(self) -> list[str]:
        """What the player should check before trusting the odds."""
        sketch, doubts = self.sketch, self.sketch.shown.count(IN_DOUBT)
        notes = [sentence("cellsInDoubt", count=doubts)] if doubts else []
        if sketch.is_total_assumed:
            notes.append(sentence("totalAssumed", total=sketch.mine_count))
        return notes

    @property
    def percent_elsewhere(self) -> int | None:
        """The odds of the cells that touch no number, which do not show their own."""
        return min(99, max(1, round(100 * self.odds.elsewhere))) if self.odds else None

    # Editing

    def replace(self, sketch: Sketch) -> None:
        old = self.sketch
        if (sketch.level, sketch.shown, sketch.is_total_assumed) != (
            old.level,
            old.shown,
            old.is_total_assumed,
        ):
            self.earlier.append(old)
            self.undone.clear()
            self._show(sketch)

    def set_cell(self, cell: int, value: int) -> None:
        self.replace(self.sketch.with_cell(cell, value))

    def switch_flag(self, cell: int) -> None:
        self.set_cell(cell, COVERED if self.sketch.shown[cell] == FLAG else FLAG)

    def set_total(self, mines: int) -> None:
        self.replace(self.sketch.with_total(min(max(mines, 0), self.sketch.grid.size)))

    def undo(self) -> None:
        if self.earlier:
            self.undone.append(self.sketch)
            self._show(self.earlier.pop())
        else:
            self._coach.say(Advice.saying(sentence("nothingToUndo")))

    def redo(self) -> None:
        if self.undone:
            self.earlier.append(self.sketch)
            self._show(self.undone.pop())
        else:
            self._coach.say(Advice.saying(sentence("nothingToRedo")))

    def _show(self, sketch: Sketch) -> None:
        if sketch.grid != self.sketch.grid:
            self._coach.clear()
        self.played.game, self.news = sketch, ""
        self.follow()

    # What the solvers say

    def follow(self) -> None:
        """Start to work out the odds of the present sketch, and then its guesses."""
        self.odds, self.guesses, self.summary = None, None, sentence("analysing")
        self._coach.say(None)
        self._search = self._analyse(SweepSession.scene(self.sketch))
        self._coach.tasks.start("odds", self._search)

    def _analyse(self, scene: Scene) -> Search[None]:
        position = position_of(scene)
        try:
            odds = yield from analyse(position)
        except ValueError as problem:
            if isinstance(problem, TotalError) and self.sketch.is_total_assumed:
                self.played.game = self.sketch.with_total(problem.nearest, is_assumed=True)
                yield from self._analyse(SweepSession.scene(self.sketch))
                return
            is_too_hard = isinstance(problem, TooHardError)
            self._coach.show_odds({})
            self.guesses = []
            self.summary = (
                sentence("oddsTooHard") if is_too_hard else sentence("positionImpossible")
            )
            if not is_too_hard:
                clash = yield from smallest_clash(position)
                text = sentence("numbersClash", count=len(clash))
                text = text if clash else sentence("totalClashes", cause=problem)
                self.summary = text
                self._coach.say(Advice(text, text, lit=clash))
            return
        percents = yield from percents_of(odds)
        self._coach.show_odds(
            percents | dict.fromkeys(odds.safe, 0) | dict.fromkeys(odds.mined, 100)
        )
        self.odds, self.summary = odds, _summary(odds)
        try:
            self.guesses = yield from compare_guesses(odds)
        except TooHardError:
            self.guesses = []

    def ask(self, cell: int) -> None:
        """Say why a cell is proven, or else what its risk is."""
        if odds := self.odds:
            tasks = self._coach.tasks
            self._coach.say(None)
            if not self.sketch.is_open(cell):
                tasks.start("advice", self._answer(odds, cell))
                if self._search and "odds" in tasks:
                    tasks.start("odds", self._search)  # the guesses go on after the answer

    def _answer(self, odds: Odds, cell: int) -> Search[None]:
        position, is_mine = odds.field.position, cell in odds.mined
        advice = Advice.saying(sentence("cellRisk", risk=risk_in_words(odds.chance(cell))))
        if is_mine or cell in odds.safe:
            flags = self.sketch.flags - {cell} if is_mine else self.sketch.flags
            scene = SweepSession.scene(self.sketch)._replace(flags=flags)
            with suppress(TooHardError):
                known = yield from proven_flags(position, flags)
                search = find_reason(position, cell, lambda each, _: each == cell, flags, known)
                if reason := (yield from search):
                    advice = explain(reason, scene, known)
        self._coach.say(advice)


def _summary(odds: Odds) -> str:
    if odds.safe:
        return sentence("cellsProvenSafe", count=len(odds.safe))
    if len(odds.mined) == odds.field.position.mines:
        return sentence("onlyMinesLeft")
    if odds.layouts.outside and odds.elsewhere < 1:
        return sentence("nothingProvenElsewhere", risk=risk_in_words(odds.elsewhere))
    return sentence("nothingProven")
