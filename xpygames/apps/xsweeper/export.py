"""The dialogs that write a game in a format of the clubs."""

from __future__ import annotations

import os
from collections.abc import Callable
from typing import TYPE_CHECKING

from xpygames.files import expand_home
from xpygames.play import background
from xpygames.play.stored import read_replay
from xpygames.play.sweeping import SweepSession
from xpygames.sentences import sentence
from xpygames.store import StoreError, history
from xpygames.store.formats import clubs
from xpygames.ui.dialogs.prompts import Prompt
from xpygames.xt.shell import Shell

if TYPE_CHECKING:
    from xpygames.rules.replay import Replay
    from xpygames.rules.sweep import Rules


class ExportDialogs:
    """Ask for a file, and write the replay that is shown, or else the last finished game."""

    def __init__(
        self,
        owner: Shell,
        session: SweepSession,
        attempt: Callable[[Callable[[], object]], str | None],
    ) -> None:
        """`attempt` runs a call, and returns what went wrong."""
        self._session, self._attempt = session, attempt
        self._ask = Prompt(owner, "exportReplay", ("file",), self._accept)
        self._replace = Prompt(owner, "replaceReplay", (), lambda _: attempt(self._write))
        self._path = "game.evf"

    def ask(self, extension: str) -> None:
        self._replay()  # so that nobody types a name for nothing
        self._ask.show([f"{os.path.splitext(self._path)[0]}.{extension}"])

    def _replay(self) -> Replay[Rules]:
        session = self._session
        if session.playback:
            return session.playback.replay
        if ended := session.current.ended:
            replay = session.current.replay()._replace(ended=ended.ending.ended)
        else:
            background.wait()  # the last game may be on its way into the history
            if not history.last_game("xsweeper"):
                raise StoreError(sentence("clubNothingToWrite"))
            replay = read_replay("last")
        return replay._replace(player=session.filer.player or replay.player)

    def _accept(self, values: list[str]) -> str | None:
        if not (path := expand_home(values[0].strip())):
            return sentence("noFileName")
        self._path = path
        return self._attempt(self._write_unless_there)

    def _write_unless_there(self) -> None:
        clubs.check_written_format(self._path)
        if os.path.isfile(self._path):
            self._replace.show([], self._path)
        else:
            self._write()

    def _write(self) -> None:
        clubs.write_replay(self._path, self._replay())
