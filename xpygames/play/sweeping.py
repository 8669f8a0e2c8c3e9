"""Classic minesweeper, as xsweeper and ttysweeper play it."""

from __future__ import annotations

import time
from collections.abc import Callable
from typing import TYPE_CHECKING

from xpygames.play import doors
from xpygames.play.coach.scene import Advice, Scene
from xpygames.play.fairness import Help
from xpygames.play.inputqueue import Cells
from xpygames.play.playthrough import Playthrough
from xpygames.play.session import Session
from xpygames.play.status import after_play, during_play, with_loss_figures
from xpygames.rules.board import Board
from xpygames.rules.chance import Chance
from xpygames.rules.choice import Choice
from xpygames.rules.grid import Grid
from xpygames.rules.outcome import Outcome
from xpygames.rules.sweep import Level, Rules, Sweep
from xpygames.sentences import sentence
from xpygames.solvers.search import Search
from xpygames.store import StoreError

if TYPE_CHECKING:
    from xpygames.play.replay.livefigures import LiveFigures
    from xpygames.play.stats.statistics import Statistics


class SweepSession(Session[Sweep]):
    """The games of one run of xsweeper or ttysweeper."""

    game_name = "xsweeper"

    def __init__(
        self,
        level: Level,
        rules: Rules,
        seed: int | None,
        check_size: Callable[[Grid], str],
        now: Callable[[], float] = time.monotonic,
    ) -> None:
        super().__init__(seed, check_size, now)
        self.rules = rules._replace(no_guess=True) if rules.grade else rules
        self.on_choice: Callable[[Choice], None] = lambda choice: None
        """Called when the player chooses a level or a rule."""
        self.shows_figures = False
        """Whether the status gives the figures during play."""
        self.left_chords = True
        self._knows_secret = False
        self._statistics: tuple[object, Statistics] | None = None
        self._live: LiveFigures | None = None
        self.new_game(level)

    @staticmethod
    def scene(game: Sweep) -> Scene:
        return Scene(*game.level, bytes(game.shown), flags=frozenset(game.flags))

    def game_on(self, board: Board, start: int | None) -> Sweep:
        rules = self.rules._replace(
            first_click="any", no_guess=False, grade="", series="", given_start=start
        )
        return rules.start(board)

    @property
    def start(self) -> int | None:
        """A no-guess board is fair only from the cell that it was dealt for."""
        played, rules = self.current, self.game.rules
        if rules.series or not rules.no_guess:
            return rules.given_start
        moves = (played.watched or played).moves
        opened = (move.cell for move in moves if move.kind == "open")
        return next(opened, None) if played.dealt_start is None else played.dealt_start

    @property
    def next_rules(self) -> Rules:
        """A no-guess deal chooses its own start, so all such games are one rule set."""
        return self.rules._replace(first_click="opening") if self.rules.no_guess else self.rules

    # Dealing

    def new_game(self, level: Level | None = None) -> None:
        game = Sweep(level or self.game.level, self.next_rules, self._chance)
        self._begin(game, self._help_of_deals)

    def choose_level(self, level: Level | None) -> None:
        """A new game that the player asks for. With None the level stays, and is no choice."""
        self.new_game(level)
        if level:
            self.on_choice(Choice(level=level))

    def switch_no_guess(self) -> None:
        self.rules = self.rules._replace(no_guess=not self.rules.no_guess, grade="")
        self.new_game()
        self.on_choice(Choice(no_guess=self.rules.no_guess, grade=""))

    def choose_grade(self, grade: str) -> None:
        """Start a game of this grade, which needs no guess. With "" any grade will do."""
        self.rules = self.rules._replace(no_guess=self.rules.no_guess or bool(grade), grade=grade)
        self.new_game()
        self.on_choice(Choice(no_guess=self.rules.no_guess, grade=grade))

    def _take_up(self, played: Playthrough[Sweep]) -> None:
        if self._knows_secret:
            played.fairness.forfeit(Help.SECRET)
        super()._take_up(played)

    def _deal_fairly(self, first_cell: int, chance: Chance) -> Search[Sweep]:
        game = self.game
        try:
            game.lay((yield from self._find_fair_board(first_cell, chance)))
            self.current.dealt_start = first_cell
        except doors.noguess.NoFairDealError:
            first_click = "safe" if self.rules.first_click == "any" else self.rules.first_click
            game.rules = game.rules._replace(first_click=first_click, no_guess=False)
            self.current.is_unfair = True
        return game

    def _find_fair_board(self, first_cell: int, chance: Chance) -> Search[Board]:
        """Deal a board of the game's grade, or failing that any which needs no guess."""
        game = self.game
        if grade := game.rules.grade:
            try:
                search = doors.grades.deal_graded_sweep(game.level, first_cell, grade, chance)
                return (yield from search)
            except doors.grades.NoFairDealError:
                game.rules = game.rules._replace(grade="")
                self.current.missed_grade = grade
        return (yield from doors.noguess.deal_sweep(game.level, first_cell, chance))

    # Playing

    def play(self, kind: str, cell: int) -> Cells:
        game = self.game
        if kind == "open" and game.rules.no_guess and game.board is None and not self.is_dealing:
            self._deal_slowly(self._deal_fairly(cell, next(self._fair_chances)))
        if not self.is_dealing:
            return super().play(kind, cell)
        if kind == "mark":
            return self._play_now(kind, cell)  # at once, so that the flag protects its cell

        def play_late() -> Cells:
            is_chord = kind == "open" and self.game.is_open(cell)
            return self._play_now("chord" if is_chord else kind, cell)

        return self._in_turn(play_late)

    def record_mouse(self, kind: str, column: float, row: float) -> None:
        """`kind` is one of the EVENT_KINDS in rules/mouse.py."""
        if not self.is_paused:
            self.current.record(kind, column, row, self.left_chords)

    def hint(self, near: int) -> Cells:
        return self._in_turn(lambda: self._hint_now(near))

    def _hint_now(self, near: int) -> Cells:
        game = self.game
        if game.board is None:
            self.coach.say(Advice.saying(sentence("firstIsSafe")))
        elif not game.is_started and game.given_cells:
            self._point_at_start()
        elif not game.outcome:
            self.fairness.forfeit(Help.HINT, is_untouched=not game.is_started)
            self._hold_replay()
            self.coach.hint(near)
        return ()

    @property
    def knows_secret(self) -> bool:
        """Whether the front end gives the mines away. From then on no game counts."""
        return self._knows_secret

    @knows_secret.setter
    def knows_secret(self, is_known: bool) -> None:
        self._knows_secret = is_known
        if is_known:
            self._expose(Help.SECRET)

    # What the player is told

    @property
    def is_helped(self) -> bool:
        return self.fairness.help is not None

    @property
    def mines_left(self) -> int:
        return self.game.mine_count - self.game.flag_count

    def replay_figures(self) -> list[str]:
        if not self.playback:
            return []
        if not self._live or self._live.playback is not self.playback:
            self._live = doors.livefigures.LiveFigures(self.playback)
        return [*super().replay_figures(), self._live.describe(self.game.shown)]

    @property
    def status(self) -> list[str]:
        """A few short sentences."""
        return self.wordings()[0]

    def wordings(self) -> list[list[str]]:
        """Ways to put the status, the longest first."""
        advice = self.coach.advice or Advice.saying("")
        long, brief = self.fairness.notice(), self.fairness.notice(is_brief=True)
        pairs = ((advice.text, long), (advice.text, brief), (advice.brief, brief))
        wordings = [list(filter(None, self._words(*pair))) for pair in pairs]
        if note := self.closing_note:
            is_lost = self.game.outcome is Outcome.LOST  # then the verdict matters more
            briefer = wordings if is_lost else [[wordings[-1][0], note]]
            return [*([*each, note] for each in wordings), *briefer]
        if self.game.outcome is not Outcome.LOST or not self.current.is_settled:
            return wordings
        return with_loss_figures(wordings, self.statistics())

    def _words(self, advice: str, notice: str) -> list[str]:
        if self.game.outcome:
            return after_play(self.current, self.statistics, advice, notice)
        words, played = during_play(self, advice, notice), self.current
        if self.shows_figures and played.is_unfinished and not (advice or self.is_paused):
            clicks = len(played.moves)
            words[0] = doors.livefigures.figures_in_play(self.game, clicks, self.milliseconds)
        return words

    def statistics(self) -> Statistics:
        """Work out the figures of an ended game or a replay. During play the 3BV would be help."""
        played = self.current
        if not (played.game.outcome or played.is_replay):
            raise StoreError(sentence("noFiguresYet"))
        moment = (played.game, len(played.moves), self.milliseconds)  # each repaint asks
        if not self._statistics or self._statistics[0] != moment:
            self._statistics = moment, doors.statistics.Statistics(played.replay())
        return self._statistics[1]
