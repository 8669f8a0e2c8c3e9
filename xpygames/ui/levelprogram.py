"""The commands that xmines and xsweeper share: levels, hints, odds, and boards in files."""

from __future__ import annotations

from abc import abstractmethod
from functools import cached_property
from typing import TYPE_CHECKING, ClassVar

from xpygames.rules.grades import GRADE_WORDS, NO_GRADE
from xpygames.rules.sweep import LEVELS, Level
from xpygames.ui.commands import menu_action
from xpygames.ui.sessionprogram import SessionProgram
from xpygames.xt.actions import ActionError, action
from xpygames.xt.core import Core
from xpygames.xt.events import Event

if TYPE_CHECKING:
    from xpygames.play.crossing import CrossingSession
    from xpygames.play.sweeping import SweepSession
    from xpygames.ui.popups import LevelPopups


class LevelProgram(SessionProgram):
    """A mine game whose player picks the size of the field, and may ask for help."""

    level_names: ClassVar[tuple[str, ...]] = tuple(LEVELS)
    session: CrossingSession | SweepSession

    @cached_property
    @abstractmethod
    def popups(self) -> LevelPopups: ...

    @abstractmethod
    def new_game(self, level: Level | None = None) -> None:
        """Start a game and show it, at this level or else at the present one."""

    @abstractmethod
    def give_hint(self) -> None: ...

    def is_at_level(self, name: str = "") -> bool | None:
        return self.session.level == LEVELS[name] if name else None

    def has_board(self) -> bool:
        return self.session.game.board is not None and not self.session.is_dealing

    @menu_action("Restart", ticked=is_at_level)
    def restart(self, widget: Core, event: Event, level: str = "") -> None:
        if level and level.lower() not in self.level_names:
            raise ActionError(f"the level is one of {', '.join(self.level_names)}")
        self.new_game(LEVELS.get(level.lower()))

    def _is_custom(self) -> bool:
        return not any(map(self.is_at_level, self.level_names))

    @menu_action("Custom", ticked=_is_custom)
    def custom(self, widget: Core, event: Event) -> None:
        self.popups.size.ask(self.session.level)

    def _deals_no_guess(self) -> bool:
        return self.session.next_rules.no_guess

    @menu_action("NoGuess", ticked=_deals_no_guess)
    def switch_no_guess(self, widget: Core, event: Event) -> None:
        self.attempt_and_tell(self.session.switch_no_guess)

    def _deals_grade(self, name: str = NO_GRADE) -> bool:
        return self.session.next_rules.grade == GRADE_WORDS[name]

    @menu_action("Grade", ticked=_deals_grade)
    def choose_grade(self, widget: Core, event: Event, name: str = NO_GRADE) -> None:
        if name.lower() not in GRADE_WORDS:
            raise ActionError(f"the grade is one of {', '.join(GRADE_WORDS)}")
        self.attempt_and_tell(lambda: self.session.choose_grade(GRADE_WORDS[name.lower()]))

    @menu_action("Again", enabled=has_board)
    def again(self, widget: Core, event: Event) -> None:
        self.attempt_and_tell(self.session.play_again)

    @menu_action("Hint", enabled=SessionProgram.is_playable)
    def hint(self, widget: Core, event: Event) -> None:
        self.give_hint()

    def _shows_odds(self) -> bool:
        return self.session.coach.shows_odds

    @menu_action("Odds", enabled=SessionProgram.shows_position, ticked=_shows_odds)
    def odds(self, widget: Core, event: Event) -> None:
        self.show(self.session.switch_odds())

    @action("OpenBoard")
    def open_board(self, widget: Core, event: Event) -> None:
        self.popups.files.open_board()

    @menu_action("SaveBoard", enabled=has_board)
    def save_board(self, widget: Core, event: Event) -> None:
        self.popups.files.save_board()

    @menu_action("SavePosition", enabled=SessionProgram.shows_position)
    def save_position(self, widget: Core, event: Event) -> None:
        self.popups.files.save_position()

    @action("Watch")
    def watch(self, widget: Core, event: Event, game: str = "") -> None:
        if game.lower() in ("best", "last"):
            self.attempt_and_tell(lambda: self.session.watch(game.lower()))
        elif game:
            raise ActionError("the parameter is best or last, or none")
        else:
            self.popups.files.open_replay()
