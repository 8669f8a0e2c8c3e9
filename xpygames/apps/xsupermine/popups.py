"""The parts of xsupermine that its first picture does not need."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress

from xpygames.apps.xsupermine.dialogs import Creator, Loader
from xpygames.messages import printable
from xpygames.play.stats.recordtables import last_rounds
from xpygames.play.supermine import RoundSession
from xpygames.rules.supermine import LIMITS, Scenario
from xpygames.store import StoreError
from xpygames.store.formats.scenarios import ScenarioFolder
from xpygames.ui.dialogs.prompts import Notice
from xpygames.ui.popups import GameWindow, SessionPopups


class SuperMinePopups(SessionPopups):
    """The shared popups, the dialogs for scenarios, and the table of the last rounds."""

    def __init__(
        self,
        window: GameWindow,
        session: RoundSession,
        folder: ScenarioFolder,
        replace_text: str,
        created: Callable[[str], None],
        loaded: Callable[[str, Scenario], None],
    ) -> None:
        super().__init__(window, session)
        self.creator = Creator(self.shell, folder, replace_text, created)
        self.loader = Loader(self.shell, folder, loaded)
        self._rounds = Notice(self.shell, "roundsbox")

    def show_records_without_round(self, loaded: Scenario | None, page: str) -> None:
        """Open the records at the loaded scenario's table, or else at that of the last round."""
        category = self._session.category._replace(mines=LIMITS[1].mines[0])
        if loaded:
            rows, columns = LIMITS[loaded.level].grid
            category = category._replace(rows=rows, columns=columns, mines=loaded.mines)
        else:
            with suppress(StoreError):  # the window says why
                category = next((each.category for each in last_rounds()), category)
        self.records.open(category, page)

    def show_rounds(self, heading: str, winners: dict[str, str], no_rounds: str) -> None:
        """Show the last rounds. `winners` words the results "won" and "lost"."""
        try:
            rounds = last_rounds()
        except StoreError as problem:
            self._rounds.show(printable(str(problem)))
            return
        rows = [
            f"{one.category.mines}\t{one.moves}\t{one.milliseconds // 1000}\t{winners[one.result]}"
            for one in rounds
        ]
        self._rounds.show("\n".join([heading, *rows]) if rows else no_rounds)
