"""Crossing a minefield, as xmines plays it."""

from __future__ import annotations

import time
from collections.abc import Callable
from typing import TYPE_CHECKING

from xpygames.play import doors
from xpygames.play.coach.scene import Advice, Scene, crossing_scene
from xpygames.play.fairness import Help
from xpygames.play.inputqueue import Cells, Step
from xpygames.play.session import Session
from xpygames.rules.board import Board
from xpygames.rules.chance import Chance
from xpygames.rules.choice import Choice
from xpygames.rules.crossing import (
    Crossing,
    CrossingRules,
    Refusal,
    deal,
    deal_worth_crossing,
    fault_of,
    is_walkover,
    most_mines,
)
from xpygames.rules.grid import Grid
from xpygames.rules.outcome import Outcome
from xpygames.rules.replay import Move, Replay
from xpygames.rules.sweep import Level
from xpygames.sentences import sentence
from xpygames.solvers.search import Search

if TYPE_CHECKING:
    from xpygames.play.stats.rating import Rating

_ROUTE_STEP_MILLISECONDS = 400
_MOST_FAIR_DEALS = 20
_PLAIN_RULES = CrossingRules(is_rated=True)


class CrossingSession(Session[Crossing]):
    """The rounds of one run of xmines."""

    game_name = "xmines"

    def __init__(
        self,
        level: Level,
        no_guess: bool,
        seed: int | None,
        check_size: Callable[[Grid], str],
        now: Callable[[], float] = time.monotonic,
        grade: str = "",
    ) -> None:
        super().__init__(seed, check_size, now)
        self.no_guess, self.grade = no_guess or bool(grade), grade
        self.on_choice: Callable[[Choice], None] = lambda choice: None
        """Called when the player chooses a level or a rule."""
        self._replay_rating: Rating | None = None
        self.refusal: Refusal | None = None
        """Why the last thing that the player asked for did nothing."""
        self.new_game(level)

    @staticmethod
    def scene(game: Crossing) -> Scene:
        return crossing_scene(game)

    def game_on(self, board: Board, start: int | None) -> Crossing:
        """The man starts in his corner, whatever the board says."""
        if fault := fault_of(board):
            raise ValueError(fault)
        return Crossing(*board, _PLAIN_RULES)

    @property
    def next_rules(self) -> CrossingRules:
        return CrossingRules(self.no_guess, self.grade, is_rated=True)

    @property
    def level(self) -> Level:
        """The level of the round, or of the one that is being dealt."""
        return self._dealt_level if self.is_dealing else self.game.level

    # Dealing

    def new_game(self, level: Level | None = None) -> None:
        """Mines that do not fit are left out."""
        grid, count = level or self.level
        self._dealt_level = level = Level(grid, min(count, most_mines(grid)))
        if self.no_guess:
            self._begin(Crossing(grid, frozenset()), self._help_of_deals)  # all rounds open alike
            self._deal_slowly(self._deal_fairly(level, self.next_rules, next(self._fair_chances)))
        else:
            self._begin(self._deal_plainly(level, self._chance), self._help_of_deals)

    def choose_level(self, level: Level | None) -> None:
        """Start a round that the player asks for. With None the level stays, and is no choice."""
        self.new_game(level)
        if level:
            self.on_choice(Choice(level=self.level))

    def switch_no_guess(self) -> None:
        self._choose_rules(not self.no_guess, "")

    def choose_grade(self, grade: str) -> None:
        """Start a round of this grade, or of none if it is empty."""
        self._choose_rules(self.no_guess or bool(grade), grade)

    def _choose_rules(self, no_guess: bool, grade: str) -> None:
        self.no_guess, self.grade = no_guess, grade
        self.new_game()
        self.on_choice(Choice(no_guess=no_guess, grade=grade))

    @property
    def _is_seeded(self) -> bool:
        """A seed keeps its first deal, as in every release, however poor that is."""
        return self._help_of_deals is Help.SEED

    def _deal_plainly(self, level: Level, chance: Chance) -> Crossing:
        dealer = deal if self._is_seeded else deal_worth_crossing
        return Crossing(level.grid, dealer(*level, chance), _PLAIN_RULES)

    def _deal_fairly(self, level: Level, rules: CrossingRules, chance: Chance) -> Search[Crossing]:
        try:
            for _ in range(_MOST_FAIR_DEALS):
                if rules.grade:
                    search = doors.grades.deal_graded_crossing(*level, rules.grade, chance)
                else:
                    search = doors.noguess.deal_crossing(*level, chance)
                mines = yield from search
                if self._is_seeded or not is_walkover(Board(level.grid, mines)):
                    break
                yield
            return Crossing(level.grid, mines, rules)
        except doors.noguess.NoFairDealError:
            self.current.is_unfair = True
            return self._deal_plainly(level, chance)

    # After a round

    @property
    def rating(self) -> Rating | None:
        """The par and the stars of a won round, once they have been worked out."""
        if self.current.is_replay:
            return self._replay_rating
        entry = self.current.ended.entry if self.current.ended else None
        if not entry or entry.result != "won":
            return None
        stars = entry.figures.get("stars")
        return doors.rating.Rating(entry.par, None if stars is None else int(stars))

    def _rate_replay(self) -> Search[None]:
        self._replay_rating = yield from doors.rating.rate(self.current.replay())

    def watch_route(self) -> Cells:
        """Replay how the reference player crosses the field of a round that is over."""

        def search() -> Search[Step]:
            route = yield from doors.crossing.reference_route(self.game.board)
            return (lambda: self._show_route(route)) if route else self._say_no_route

        def start() -> Cells:
            if self.game.outcome:
                self.settle(waits=False)
                self._hold_input(search())
            else:
                self.coach.say(Advice.saying(sentence("routeComesLater")))
            return ()

        return self._in_turn(start)

    def _say_no_route(self) -> Cells:
        self.coach.say(Advice.saying(sentence("noRoute")))
        return ()

    def _show_route(self, route: tuple[int, ...]) -> Cells:
        steps = enumerate(route, 1)
        moves = tuple(Move(n * _ROUTE_STEP_MILLISECONDS, "step", cell) for n, cell in steps)
        played = (self.game.board, _PLAIN_RULES, moves, moves[-1].milliseconds)
        self._show_replay(Replay(*played, is_helped=True, player=sentence("referencePlayer")))
        return ()

    def _follow_game(self, is_same_position: bool = False) -> None:
        self.refusal = None
        if not self.game.is_possible:
            self.fairness.forfeit(Help.IMPOSSIBLE)
            self.fairness.is_news = False  # the status has its own word for this
        super()._follow_game(is_same_position)
        self._replay_rating = None
        self.coach.tasks.cancel("rating")
        if self.current.is_replay and self.game.outcome is Outcome.WON:
            self.coach.tasks.start("rating", self._rate_replay())

    # Playing

    def _in_turn(self, step: Step) -> Cells:
        self.refusal = None
        return super()._in_turn(step)

    def _play_now(self, kind: str, cell: int) -> Cells:
        if not self.is_watching and (refusal := self.game.refusal(kind, cell)):
            self.refusal = refusal
            return ()
        return super()._play_now(kind, cell)

    def play_toward(self, kind: str, direction: tuple[int, int], origin: int | None) -> Cells:
        """Play at a neighbour of `origin`, or of where the man is by then."""

        def play_there() -> Cells:
            game = self.game
            cell = game.grid.step(game.man if origin is None else origin, direction)
            if cell is None:
                self.refusal = Refusal.OVER if game.outcome else Refusal.EDGE
                return ()
            return self._play_now(kind, cell)

        return self._in_turn(play_there)

    def walk(self) -> Cells:
        return self._in_turn(lambda: self._play_now("walk", self.game.man))

    def hint(self) -> Cells:
        """Mark a safe cell next to the man. A replay takes no mark, and gets a reason instead."""
        return self.explain() if self.is_watching else self._in_turn(self._look_for_hint)

    def _look_for_hint(self) -> Cells:
        game = self.game

        def search() -> Search[Step]:
            cell = game.choose_hint((yield from doors.answers.safe_cells(self.scene(game))))
            return lambda: self._count_hint(cell, None if cell else Refusal.NO_HINT)

        if not game.outcome:
            self._hold_input(search())
        return ()

    def _count_hint(self, marked: int | None, refusal: Refusal | None = None) -> Cells:
        game = self.game
        changed = self._play_now("hint", game.man if marked is None else marked)
        self.fairness.forfeit(Help.HINT, is_untouched=not game.is_started)
        self.refusal = refusal
        return changed

    def explain(self) -> Cells:
        """Point at a proven cell, and say why it is."""
        return self._in_turn(self._explain_now)

    def _explain_now(self) -> Cells:
        game = self.game
        if not game.outcome:
            about = self._hinted_cell()
            self._count_hint(None)
            self._hold_replay()
            self.coach.hint(game.man, about)
        return ()

    def _hinted_cell(self) -> int | None:
        """The cell that a hint has marked since the man last moved."""
        for _, kind, cell in reversed(self.current.moves):
            if kind not in self.game.marking_kinds:
                break
            if kind == "hint" and cell in self.game.marks:
                return cell
        return None
