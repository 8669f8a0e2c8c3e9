"""The commands for the daily field, and for the ladder of xmines."""

from __future__ import annotations

from collections.abc import Callable

from xpygames.play import doors
from xpygames.play.series import day_in, stage_in
from xpygames.rules.outcome import Outcome
from xpygames.sentences import sentence
from xpygames.ui.commands import menu_action
from xpygames.ui.levelprogram import LevelProgram
from xpygames.xaw.command import Command
from xpygames.xaw.form import constraints_of
from xpygames.xt.converters import BOOLEAN
from xpygames.xt.core import Core
from xpygames.xt.events import Event
from xpygames.xt.resources import Resource


class DailyProgram(LevelProgram):
    """A game that has a field for each day."""

    daily = Resource("daily", "Daily", BOOLEAN, False)

    def series_openers(self) -> dict[str, Callable[[], None]]:
        """Map each option that is on to what opens its field. The first is the strongest."""
        return {"-daily": self.session.play_daily} if self.daily else {}

    def open_first_game(self, board_file: str = "", replay_file: str = "") -> None:
        openers = self.series_openers()
        given = [option.flag for option, _ in self.app.given_options]
        asked = [flag for flag in openers if flag in given]
        if board_file or replay_file or not openers or ("-resume" in given and not asked):
            super().open_first_game(board_file, replay_file)
        else:
            self.attempt_and_tell(openers[[*asked, *openers][0]])

    def _is_on_daily(self) -> bool:
        return bool(day_in(self.session.series))

    @menu_action("Daily", ticked=_is_on_daily)
    def play_daily(self, widget: Core, event: Event) -> None:
        self.attempt_and_tell(self.session.play_daily)

    @menu_action("Share")
    def share(self, widget: Core, event: Event) -> None:
        problem = self.attempt(lambda: self.popups.copy_text(self.session.share_line()))
        self.show(remark=problem or sentence("shareCopied"))


class LadderProgram(DailyProgram):
    """A game that also has the ladder. There its button for a restart leads on."""

    ladder = Resource("ladder", "Ladder", BOOLEAN, False)

    _restart_label: str | None = None

    def series_openers(self) -> dict[str, Callable[[], None]]:
        own: dict[str, Callable[[], None]] = {"-ladder": self.session.play_ladder}
        return (own if self.ladder else {}) | super().series_openers()

    def is_on_ladder(self) -> bool:
        return bool(stage_in(self.session.series)) and not self.session.current.is_replay

    @menu_action("Ladder", ticked=is_on_ladder)
    def play_ladder(self, widget: Core, event: Event) -> None:
        self.attempt_and_tell(self.session.play_ladder)

    def climb(self) -> None:
        """Go to the next stage after a win, and otherwise try this one again."""
        stage = stage_in(self.session.series) + (self.session.game.outcome is Outcome.WON)
        if stage > len(doors.fields.STAGES):
            self.popups.records.open(self.session.category, "stages")
        else:
            self.attempt_and_tell(lambda: self.session.play_ladder(stage))

    def label_restart(self, button: Command) -> None:
        """Make the button say what it will do."""
        label = self._restart_label = self._restart_label or button.label
        if self.is_on_ladder():
            is_won = self.session.game.outcome is Outcome.WON
            label = sentence("nextButton") if is_won else sentence("retryButton")
        if label != button.label and button.window_id:
            constraints_of(button).resizable = False  # or the window would change its width
            button.set_values(label=label)
