"""The window of xsupermine, and its actions."""

from __future__ import annotations

import sys
from functools import cached_property
from typing import TYPE_CHECKING

from xpygames.messages import FatalError, excerpt, warn
from xpygames.play.fairness import NOT_SAVED
from xpygames.play.supermine import RoundSession
from xpygames.rules.board import Board
from xpygames.rules.outcome import Outcome
from xpygames.rules.supermine import DEFUSED, LIMITS, SUPER_MINE, Scenario
from xpygames.rules.sweep import FLAG
from xpygames.sentences import fill_letters
from xpygames.store import StoreError
from xpygames.ui.commands import menu_action
from xpygames.ui.field import Face
from xpygames.ui.fieldprogram import (
    CELL_SIZE_OPTION,
    RESUME_OPTION,
    SEED_OPTION,
    status_text,
)
from xpygames.ui.labels import counter_label
from xpygames.ui.palette import Ground
from xpygames.ui.statusline import StatusLine
from xpygames.ui.sweepprogram import SweepProgram
from xpygames.ui.wording import wording
from xpygames.xaw.command import Command
from xpygames.xaw.form import Form
from xpygames.xaw.label import Label
from xpygames.xaw.menubutton import MenuButton
from xpygames.xt.actions import ActionError, action
from xpygames.xt.application import Application
from xpygames.xt.converters import STRING
from xpygames.xt.core import Core
from xpygames.xt.events import Event
from xpygames.xt.options import Option
from xpygames.xt.resources import Resource

if TYPE_CHECKING:
    from xpygames.apps.xsupermine.popups import SuperMinePopups
    from xpygames.store.formats.scenarios import ScenarioFolder


def _text(name: str, letters: str = "") -> Resource[str]:
    return wording(name, "Text", "Wording", letters)


class XSuperMine(SweepProgram):
    """The xsupermine command."""

    command = "xsupermine"
    class_name = "XSuperMine"
    summary = "Open every safe cell before the time runs out. The super mine helps, if found early."
    options = (
        CELL_SIZE_OPTION,
        Option("-scenario", ".scenario", "ID", "start this scenario, or this file, at once"),
        SEED_OPTION,
        RESUME_OPTION,
    )
    click_chords = False
    faces = SweepProgram.faces | {
        DEFUSED: Face(Ground.OPEN, ("defused",)),
        SUPER_MINE: Face(Ground.PLAYER, ("supermine",)),
    }

    first_scenario = Resource("scenario", "Scenario", STRING, "")
    scenario_directory = Resource("scenarioDirectory", "ScenarioDirectory", STRING, "")

    begin_status = status_text("begin")
    no_scenario_status = status_text("noScenario")
    no_round_status = status_text("noRound")
    created_status = status_text("created", "s")
    loaded_status = status_text("loaded", "s")
    playing_status = status_text("playing", "d")
    super_mine_status = status_text("superMine")
    no_flags_status = status_text("noFlags")
    paused_status = status_text("paused")
    won_status = status_text("won")
    lost_status = status_text("lost")
    time_status = status_text("time")
    solution_status = status_text("solution")
    no_mines_file_status = status_text("noMinesFile")
    not_kept_status = status_text("notKept")

    replace_text = _text("replace", "s")
    heading_text = _text("heading")
    player_text = _text("player")
    computer_text = _text("computer")
    no_rounds_text = _text("noRounds")

    session: RoundSession

    def __init__(self, app: Application) -> None:
        super().__init__(app)
        self.session = RoundSession(self.seed)
        self._loaded: Scenario | None = None
        self._written: Board | None = None
        """The board that mines.txt was last written for."""
        self._build()
        self.show()

    @cached_property
    def _folder(self) -> ScenarioFolder:
        from xpygames.store.formats.scenarios import ScenarioFolder  # only -scenario needs it early

        return ScenarioFolder(self.scenario_directory.strip())

    def _build(self) -> None:
        form = Form(self.shell, "form")
        self._application = MenuButton(form, "application")
        self._details = MenuButton(form, "details")
        Command(form, "info", lambda: self.info.show())
        self._round_button = MenuButton(form, "round")
        self._counters = {}
        for name in ("mine", "mark", "time"):
            Label(form, f"{name}label")
            self._counters[name] = counter_label(form, f"{name}count")
            self._counters[name].set_values(label="-")
        self._message = StatusLine(form, "message")
        self.make_field(form, LIMITS[1].grid)
        self.field.overrule("mapped_when_managed", "the field shows while there is a round")

    @cached_property
    def popups(self) -> SuperMinePopups:
        from xpygames.apps.xsupermine.popups import SuperMinePopups

        return SuperMinePopups(
            self, self.session, self._folder, self.replace_text, self._created, self._load
        )

    def make_popups(self) -> None:
        super().make_popups()
        self.popups.add_menu(self._application, "create load start line exit")
        self.popups.add_menu(self._details, "rounds solution records")
        self.popups.add_menu(self._round_button, "undo redo pause resume pick")

    def start(self) -> None:
        if wanted := self.first_scenario.strip():
            try:
                self._loaded = self._folder.load_id_or_path(wanted)
            except StoreError as problem:
                known = excerpt(", ".join(self._folder.ids()))
                raise FatalError(str(problem), f"The scenarios here are: {known}") from None
        self.open_first_game()
        if self._loaded and not self.session.has_round:
            self._start_round()
        super().start()

    # Scenarios

    def _created(self, name: str) -> None:
        self.popups.loader.suggestion = name
        self.show(remark=fill_letters(self.created_status, s=name))

    def _load(self, name: str, scenario: Scenario) -> None:
        self._loaded = scenario
        self.show(remark=fill_letters(self.loaded_status, s=name))

    # A round

    def _start_round(self) -> None:
        session = self.session
        if scenario := self._loaded or (session.game.scenario if session.has_round else None):
            session.new_round(scenario)
        self.show(remark=None if scenario else self.no_scenario_status)

    def plain_face(self, cell: int) -> Face:
        face, game = super().plain_face(cell), self.session.game
        if game.outcome is not Outcome.LOST:
            return face
        if cell == game.super_mine:
            return self.faces[SUPER_MINE]
        if game.fatal_cell is None and game.shown[cell] == FLAG:
            return face._replace(pictures=("mine",))
        return face

    def show_status(self) -> None:
        session, game = self.session, self.session.game
        self.field.set_values(mapped_when_managed=session.has_round)
        if session.has_round:
            self._write_mines()
            seconds = -(-session.milliseconds_left // 1000)
            self._show_counts(mine=game.mine_count, mark=game.flag_count, time=seconds)
        elif self._loaded:
            self._show_counts(mine=self._loaded.mines, mark=0, time=self._loaded.seconds)
        self._message.say_what_fits([[self.remark]] if self.remark else self._wordings())

    def _write_mines(self) -> None:
        game = self.session.game
        if game.board != self._written and not self.session.playback:
            self._written = game.board
            try:
                self._folder.save_mines(game)
            except StoreError as problem:
                warn(str(problem))
                self.remark = self.no_mines_file_status

    def _wordings(self) -> list[list[str]]:
        session, game, fairness = self.session, self.session.game, self.session.fairness
        if session.is_paused:
            return [[self.paused_status]]
        if (advice := session.coach.advice) and game.fatal_cell is None:
            return [[advice.text]]
        if not session.has_round:
            return [[self.begin_status]]
        first, *rest = self._ending() if game.outcome else self._progress()
        if fairness.help and (session.playback or game.outcome or fairness.is_news):
            endings = [[fairness.notice(is_brief)] for is_brief in (False, True)]
        else:
            endings = [rest]
        verdicts = [[advice.text], [advice.brief]] if advice else [[]]
        return [[first, *verdict, *ending] for verdict in verdicts for ending in endings]

    def _progress(self) -> list[str]:
        game = self.session.game
        remarks = [fill_letters(self.playing_status, d=game.attempts)]
        if game.flag_count == game.mine_count:
            remarks.append(self.no_flags_status)
        elif game.is_super_mine_live:
            remarks.append(self.super_mine_status)
        return remarks

    def _ending(self) -> list[str]:
        session, game = self.session, self.session.game
        if game.outcome is Outcome.WON:
            cause = self.won_status
        elif game.fatal_cell is not None:
            cause = self.lost_status
        else:
            cause = self.solution_status if session.milliseconds_left else self.time_status
        return [cause, self.not_kept_status] if session.current.remark == NOT_SAVED else [cause]

    def _show_counts(self, **counts: int) -> None:
        for name, count in counts.items():
            self._counters[name].set_values(label=str(count))

    # Commands

    def is_playable(self) -> bool:
        return self.session.has_round and super().is_playable()

    def can_undo(self) -> bool:
        return self.session.milliseconds_left > 0 and super().can_undo()

    def records(self, widget: Core, event: Event, page: str = "") -> None:
        if self.session.has_round:
            super().records(widget, event, page)
        else:
            self.popups.show_records_without_round(self._loaded, page)

    @action("Watch")
    def watch(self, widget: Core, event: Event, game: str) -> None:
        if game.lower() != "last":
            raise ActionError("the parameter is last")
        self.attempt_and_tell(lambda: self.session.watch("last"))

    @action("Create")
    def create(self, widget: Core, event: Event) -> None:
        self.popups.creator.show()

    @action("Load")
    def load(self, widget: Core, event: Event) -> None:
        self.popups.loader.ask()

    @action("Restart")
    def restart(self, widget: Core, event: Event) -> None:
        self._start_round()

    @action("Rounds")
    def rounds(self, widget: Core, event: Event) -> None:
        winners = {"lost": self.computer_text, "won": self.player_text}
        self.popups.show_rounds(self.heading_text, winners, self.no_rounds_text)

    @menu_action("Solution", enabled=is_playable)
    def solution(self, widget: Core, event: Event) -> None:
        if self.session.has_round and not self.session.game.outcome:
            self.show(self.session.play("give up", 0))
        else:
            self.show(remark=self.no_round_status)


def main() -> None:
    sys.exit(XSuperMine.main())
