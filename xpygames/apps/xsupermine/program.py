"""xsupermine: minesweeper against the clock, with one super mine."""

from __future__ import annotations

import math
import sys
import time
from collections.abc import Iterable

from xpygames.messages import FatalError, excerpt, printable, warn
from xpygames.rules.chance import Chance
from xpygames.rules.outcome import Outcome
from xpygames.rules.supermine import DEFUSED, LIMITS, SUPER_MINE, Round, Scenario, deal_round
from xpygames.rules.sweep import FLAG
from xpygames.store.files import StoreError
from xpygames.store.rounds import Result, last_rounds, record_round
from xpygames.store.scenarios import ScenarioFolder
from xpygames.ui.field import Face
from xpygames.ui.fieldprogram import CELL_SIZE_OPTION, SEED_OPTION, status_text
from xpygames.ui.palette import Ground
from xpygames.ui.statusline import StatusLine
from xpygames.ui.sweepprogram import SweepProgram
from xpygames.xaw.command import Command
from xpygames.xaw.form import Form
from xpygames.xaw.label import Label
from xpygames.xaw.menubutton import MenuButton
from xpygames.xt.actions import action
from xpygames.xt.application import Application
from xpygames.xt.converters import STRING
from xpygames.xt.core import Core
from xpygames.xt.events import Event
from xpygames.xt.loop import Timer
from xpygames.xt.options import Option
from xpygames.xt.resources import Resource


def _text(name: str) -> Resource[str]:
    return Resource(f"{name}Text", "Wording", STRING, name)


class XSuperMine(SweepProgram):
    command = "xsupermine"
    class_name = "XSuperMine"
    summary = "Open every safe cell before the time runs out. The super mine helps, if found early."
    options = (
        CELL_SIZE_OPTION,
        Option("-scenario", ".scenario", "ID", "start this scenario, or this file, at once"),
        SEED_OPTION,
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
    created_status = status_text("created")
    loaded_status = status_text("loaded")
    playing_status = status_text("playing")
    super_mine_status = status_text("superMine")
    no_flags_status = status_text("noFlags")
    won_status = status_text("won")
    lost_status = status_text("lost")
    time_status = status_text("time")
    solution_status = status_text("solution")
    no_mines_file_status = status_text("noMinesFile")
    not_kept_status = status_text("notKept")

    replace_text = _text("replace")
    heading_text = _text("heading")
    player_text = _text("player")
    computer_text = _text("computer")
    no_rounds_text = _text("noRounds")

    def __init__(self, app: Application) -> None:
        super().__init__(app)
        self._chance = Chance(self.seed)
        self._folder = ScenarioFolder(self.scenario_directory.strip())
        self._loaded: Scenario | None = None
        self._round: Round | None = None
        self._timer: Timer | None = None
        self._seconds = 0
        self._started_at = 0.0
        self._is_running = False
        self._build()
        self.field.set_values(mapped_when_managed=False)
        self._message.say(self.begin_status)

    def _build(self) -> None:
        form = Form(self.shell, "form")
        self._application = MenuButton(form, "application")
        self._details = MenuButton(form, "details")
        Command(form, "info", lambda: self.info.show())
        self._counters = {}
        for name in ("mine", "mark", "time"):
            Label(form, f"{name}label")
            self._counters[name] = Label(form, f"{name}count")
            self._counters[name].set_values(label="-")
        self._message = StatusLine(form, "message")
        self.make_field(form, LIMITS[1].grid)

    def make_popups(self) -> None:
        from xpygames.apps.xsupermine.dialogs import Creator, Loader
        from xpygames.ui.dialogs import Notice, add_menu

        super().make_popups()
        self._creator = Creator(self.shell, self._folder, self.replace_text, self._created)
        self._loader = Loader(self.shell, self._folder, self._load)
        self._rounds = Notice(self.shell, "roundsbox")
        application_entries = {
            "create": self._creator.show,
            "load": self._loader.ask,
            "start": self._start_round,
            "line": None,
            "exit": self.app.loop.stop,
        }
        add_menu(self._application, application_entries)
        add_menu(self._details, {"rounds": self._show_rounds, "solution": self._show_solution})

    def start(self) -> None:
        if wanted := self.first_scenario.strip():
            try:
                self._loaded = self._folder.load_id_or_path(wanted)
            except StoreError as problem:
                known = excerpt(", ".join(self._folder.ids()))
                raise FatalError(str(problem), f"The scenarios here are: {known}") from None
            self._start_round()
        super().start()

    # Scenarios

    def _created(self, name: str) -> None:
        self._loader.suggestion = name
        self._message.say(self.created_status.replace("%s", name))

    def _load(self, name: str, scenario: Scenario) -> None:
        self._loaded = scenario
        if self._round is None:
            self._show_counts(mine=scenario.mines, mark=0, time=scenario.seconds)
        self._message.say(self.loaded_status.replace("%s", name))

    # A round

    def _start_round(self) -> None:
        if self._loaded is None:
            self._message.say(self.no_scenario_status)
            return
        self._round = game = deal_round(self._loaded, self._chance)
        self._seconds, self._started_at = self._loaded.seconds, time.monotonic()
        self._is_running = True
        self.show_game(game)
        self.field.set_values(mapped_when_managed=True)
        self._show_counts(mine=game.mine_count, mark=0)
        self._tick()
        try:
            self._folder.save_mines(game)
        except StoreError as problem:
            warn(str(problem))
            self._message.say(self.no_mines_file_status)
        else:
            self._say_progress(game)

    def _seconds_left(self) -> float:
        return max(0, self._seconds - (time.monotonic() - self._started_at))

    def _tick(self) -> None:
        if self._timer:
            self._timer.cancel()
        left = self._seconds_left()
        self._show_counts(time=math.ceil(left))
        if left:
            self._timer = self.app.loop.call_later(left % 1 or 1, self._tick)
        else:
            self._give_up(self.time_status)

    def face_of(self, cell: int) -> Face:
        face, game = super().face_of(cell), self._round
        if game and game.outcome is Outcome.LOST and game.shown[cell] == FLAG:
            return face._replace(pictures=("mine",))
        return face

    def play(self, kind: str, cell: int) -> Iterable[int]:
        if self._is_running:
            self._tick()  # a click may be read before a timer that is overdue
        return self._round.play(kind, cell) if self._round else ()

    def after_move(self) -> None:
        game = self._round
        if not game or not self._is_running:
            return
        self._show_counts(mark=game.flag_count)
        if game.outcome:
            self._end(game, self.won_status if game.outcome is Outcome.WON else self.lost_status)
        else:
            self._say_progress(game)

    def _say_progress(self, game: Round) -> None:
        remarks = [self.playing_status.replace("%d", str(game.attempts))]
        if game.flag_count == game.mine_count:
            remarks.append(self.no_flags_status)
        elif game.is_super_mine_live:
            remarks.append(self.super_mine_status)
        self._message.say(*remarks)

    def _show_counts(self, **counts: int) -> None:
        for name, count in counts.items():
            if self._counters[name].label != str(count):
                self._counters[name].set_values(label=str(count))

    def _show_solution(self) -> None:
        if self._is_running:
            self._give_up(self.solution_status)
        else:
            self._message.say(self.no_round_status)

    def _give_up(self, status: str) -> None:
        if self._round:
            self.show_cells(self._round.give_up())
            self._end(self._round, status)

    def _end(self, game: Round, status: str) -> None:
        self._is_running = False
        if self._timer:
            self._timer.cancel()
        left = math.ceil(self._seconds_left())
        self._show_counts(time=left)
        self._message.say(status)
        is_won = game.outcome is Outcome.WON
        try:
            record_round(Result(game.mine_count, game.attempts, self._seconds - left, is_won))
        except StoreError as problem:
            warn(str(problem))
            self._message.say(status, self.not_kept_status)

    def _show_rounds(self) -> None:
        try:
            results = last_rounds()
        except StoreError as problem:
            self._rounds.show(printable(str(problem)))
            return
        winners = (self.computer_text, self.player_text)
        rows = ["\t".join([*map(str, counts), winners[is_won]]) for *counts, is_won in results]
        table = "\n".join([self.heading_text, *rows])
        self._rounds.show(table if rows else self.no_rounds_text)

    @action("Create")
    def create(self, widget: Core, event: Event) -> None:
        self._creator.show()

    @action("Load")
    def load(self, widget: Core, event: Event) -> None:
        self._loader.ask()

    @action("Restart")
    def restart(self, widget: Core, event: Event) -> None:
        self._start_round()

    @action("Rounds")
    def rounds(self, widget: Core, event: Event) -> None:
        self._show_rounds()

    @action("Solution")
    def solution(self, widget: Core, event: Event) -> None:
        self._show_solution()


def main() -> None:
    sys.exit(XSuperMine.main())
