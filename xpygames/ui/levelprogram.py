"""The commands that xmines and xsweeper share: levels, hints, odds, and boards in files."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING, ClassVar

from xpygames.rules.grades import GRADE_WORDS, NO_GRADE, PROOF_KINDS
from xpygames.rules.sweep import LEVELS, Level
from xpygames.ui.commands import menu_action
from xpygames.ui.field import Face
from xpygames.ui.sessionprogram import SessionProgram
from xpygames.xt.actions import ActionError, action
from xpygames.xt.converters import words
from xpygames.xt.core import Core
from xpygames.xt.events import Event
from xpygames.xt.input.translations import Call
from xpygames.xt.options import Option
from xpygames.xt.resources import Resource

if TYPE_CHECKING:
    from xpygames.play.crossing import CrossingSession
    from xpygames.play.sweeping import SweepSession
    from xpygames.ui.popups import LevelPopups

_DRILL_WORDS = (*PROOF_KINDS, "mixed")
DRILL_OPTION = Option(
    "-drill", ".drill", "[KIND]", "practise small positions, such as 1-2-1", "mixed", _DRILL_WORDS
)


class LevelProgram(SessionProgram):
    """A mine game whose player picks the size of the field, and may ask for help."""

    level_names: ClassVar[tuple[str, ...]] = tuple(LEVELS)
    drill = Resource("drill", "Drill", words("Drill", *_DRILL_WORDS, "none"), "none")

    session: CrossingSession | SweepSession
    _shows_drills = False

    @cached_property
    @abstractmethod
    def popups(self) -> LevelPopups: ...

    @abstractmethod
    def new_game(self, level: Level | None = None) -> None:
        """Start a game and show it, at this level or else at the present one."""

    @abstractmethod
    def give_hint(self) -> None: ...

    # Drills

    def open_drills(self) -> None:
        """Start the drills that the options ask for, in front of the first game."""
        if self.drill != "none" and not self.session.current.is_replay:
            self.start_drills(self.drill)

    def start_drills(self, kind: str) -> None:
        self.session.start_drills("" if kind == "mixed" else kind)
        self.show()

    @menu_action("Drill")
    def drill_action(self, widget: Core, event: Event, kind: str = "mixed") -> None:
        if kind.lower() not in _DRILL_WORDS:
            raise ActionError(f"the kind is one of {', '.join(_DRILL_WORDS)}")
        self.start_drills(kind.lower())

    def takes_action(self, widget: Core, event: Event, call: Call) -> bool:
        return self._shows_drills and self.popups.drills.take_action(widget, event, call)

    def shown_face(self, cell: int) -> Face:
        return self.popups.drills.faces[cell] if self._shows_drills else self.face_of(cell)

    def _paint(self, changed: Iterable[int]) -> None:
        if self.session.drills:
            self._show_player()
            self._shows_drills = True
            self.popups.drills.follow()
            self.session.coach.take_changes(None)
            self.session.settle(waits=False)
            self.show_status()
            self._set_timer()
            return
        if self._shows_drills:
            self._shows_drills, self._painted_game = False, None
            changed = range(self.session.game.grid.size)
            self.popups.drills.follow()
        super()._paint(changed)

    # Commands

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
